import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startModelServer } from '../electron/testing/model-server';
import { transcriptText } from '../electron/testing/temp-home';
import { expect } from './support';
import { ANA, addArchive, openArchive, PHRASE, test } from './support/archive-home';

test('a forgotten phrase is found, read and restored in three clicks, and reaches the next prompt', async ({
  launch,
  home,
}) => {
  const model = await startModelServer();
  home.writeConfig({ ...model.config, session: { dmScope: 'per-channel-peer' } });
  try {
    const app = await launch({ home: home.dir });
    const { page } = app;
    await openArchive(app);
    await page.getByRole('searchbox', { name: 'Search all conversations' }).fill('BLUE HERON');

    await page.getByRole('button', { name: /blue heron/ }).click();
    await expect(page.getByRole('region', { name: 'Conversation', exact: true }).getByText(PHRASE)).toBeInViewport();
    await page.getByRole('button', { name: 'Restore…' }).click();
    await page.getByRole('dialog', { name: 'Restore to Ana?' }).getByRole('button', { name: 'Restore' }).click();

    await expect(page.getByText('Restored to Ana')).toBeVisible();
    await expect(page.getByRole('button', { name: /Ana Current .*blue heron/ })).toBeVisible();
    expect(home.rows()[ANA].sessionId).toBe('forgotten');
    expect(home.fileNames()).toContainEqual(expect.stringMatching(/^ana\.jsonl\.reset\./));

    expect(await app.call('chat.send', { key: ANA, text: 'Where is the key?' })).toMatchObject({ reset: null });
    expect(model.requests[0].messages.map(({ text }) => text).join('\n')).toContain(PHRASE);
    await expect(page.getByText('Re: Where is the key?')).toBeInViewport();
  } finally {
    await model.close();
  }
});

test('the archive is browsed by keyboard, by chat and by day, and exported', async ({ launch, home, sandbox }) => {
  addArchive(home, 'stray', ['Whose words are these?'], 3);
  addArchive(home, 'run', ['[cron:brief Morning] Write the brief', 'Sunny'], 2);
  const before = home.snapshot();
  const app = await launch({ home: home.dir, size: [960, 600] });
  const { page } = app;
  await openArchive(app);
  const list = page.getByRole('region', { name: 'Earlier conversations' });
  await expect(list.getByRole('heading')).toHaveText([/^Ana/, /^Owner unknown/]);
  await expect(list.getByRole('button').first()).toContainText('Likely idle');

  await page.getByRole('searchbox').press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(page.getByText('Small talk 199')).toBeInViewport();
  await app.expectAccessible();

  const path = join(sandbox.dir, 'ana.md');
  await app.answerDialog(path);
  await page.getByRole('button', { name: 'Export as Markdown' }).click();
  await expect(page.getByText('Exported')).toBeVisible();
  expect(readFileSync(path, 'utf8')).toMatch(
    new RegExp(`^# Ana\n.*> Small talk 0\n.*${PHRASE}.*Small talk 199\n$`, 's'),
  );

  await page.getByRole('radio', { name: 'By day' }).click();
  await expect(list.getByRole('heading')).toHaveCount(2);
  await expect(list.getByRole('heading', { name: /Ana/ })).toHaveCount(0);
  await page.getByRole('radio', { name: 'Automated 1' }).click();
  await expect(list.getByRole('button')).toHaveText([/Write the brief/]);
  expect(home.snapshot()).toEqual(before);
});

test('a conversation with no known owner is restored only to a chosen chat, and that can be undone', async ({
  launch,
  home,
}) => {
  addArchive(home, 'stray', ['Whose words are these?']);
  const app = await launch({ home: home.dir });
  const { page } = app;
  await openArchive(app);
  await page.getByRole('button', { name: /Whose words/ }).click();
  await page.getByRole('button', { name: 'Restore…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Restore to which chat?' });
  await expect(dialog.getByRole('button', { name: 'Restore' })).toBeDisabled();
  await app.expectAccessible();
  await dialog.getByRole('radio', { name: /^Bo/ }).click();
  await dialog.getByRole('button', { name: 'Restore' }).click();
  const bo = () => home.rows()['agent:main:telegram:direct:bo'].sessionId;
  await expect.poll(bo).toBe('stray');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(bo).toBe('bo');
});

test('a hit marked Current opens its own conversation after the chat has reset', async ({ launch, home }) => {
  home.writeTranscript('bo.jsonl', transcriptText('bo', Date.now(), ['The ferry leaves at nine', 'Noted.']));
  const app = await launch({ home: home.dir });
  const { page } = app;
  await openArchive(app);
  await page.getByRole('searchbox', { name: 'Search all conversations' }).fill('ferry');
  const hit = page.getByRole('button', { name: /ferry leaves/ });
  await expect(hit).toContainText('Current');
  const key = 'agent:main:telegram:direct:bo';
  await app.call('sessions.reset', { key });
  await app.call('chat.send', { key, text: 'Something else' });

  await expect(hit).not.toContainText('Current');
  await hit.click();
  const conversation = page.getByRole('region', { name: 'Conversation' });
  await expect(conversation).toContainText('The ferry leaves at nine');
  await expect(conversation).not.toContainText('Something else');
  await page.getByRole('button', { name: 'Restore…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await hit.click();
  await expect(page.getByRole('button', { name: 'Open session' })).toBeVisible();
  await expect(conversation).toContainText('The ferry leaves at nine');
});

test('an archive too large for the first look is listed in full', async ({ launch, home }) => {
  for (let index = 0; index < 250; index++) addArchive(home, `old-${index}`, [`Old words ${index}`], 2 + index);
  const app = await launch({ home: home.dir });
  await openArchive(app);
  await expect(app.page.getByText('251 earlier conversations')).toBeVisible();
  await app.page.getByRole('region', { name: 'Earlier conversations' }).press('End');
  await expect(app.page.getByRole('article')).toContainText('Old words 249');
});
