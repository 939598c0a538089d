import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { directRow } from '../electron/testing/direct-chats';
import { transcriptText } from '../electron/testing/temp-home';
import { DAY_MS } from '../shared/time/units';
import { expect } from './support';
import { sessionRow, sidePane } from './support/lived-in-home';
import { changeConfig, setupRow, showScreen, test } from './support/services';

const SMALL = { size: [960, 600] } as const;
const identityLinks = { ada: ['telegram:11', 'discord:22'], bo: ['telegram:33', 'discord:44'] };

test('a dock on an expired chat holds for the next message, and Undo of a reset brings it back', async ({
  launch,
  services,
}) => {
  const { home, telegram, discord } = services;
  home.writeRows({ 'agent:main:direct:ada': directRow('telegram:11', Date.now() - DAY_MS, { label: 'Ada' }) });
  home.writeTranscript('telegram-11.jsonl', transcriptText('telegram-11', Date.now() - DAY_MS, ['Yesterday', 'Yes']));
  const app = await launch({ home: home.dir, ...SMALL });
  const { page } = app;
  await app.call('serve.set', { on: true, port: 0 });
  await sidePane(page).getByRole('button', { name: 'Dock' }).click();
  await expect(page.getByRole('dialog')).toContainText('applies to the one that the next message starts');
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Dock to Discord' }).click();
  await expect(page.getByText('Replies to ada now go to Discord')).toBeVisible();
  telegram.post({ from: 11, text: 'Today' });
  await expect.poll(() => discord.sent).toMatchObject([{ to: 'user:22', text: 'Re: Today' }]);

  await expect(sessionRow(page, 'Ada')).not.toContainText('Replying');
  const before = await app.call('sessions.detail', { key: 'agent:main:direct:ada' });
  await sidePane(page).getByRole('button', { name: 'Reset' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(sidePane(page)).toContainText('Re: Today');
  expect(await app.call('sessions.detail', { key: 'agent:main:direct:ada' })).toEqual(before);
  telegram.post({ from: 11, text: 'Still' });
  await expect.poll(() => discord.sent).toHaveLength(2);
});

test('two people share main: docking back, isolating them, and what is left behind', async ({ launch, services }) => {
  const { home, telegram, model } = services;
  changeConfig(home, {
    session: { identityLinks },
    agents: { defaults: { ...model.config.agents.defaults, heartbeat: { every: '1h', target: 'last' } } },
    hooks: { enabled: true, token: 'h' },
    channels: { telegram: { ...telegram.config, allowFrom: ['11', '33'] } },
  });
  const app = await launch({ home: home.dir, size: [1440, 900] });
  const { page } = app;
  const dialog = page.getByRole('dialog');
  const served = await app.call('serve.set', { on: true, port: 0 });
  const write = async (from: number, name: string, text: string): Promise<void> => {
    const answered = telegram.nextSent();
    telegram.post({ from, name, text });
    await answered;
  };
  await write(11, 'Ada', 'My salary');
  await write(33, 'Bo', 'My diagnosis');
  const main = sessionRow(page, 'Main session');
  for (const [channel, shown] of [
    ['Discord', 'Discordada'],
    ['Telegram', 'Telegram'],
  ]) {
    await sidePane(page).getByRole('button', { name: 'Dock' }).click();
    await dialog.getByRole('radio', { name: `ada · ${channel}` }).click();
    await dialog.getByRole('button', { name: `Dock to ${channel}` }).click();
    await expect(main).toContainText(shown);
  }
  await expect(main).not.toContainText('ada');

  await showScreen(app, 'Health');
  await page
    .getByRole('article', { name: /Telegram/i })
    .getByRole('button', { name: 'Preview in Rules' })
    .click();
  await expect(page.getByRole('region', { name: 'Stays behind in the main session' })).toContainText(
    'answer to telegram 33',
  );
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Review and save' }).click();
  await expect(dialog).toContainText('holds the words of Ada');
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
  await write(11, 'Ada', 'On my own');

  await showScreen(app, 'Sessions');
  await main.click();
  await sidePane(page).getByRole('button', { name: 'Dock' }).click();
  await dialog.getByRole('radio', { name: 'ada · Discord' }).click();
  await expect(dialog).toContainText('send no message from ada to this session');
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Go to Ada · Telegram' }).click();
  await expect(page.getByRole('dialog', { name: 'Dock “Ada”' })).toContainText('Replies to ada go to Discord');
  await page.keyboard.press('Escape');

  await showScreen(app, 'Health');
  const leftover = page.getByRole('article', { name: 'The main session is still as it was when shared' });
  await leftover.getByRole('button', { name: 'Preview the fix…' }).click();
  await expect(dialog).toContainText('Clear its route');
  await dialog.getByRole('button', { name: 'Apply the fix' }).click();
  await expect(leftover).toBeHidden();
  await app.expectAccessible();

  await page
    .getByRole('article', { name: /heartbeat’s answer goes nowhere/ })
    .getByRole('button')
    .click();
  await expect(dialog).toContainText('goes nowhere');
  await app.expectAccessible();
  await dialog.getByRole('combobox', { name: 'Choose a chat…' }).click();
  await page.getByRole('option', { name: /Ada/ }).click();
  await expect(dialog).toContainText('The answer goes to Ada (Telegram 11)');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(setupRow(app, 'Heartbeat')).not.toContainText('nowhere');
  await expect(setupRow(app, 'Webhooks')).toContainText('goes nowhere');
  await setupRow(app, 'Webhooks').getByRole('button').click();
  await dialog.getByRole('combobox', { name: 'Choose a chat…' }).click();
  await page.getByRole('option', { name: /Ada/ }).click();
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(setupRow(app, 'Webhooks')).not.toContainText('nowhere');
  const answered = telegram.nextSent();
  await fetch(`http://127.0.0.1:${served?.port}/hooks/bank`, {
    method: 'POST',
    headers: { authorization: 'Bearer h' },
    body: '{"message":"Paid"}',
  });
  expect(await answered).toMatchObject({ chatId: '11' });

  await showScreen(app, 'Archive');
  await page.getByRole('button', { name: /My salary/ }).click();
  await page.getByRole('button', { name: 'Restore…' }).click();
  await expect(dialog).toContainText('send no message to this session');
  await expect(dialog).not.toContainText('The next message continues');
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Choose Ada · Telegram instead' }).click();
  await expect(dialog).toContainText('other people’s words too');
  await dialog.getByRole('button', { name: 'Restore' }).click();
  await expect(dialog).toBeHidden();
  await write(11, 'Ada', 'What did I say?');
  expect(model.requests.at(-1)?.messages[0]?.text).toContain('My salary');
});

test('saving isolation can reset main and clear its route in the same step', async ({ launch, services }) => {
  const { home, telegram } = services;
  changeConfig(home, { session: {}, channels: { telegram: { ...telegram.config, allowFrom: ['11', '33'] } } });
  home.writeRows({ 'agent:main:main': directRow('telegram:33', Date.now()) });
  const app = await launch({ home: home.dir });
  const { page } = app;
  await showScreen(app, 'Health');
  await page.getByRole('button', { name: 'Preview in Rules' }).click();
  await page.getByRole('region', { name: 'Stays behind in the main session' }).waitFor();
  await page.getByRole('button', { name: 'Review and save' }).click();
  await page.getByRole('checkbox', { name: /Also reset the main session/ }).check();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => home.rows()['agent:main:main']).not.toHaveProperty('lastTo');
  await showScreen(app, 'Health');
  await expect(page.getByText('Nothing needs attention')).toBeVisible();
});

test("Run now puts its failure on the job's row, and a corrected model stays the default", async ({
  launch,
  services,
}) => {
  const { home, telegram, model } = services;
  const app = await launch({ home: home.dir, ...SMALL });
  const { page } = app;
  const dialog = page.getByRole('dialog');
  await app.call('cron.save', {
    name: 'Briefing',
    schedule: '0 8 * * *',
    message: 'News?',
    delivery: { channel: 'telegram', to: '99' },
  });
  await app.call('chat.send', { key: 'main', text: '/new mini' });
  await showScreen(app, 'Gateway');
  const job = setupRow(app, 'Briefing');
  await job.getByRole('button', { name: 'Run now' }).click();
  await expect(job).toContainText('not being served');
  await app.call('serve.set', { on: true, port: 0 });
  telegram.refuseAll({ status: 400, description: 'Bad Request: chat not found' });
  await job.getByRole('button', { name: 'Run now' }).click();
  await expect(job).toContainText('chat not found');
  await expect(page.getByText('has run')).toBeHidden();
  await app.expectAccessible();

  await page.getByRole('button', { name: 'Edit mock' }).click();
  await dialog.getByRole('textbox', { name: 'Model id' }).first().fill('large-2');
  await expect(dialog).toContainText('The default model → mock/large-2');
  await dialog.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(dialog).toContainText('Main session → ');
  await app.expectAccessible();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
  expect(JSON.parse(readFileSync(join(home.dir, 'openclaw.json'), 'utf8')).agents.defaults.model.primary).toBe(
    'mock/large-2',
  );
  await app.call('chat.send', { key: 'agent:main:direct:ada', text: 'Hello' });
  expect(model.requests.at(-1)?.model).toBe('large-2');
});

test('a guessed start keeps its tilde when the row is pinned', async ({ launch, services: { home } }) => {
  home.writeRows({ 'agent:main:direct:ada': { sessionId: 'a', label: 'Ada', updatedAt: Date.now() - 60_000 } });
  const { page } = await launch({ home: home.dir });
  await expect(sessionRow(page, 'Ada')).toContainText('~ in');
  await sessionRow(page, 'Ada').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Pin' }).click();
  await expect(sessionRow(page, 'Ada').getByRole('img', { name: 'Pinned' })).toBeVisible();
  await expect(sessionRow(page, 'Ada')).toContainText('~ in');
});
