import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ActingGateway } from '../electron/attach/testing/acting-gateway';
import { RECORDED_TOKEN } from '../electron/attach/testing/recording';
import { MINUTE_MS } from '../shared/time/units';
import { type App, expect, ROOT } from './support';
import { setupRow, showScreen, test } from './support/services';

async function save(app: App): Promise<void> {
  await app.expectAccessible();
  await app.page.getByRole('button', { name: 'Save' }).click();
  await expect(app.page.getByRole('dialog')).toBeHidden();
}

test('a Telegram chat is answered, docked to Discord, and starts anew after its reset time', async ({
  launch,
  services,
}) => {
  const { model, telegram, discord, home } = services;
  const app = await launch({ home: home.dir });
  const { page } = app;
  const sessionId = () => home.rows()['agent:main:direct:ada']?.sessionId;

  await showScreen(app, 'Gateway');
  await page.getByRole('switch', { name: 'Serve' }).click();
  await expect(page.getByRole('dialog').getByText('Would connect')).toHaveCount(2);
  await expect(page.getByRole('dialog')).toContainText('Nothing is due');
  expect(discord.handshakes).toEqual([]);
  await app.expectAccessible();
  await page.getByRole('button', { name: 'Start serving' }).click();
  await expect(setupRow(app, 'Telegram')).toContainText('Connected');
  await expect(setupRow(app, 'Discord')).toContainText('Connected');

  await showScreen(app, 'Sessions');
  const row = page.getByRole('row').filter({ hasText: 'Ada' });
  model.next({ reply: 'Hello Fig', usage: { input: 12_800, output: 5 } }, { usage: { input: 51_200, output: 5 } });
  telegram.post({ from: 11, name: 'Ada', text: 'My cat is called Fig' });
  await expect.poll(() => telegram.sent).toEqual([{ chatId: '11', text: 'Hello Fig' }]);
  await expect(row).toContainText('10%');
  telegram.post({ from: 11, name: 'Ada', text: 'She is nine' });
  await expect(row).toContainText('40%');
  await expect.poll(() => telegram.sent).toHaveLength(2);
  const first = sessionId();
  expect(first).toBeTruthy();

  await row.click();
  await page.getByRole('button', { name: 'Dock', exact: true }).click();
  await page.getByRole('button', { name: 'Dock to Discord' }).click();
  await expect(row).toContainText('Docked');
  model.next({ reply: 'Fig, who is nine' });
  telegram.post({ from: 11, name: 'Ada', text: 'Who is my cat?' });
  await expect.poll(() => discord.sent).toMatchObject([{ to: 'user:22', text: 'Fig, who is nine' }]);
  expect(telegram.sent).toHaveLength(2);
  expect(model.requests.at(-1)?.messages[0]?.text).toContain('My cat is called Fig');
  expect(sessionId()).toBe(first);

  await app.electron.evaluate((_, aheadMs) => {
    const now = Date.now;
    Date.now = () => now() + aheadMs;
  }, 11 * MINUTE_MS);
  telegram.post({ from: 11, name: 'Ada', text: 'Good morning' });
  await expect.poll(() => telegram.sent.at(2)?.text).toContain('Good morning');
  expect(sessionId()).not.toBe(first);
  expect(model.requests.at(-1)?.messages).toHaveLength(1);
  expect(home.fileNames().filter((name) => name.startsWith(`${first}.jsonl.reset.`))).toHaveLength(1);
  await expect(row).not.toContainText('Docked');
});

test('Serve first shows what maintenance would remove, and cancelling changes nothing', async ({
  launch,
  services: { home },
}) => {
  const oldRuns = Array.from({ length: 7 }, (_, n) => [
    `agent:main:hook:build-${n}`,
    { sessionId: `old-${n}`, updatedAt: 1000 },
  ]);
  home.writeRows(Object.fromEntries(oldRuns));
  const before = home.snapshot();
  const app = await launch({ home: home.dir, size: [960, 600] });
  await showScreen(app, 'Gateway');
  await app.page.getByRole('switch', { name: 'Serve' }).press('Space');
  await expect(app.page.getByRole('dialog')).toContainText('Due for removal now: 7 sessions');
  await expect(app.page.getByRole('dialog')).toContainText('only reports');
  await app.expectAccessible();
  await app.page.keyboard.press('Escape');
  await expect(app.page.getByRole('switch', { name: 'Serve' })).not.toBeChecked();
  expect(home.snapshot()).toEqual(before);
});

test('an empty home is set up from the window alone', async ({ launch, sandbox, services: { model, telegram } }) => {
  const app = await launch();
  const { page } = app;
  await page.getByRole('button', { name: 'Start a new home' }).click();
  await page.getByRole('button', { name: 'Start here' }).click();
  await showScreen(app, 'Gateway');
  await expect(page.getByText('No model is set')).toBeVisible();
  await app.expectAccessible();

  await page.getByRole('button', { name: 'Add provider' }).click();
  await page.getByLabel('Address').fill(model.url);
  await page.getByLabel('API key').fill('typed-key');
  await page.getByLabel('Model id').fill('large');
  await page.getByLabel('Context window').fill('lots');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('“lots” is not a number.');
  await page.getByLabel('Context window').fill('128,000');
  await expect(page.getByRole('alert')).toBeHidden();
  await save(app);
  await expect(setupRow(app, 'large')).toContainText('128KDefault');
  model.next({ fail: 429, retryAfter: 600 }, { reply: 'All is well' });
  await page.getByRole('button', { name: 'Test model' }).click();
  await expect(setupRow(app, 'large')).toContainText('rate limit');
  await page.getByRole('button', { name: 'Test model' }).click();
  await expect(setupRow(app, 'large')).toContainText('All is well');
  expect(model.requests.at(-1)?.headers.authorization).toBe('Bearer typed-key');
  await page
    .getByRole('button', { name: /^Edit / })
    .first()
    .press('Enter');
  await page.getByLabel('API key').fill('another-key');
  await save(app);
  await expect(setupRow(app, 'large')).not.toContainText('All is well');

  await page.getByRole('switch', { name: 'Serve' }).click();
  await page.getByRole('button', { name: 'Add channel' }).click();
  await page.getByRole('menuitem', { name: 'Telegram' }).click();
  await page.getByLabel('Bot token').fill('1:mistyped');
  await page.getByLabel('API address').fill(telegram.config.apiRoot);
  await save(app);
  await expect(setupRow(app, 'Telegram')).toContainText('refused the bot token');
  await page.getByRole('button', { name: 'Edit Telegram' }).click();
  await expect(page.getByLabel('Bot token')).toHaveValue('');
  await page.getByLabel('Bot token').fill(telegram.config.botToken);
  await save(app);
  await expect(setupRow(app, 'Telegram')).toContainText('Connected');

  telegram.post({ from: 11, name: 'Ada', text: 'Anyone there?' });
  await setupRow(app, 'Ada').getByRole('button', { name: 'Allow' }).click();
  await expect(setupRow(app, 'Telegram')).toContainText('1 person');
  await expect(page.locator('main :focus')).toHaveCount(1);
  telegram.post({ from: 11, name: 'Ada', text: 'And now?' });
  await expect.poll(() => telegram.sent).toEqual([{ chatId: '11', text: 'Re: And now?' }]);

  await page.getByRole('button', { name: 'Add job' }).click();
  await page.getByLabel('Name').fill('Morning note');
  await page.getByLabel('Schedule').fill('0 8 31 2 *');
  await expect(page.getByRole('dialog')).toContainText('never runs by itself');
  await page.getByLabel('Schedule').fill('0 8 * * *');
  await page.getByLabel('Message', { exact: true }).fill('Wish me luck');
  await page.getByLabel('Send the answer to').click();
  await page.getByRole('option', { name: 'Telegram' }).click();
  await page.getByLabel('Chat id').fill('11');
  await save(app);
  await expect(setupRow(app, 'Morning note')).toContainText(/At 08:00, every day0 8 \* \* \*Next: .*08:00/);
  await page.getByRole('button', { name: 'Run now' }).click();
  await expect.poll(() => telegram.sent.at(1)?.text).toContain('Wish me luck');
  await page.getByRole('button', { name: 'Edit Morning note' }).press('Enter');
  await page.getByRole('button', { name: 'Remove', exact: true }).press('Enter');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Cron jobs' })).toBeFocused();

  await page.getByRole('button', { name: 'Edit Heartbeat' }).click();
  await page.getByLabel('Interval').fill('2 hours');
  await save(app);
  await expect(setupRow(app, 'Heartbeat')).toContainText('Every 2 h');
  await expect(page.getByRole('button', { name: 'Edit Heartbeat' })).toBeFocused();

  await page.getByRole('button', { name: 'Edit Webhooks' }).click();
  await page.getByRole('switch', { name: 'Enabled' }).click();
  await page.getByRole('button', { name: 'Generate and copy' }).click();
  await expect(page.getByLabel('Webhook token')).not.toHaveValue('');
  await save(app);
  const { serving } = await app.call('home.state', {});
  const headers = { authorization: `Bearer ${await app.clipboard()}`, 'content-type': 'application/json' };
  const body = JSON.stringify({ message: 'The build is green', deliver: false });
  await fetch(`http://127.0.0.1:${serving?.port}/hooks/build`, { method: 'POST', headers, body });
  await expect.poll(() => model.requests.at(-1)?.messages.at(-1)?.text).toContain('The build is green');

  expect(readFileSync(join(sandbox.userDir, '.openclaw/openclaw.json'), 'utf8')).toContain(telegram.config.botToken);
  await app.expectAccessible();

  await showScreen(app, 'Rules');
  const retention = page.getByLabel('Keep reset conversations for');
  await retention.pressSequentially('2 weeks');
  await expect(retention).toHaveValue('2 weeks');
  await retention.blur();
  await expect(retention).toHaveValue('14d');
});

test('the window works against a running `tidewatch gateway`', async ({
  launch,
  sandbox,
  services: { model, telegram, discord, home },
}) => {
  const command = [join(ROOT, 'dist/cli/index.js'), 'gateway', '--port', '0', '--state-dir', home.dir];
  const gateway = spawn(process.execPath, command, { env: sandbox.env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(gateway, 'exit');
  try {
    const [address = 'none'] = /http:\S+/.exec(String(await once(gateway.stdout, 'data'))) ?? [];
    const app = await launch({ home: home.dir });
    const { page } = app;
    await showScreen(app, 'Gateway');
    await expect(page.getByRole('heading', { name: 'Another Tidewatch is serving' })).toBeVisible();
    await expect(page.getByText(address)).toBeVisible();

    telegram.post({ from: 33, name: 'Noor', text: 'Hello?' });
    await setupRow(app, 'Noor').getByRole('button', { name: 'Allow' }).click();
    await expect(setupRow(app, 'Telegram')).toContainText('2 people');
    telegram.refuse('sendMessage', { status: 403, description: 'Forbidden: bot was blocked by the user' });
    telegram.post({ from: 33, name: 'Noor', text: 'Hello again' });
    await expect(setupRow(app, 'Telegram')).toContainText('blocked by the user');
    const activity = page.getByRole('region', { name: 'Activity' });
    await expect(activity).toContainText('blocked by the user');
    await expect(activity).not.toContainText('Hello again');

    // This takes Anthropic's library, the tokenizer and Discord's through the command line's own bundle.
    await page.getByRole('button', { name: 'Edit mock' }).click();
    await page.getByLabel('Protocol').click();
    await page.getByRole('option', { name: 'Anthropic' }).click();
    await save(app);
    await expect(setupRow(app, 'Discord')).toContainText('Connected');
    model.next({ reply: 'Over here', usage: null });
    discord.post({ from: '22', text: 'Where are you?' });
    await expect.poll(() => discord.sent).toMatchObject([{ to: 'user:22', text: 'Over here' }]);
    expect(model.requests.at(-1)?.path).toBe('/v1/messages');

    gateway.kill();
    await exited;
    await expect(page.getByRole('heading', { name: 'Not serving' })).toBeVisible();
    await expect(setupRow(app, 'Telegram')).toContainText('Connects when serving');
  } finally {
    gateway.kill();
    await exited;
  }
});

test("an attached OpenClaw's schedules are in words, and one that never comes says so", async ({ launch }) => {
  const acting = await new ActingGateway().start();
  const job = (name: string, schedule: object, state = {}) => ({ id: name, name, schedule, state });
  acting.answers['config.get'] = { config: {} };
  acting.answers['channels.status'] = { channelAccounts: {} };
  acting.answers['cron.list'] = {
    jobs: [
      job(
        'Digest',
        { kind: 'cron', expr: '0 8 * * 1-5', tz: 'Asia/Shanghai' },
        { nextRunAtMs: Date.now() + MINUTE_MS },
      ),
      job('Typo', { kind: 'cron', expr: '0 8 31 2 *' }),
      job('Mail', { kind: 'every', everyMs: 30 * MINUTE_MS }),
    ],
  };
  const app = await launch({
    args: [`--url=${acting.url}`],
    env: { TIDEWATCH_LAUNCH_TOKEN: RECORDED_TOKEN },
    size: [960, 600],
  });
  await showScreen(app, 'Gateway');
  await expect(setupRow(app, 'Digest')).toContainText(/At 08:00, Monday through Friday · Asia\/Shanghai.*your time/);
  await expect(setupRow(app, 'Typo')).toContainText('never runs by itself');
  await expect(setupRow(app, 'Mail')).toContainText('Every 30 minutes');
  await acting.stop();
});

test('Serve can be turned off while the config is broken', async ({ launch, services: { home } }) => {
  const app = await launch({ home: home.dir });
  await app.call('serve.set', { on: true, port: 0 });
  await showScreen(app, 'Gateway');
  await expect(setupRow(app, 'Telegram')).toContainText('Connected');
  home.writeConfig('{ channels: ');
  await expect(setupRow(app, 'Telegram')).toBeHidden();
  await app.page.getByRole('switch', { name: 'Serve' }).click();
  await expect.poll(async () => (await app.call('home.state', {})).serving).toBeNull();
});
