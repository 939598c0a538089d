import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { directRow, transcriptFrom } from '../electron/testing/direct-chats';
import { DAY_MS } from '../shared/time/units';
import { expect } from './support';
import { addArchive } from './support/archive-home';
import { sessionNames, sessionRow } from './support/lived-in-home';
import { showScreen } from './support/services';
import { chatRow, test } from './support/small-home';

const SMALL = { size: [960, 600] } as const;

test('an open window says that its config or its home is gone, and goes on when it is back', async ({
  launch,
  homeWith,
}) => {
  const home = homeWith(chatRow('Ana'));
  const app = await launch({ home: home.dir, ...SMALL });
  const { page } = app;
  await expect(sessionRow(page, 'Ana')).toBeVisible();

  const config = join(home.dir, 'openclaw.json');
  renameSync(config, `${config}.away`);
  await expect(page.getByRole('alert')).toContainText('The config is missing');
  await app.expectAccessible();
  renameSync(`${config}.away`, config);
  await expect(page.getByRole('alert')).toBeHidden();

  renameSync(home.dir, `${home.dir}-away`);
  try {
    await expect(page.getByText('The home is gone')).toBeVisible();
    await app.expectAccessible();
    expect(existsSync(home.dir)).toBe(false);
  } finally {
    renameSync(`${home.dir}-away`, home.dir);
  }
  await expect(sessionRow(page, 'Ana')).toBeVisible();
});

test('a folder that is no home says so, and offers the home above it', async ({ launch, homeWith, sandbox }) => {
  const home = homeWith(chatRow('Ana'));
  const documents = join(sandbox.userDir, 'Documents');
  mkdirSync(documents);
  writeFileSync(join(documents, 'letter.txt'), 'Dear');
  const app = await launch({ home: documents, ...SMALL });
  const { page } = app;
  await expect(page.getByText('This is not a home')).toBeVisible();

  await app.answerDialog(home.sessionsDir());
  await page.getByRole('button', { name: /^Open a/ }).click();
  const above = page.getByRole('button', { name: `Open ${home.dir}` });
  await above.waitFor();
  await app.expectAccessible();
  await above.click();
  await expect(sessionRow(page, 'Ana')).toBeVisible();
  expect((await app.call('desktop.state', {})).recentHomes).toEqual([home.dir]);
});

test('one previewed action recovers a store, and an unknown owner is picked by name', async ({ launch, homeWith }) => {
  const home = homeWith(chatRow('Ana'), chatRow('Wang', 1, { label: '王小明' }), chatRow('Cy'));
  const text = readFileSync(home.storePath(), 'utf8');
  home.writeTranscript('sessions.json', text.slice(0, text.indexOf('"agent:main:telegram:direct:cy"')));
  home.writeTranscript(
    'cy.jsonl',
    transcriptFrom(['telegram:333'], Date.now()).replace('"333"', '"333","senderName":"Cy Okafor"'),
  );
  const app = await launch({ home: home.dir, ...SMALL });
  const { page } = app;
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Recover…' }).click();
  await expect(dialog).toContainText('whose 1 other conversation is');
  await expect(dialog.getByRole('listitem')).toHaveText([/^Ana/, /^王小明/]);
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Recover' }).click();

  await showScreen(app, 'Health');
  await expect(page.getByRole('article')).toContainText(['1 conversation of a damaged store waits']);
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Open the Archive' }).click();
  await page.getByRole('button', { name: /Hi/ }).click();
  await page.getByRole('button', { name: 'Restore…' }).click();
  await dialog.getByRole('searchbox').fill('okafor');
  await expect(dialog.getByRole('radio')).toHaveCount(1);
  await dialog.getByRole('radio', { name: /Cy Okafor.*wrote in it/ }).click();
  await expect(dialog).toContainText('The next message continues this conversation');
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Restore' }).click();
  await showScreen(app, 'Health');
  await expect(page.getByText('Nothing needs attention')).toBeVisible();
  await showScreen(app, 'Sessions');
  await expect(sessionNames(page)).toHaveText(['Ana', 'Cy Okafor', '王小明']);
});

test('what is unticked stays so after a restart, and what maintenance took is undone from History', async ({
  launch,
  homeWith,
}) => {
  const home = homeWith(chatRow('Ana'));
  home.writeConfig({ session: { dmScope: 'per-channel-peer', maintenance: { mode: 'enforce' } } });
  const unticked = addArchive(home, 'kept', ['Worth keeping'], 90);
  const first = await launch({ home: home.dir });
  await showScreen(first, 'Cleanup');
  await first.page.getByRole('checkbox').first().uncheck();
  await expect.poll(async () => (await first.call('cleanup.due', {})).items).toBe(0);
  await first.close();

  const taken = addArchive(home, 'taken', ['Taken by maintenance'], 90);
  const app = await launch({ home: home.dir, ...SMALL });
  const { page } = app;
  await app.call('serve.set', { on: true, port: 0 });
  await app.call('chat.send', { key: 'main', text: 'Hello' });
  await expect.poll(() => home.fileNames()).not.toContain(taken);
  expect(home.fileNames()).toContain(unticked);
  await showScreen(app, 'Cleanup');
  await expect(page.getByRole('checkbox').first()).not.toBeChecked();

  await page.getByRole('tab', { name: 'History' }).click();
  const undo = page.getByRole('tabpanel').getByRole('button', { name: 'Undo' });
  await undo.waitFor();
  await app.expectAccessible();
  await undo.click();
  await expect.poll(() => home.fileNames()).toContain(taken);
});

test("Health's cleanup for one stranded chat ticks only that chat", async ({ launch, homeWith }) => {
  const nowMs = Date.now();
  const home = homeWith({
    'agent:main:main': directRow('telegram:111', nowMs, { sessionId: 'main' }),
    'agent:main:telegram:direct:111': directRow('telegram:111', nowMs - DAY_MS, { label: 'Tom' }),
    'agent:main:telegram:direct:222': directRow('telegram:222', nowMs - DAY_MS, { label: 'Maya' }),
    'agent:main:hook:old': { sessionId: 'old', updatedAt: nowMs - 90 * DAY_MS },
  });
  home.writeConfig({});
  const app = await launch({ home: home.dir, ...SMALL });
  const { page } = app;
  await showScreen(app, 'Health');
  await page.getByRole('button', { name: 'Preview the cleanup' }).click();
  await expect(page.getByRole('checkbox', { name: 'Tom', exact: true })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'Maya' })).not.toBeChecked();
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect
    .poll(() => Object.keys(home.rows()))
    .toEqual(['agent:main:main', 'agent:main:telegram:direct:222', 'agent:main:hook:old']);
  expect((await app.call('cleanup.history', {})).onlyWarns).not.toBeNull();
});
