import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { startTelegramServer } from '../electron/testing/telegram-server';
import { transcriptText } from '../electron/testing/temp-home';
import { type App, expect } from './support';
import { MAYA, sessionRow, sidePane } from './support/lived-in-home';
import { setupRow, showScreen, test as withServices } from './support/services';
import { test } from './support/with-command-line';

const CLUB = { id: -100, title: 'Book club' };

async function serveInWindow(app: App): Promise<void> {
  await app.call('serve.set', { on: true, port: 0 });
  await showScreen(app, 'Gateway');
  await expect(setupRow(app, 'Telegram')).toContainText('Connected');
}

/** A double-click whose second half comes only once the page has answered the first, however slow the machine. */
async function doubleClick(target: Locator, answered: () => Promise<unknown>): Promise<void> {
  const { mouse } = target.page();
  await target.click();
  await answered();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

withServices.describe('who gets in', () => {
  const test = withServices;
  const mention = {
    group: CLUB,
    text: '@tide_bot hi',
    extra: { entities: [{ type: 'mention', offset: 0, length: 9 }] },
  };

  test('Allow in a group admits one person, and not those who may write directly', async ({ launch, services }) => {
    const { telegram, home } = services;
    const app = await launch({ home: home.dir });
    await serveInWindow(app);
    for (const post of [
      { from: 666, text: 'hi' },
      { from: 501, ...mention },
    ]) {
      telegram.post(post);
      await setupRow(app, `User ${post.from}`).getByRole('button', { name: 'Allow' }).click();
      await expect(setupRow(app, `User ${post.from}`)).toBeHidden();
    }
    await app.page.getByRole('button', { name: 'Edit Telegram' }).click();
    await expect(app.page.getByLabel('Only these user ids')).toHaveValue('501');
    await app.page.getByLabel('Allowed user ids').fill('11');
    await app.page.keyboard.press('Enter');
    await expect(setupRow(app, 'Telegram')).toContainText('1 person');

    for (const from of [666, 501]) telegram.post({ from, ...mention });
    await expect(setupRow(app, 'User 666')).toContainText('not allowed in this group');
    await expect.poll(() => telegram.sent).toMatchObject([{ chatId: '-100' }]);
  });

  test('removing someone shows where else they are listed', async ({ launch, services: { telegram, model, home } }) => {
    const groups = {
      [CLUB.id]: { allowFrom: ['11', '666', '501'] },
      '-200': { topics: { 7: { allowFrom: ['tg:666'] } } },
    };
    home.writeConfig({ ...model.config, channels: { telegram: { ...telegram.config, allowFrom: [11, 666], groups } } });
    const app = await launch({ home: home.dir, size: [960, 600] });
    const { page } = app;
    await serveInWindow(app);
    await page.getByRole('button', { name: 'Edit Telegram' }).click();
    await page.getByLabel('Allowed user ids').fill('11');
    const warning = page.getByRole('dialog').getByRole('status');
    await expect(warning).toContainText('666 is still listed for group -100 and topic 7 of group -200');
    await expect(warning).toBeInViewport({ ratio: 1 });
    await app.expectAccessible();

    await page.getByRole('button', { name: 'Remove from this form' }).click();
    await expect(page.getByLabel('Only these user ids').first()).toHaveValue('11, 501');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.getByText('666 is still listed for topic 7 of group -200')).toBeVisible();
    telegram.post({ from: 666, ...mention });
    await expect(setupRow(app, 'User 666')).toContainText('not allowed in this group');
  });

  test('emptying a list that keeps a server closed says who will be answered', async ({ launch, services }) => {
    const discord = { token: services.discord.token, guilds: { 10: { users: ['22'] } } };
    services.home.writeConfig({ channels: { discord } });
    const app = await launch({ home: services.home.dir });
    await showScreen(app, 'Gateway');
    await app.page.getByRole('button', { name: 'Edit Discord' }).click();
    await app.page.getByLabel('Only these user ids').clear();
    await expect(app.page.getByRole('dialog')).toContainText('everyone in server 10 may be answered');
  });

  test('a row counts only the groups in which somebody is answered', async ({
    launch,
    services: { telegram, home },
  }) => {
    const groups = { '-100': {}, '-200': { enabled: false } };
    home.writeConfig({ channels: { telegram: { ...telegram.config, groupPolicy: 'open', groups } } });
    const app = await launch({ home: home.dir });
    await showScreen(app, 'Gateway');
    await expect(setupRow(app, 'Telegram')).toContainText('Groups: 1 listed');
    await expect(setupRow(app, 'Telegram')).toContainText('Nobody is answered in group -200.');
  });

  test('"Anyone" on a second bot applies to it alone, and it takes no groups from the first', async ({
    launch,
    services: { telegram, model, home },
  }) => {
    const second = await startTelegramServer();
    const first = { ...telegram.config, allowFrom: ['11'], groups: { [CLUB.id]: {} } };
    home.writeConfig({ ...model.config, channels: { telegram: first } });
    const app = await launch({ home: home.dir });
    const { page } = app;
    try {
      await serveInWindow(app);
      await page.getByRole('button', { name: 'Add channel' }).click();
      await page.getByRole('menuitem', { name: 'Telegram' }).click();
      await page.getByLabel('Account name').fill('shop');
      await page.getByLabel('Bot token').fill(second.config.botToken);
      await page.getByRole('radio', { name: 'Anyone' }).click();
      await page.getByLabel('API address').fill(second.config.apiRoot);
      await page.keyboard.press('Enter');
      await expect(setupRow(app, 'Telegram · shop')).toContainText('Direct messages: Anyone · Groups: None yet');
      await expect(setupRow(app, 'Telegram')).toContainText('Direct messages: 1 person · Groups: 1 listed');

      for (const bot of [telegram, second]) bot.post({ from: 77, text: 'Open today?' });
      await expect.poll(() => second.sent).toEqual([{ chatId: '77', text: 'Re: Open today?' }]);
      await expect(setupRow(app, 'User 77')).toContainText('not in allowFrom');
      telegram.post({ from: 11, ...mention });
      await expect.poll(() => telegram.sent).toMatchObject([{ chatId: '-100' }]);
    } finally {
      await second.close();
    }
  });
});

withServices.describe('the second click of a double-click', () => {
  const test = withServices;

  test('does not admit the stranger who slides under the pointer', async ({ launch, services: { telegram, home } }) => {
    const app = await launch({ home: home.dir });
    await serveInWindow(app);
    for (const from of [71, 72, 73]) telegram.post({ from, text: 'hi' });
    await expect(setupRow(app, 'User 73')).toBeVisible();
    const allow = (name: string): Locator => setupRow(app, name).getByRole('button', { name: 'Allow' });
    await doubleClick(allow('User 71'), () => expect(setupRow(app, 'User 71')).toBeHidden());
    // Saves take turns, so a stray one would be done before this one.
    await allow('User 73').click();
    await expect(setupRow(app, 'User 73')).toBeHidden();
    expect((await app.call('setup.state', {})).bots[0]?.access.allowFrom).toEqual(['11', '71', '73']);
  });

  test('passes no confirmation and closes no dialog, and nor does a held Enter', async ({ launch, services }) => {
    const app = await launch({ home: services.home.dir });
    const { page } = app;
    await showScreen(app, 'Gateway');
    const dialog = page.getByRole('dialog');
    await doubleClick(page.getByRole('button', { name: 'Edit mock' }), () => dialog.waitFor());
    const remove = dialog.getByRole('button', { name: 'Remove', exact: true });
    const confirm = dialog.getByRole('button', { name: 'Remove for good' });
    await doubleClick(remove, () => confirm.waitFor());
    await expect(confirm).toBeFocused();

    await page.getByLabel('Address').focus();
    await remove.focus();
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await app.call('setup.setDefaultModel', { model: 'mock/large' });
    await confirm.click();
    await expect(page.getByText('No model is set')).toBeVisible();
  });
});

test('a double-click still selects a word, and sorts a column twice', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  const heading = page.getByRole('columnheader', { name: 'Conversation' });
  await doubleClick(heading.getByRole('button'), () => expect(heading).toHaveAttribute('aria-sort', 'descending'));
  await expect(heading).toHaveAttribute('aria-sort', 'ascending');
  await sessionRow(page, 'Maya').click();
  await sidePane(page)
    .getByText('Remember the blue kayak')
    .dblclick({ position: { x: 10, y: 8 } });
  expect(await page.evaluate(() => String(getSelection()).trim())).toBe('Remember');
});

test('Markdown that is too much work is shown as plain text, and the rest is still drawn', async ({ launch, home }) => {
  const costly = [
    `${'|a'.repeat(500)}\n${'|-'.repeat(500)}\n${'a\n'.repeat(1000)}`,
    '-\t'.repeat(2000),
    `${'-\t'.repeat(2000)}a`,
    `${'|b'.repeat(60)}\n${'|-'.repeat(60)}\n${'b\n'.repeat(60)}`,
    `${'1.\t'.repeat(100)}deep`,
  ];
  const turns = ['**First**', ...costly, '**Last**'];
  home.writeTranscript('maya.jsonl', transcriptText('maya', Date.now() - 600_000, turns));
  const app = await launch({ home: home.dir });
  await sessionRow(app.page, 'Maya').click();
  const reader = app.page.getByRole('region', { name: 'Conversation', exact: true });
  // The costly ones lie between these two, and so have had their turn.
  await expect(reader.locator('strong')).toHaveText(['First', 'Last']);
  await expect(reader.locator('table, li')).toHaveCount(0);
  for (const text of costly) await expect(reader).toContainText(text.trim());
});

test('a gateway that is running may take longer over a call than a silent one is given', async ({
  cli,
  home,
  model,
  launch,
}) => {
  await cli.startGateway();
  const app = await launch({ home: home.dir });
  model.next({ reply: 'At long last', until: delay(15_000) });
  expect(await app.call('chat.send', { key: 'agent:main:main', text: 'Take your time' })).toMatchObject({
    reply: { text: 'At long last' },
  });
});

test.describe('a suspended gateway', () => {
  test.skip(process.platform === 'win32', 'Windows has no such signal.');

  test('fails commands and the window, and does not do later what was refused', async ({ cli, home, launch }) => {
    const gateway = await cli.startGateway();
    gateway.child.kill('SIGSTOP');
    const [app, ...commands] = await Promise.all([
      launch({ home: home.dir }),
      cli.run(['status']),
      cli.run(['sessions', 'reset', MAYA]),
    ]);
    for (const command of commands)
      expect(command).toMatchObject({ status: 1, stderr: expect.stringContaining('may be suspended') });
    await expect(app.page.getByRole('alert')).toContainText('may be suspended');

    gateway.child.kill('SIGCONT');
    await expect(sessionRow(app.page, 'Maya')).toBeVisible();
    expect(await gateway.stop()).toBe(0);
    expect(home.rows()[MAYA]?.sessionId).toBe('maya');
  });
});

test.describe('a result that cannot be written', () => {
  test.skip(!existsSync('/dev/full'), 'This system has no device that is always full.');
  const inShell = (script: string, ...rest: string[]) => ({ under: ['bash', '-c', script, 'bash', ...rest] });

  test('fails every command that prints', async ({ cli }) => {
    for (const command of [
      'sessions --json',
      'status',
      'sessions cleanup --dry-run',
      'sessions search kayak',
      `sessions reset ${MAYA}`,
      'route --channel telegram --peer 1',
      'security audit',
      'sessions --help',
      '--version',
      'gateway --port 0',
    ]) {
      const finished = await cli.run(command.split(' '), inShell('exec timeout 30 "$@" > /dev/full'));
      expect.soft(finished, command).toMatchObject({ status: 1, stderr: expect.stringContaining('not be written') });
    }
  });

  test('fails when only its start fits', async ({ cli, sandbox }) => {
    const file = join(sandbox.dir, 'sessions.json');
    const finished = await cli.run(['sessions', '--json'], inShell('ulimit -f 1; exec > "$1"; shift; exec "$@"', file));
    expect(finished.status).toBe(1);
    expect(JSON.parse(finished.stderr).error.code).toBe('write-failed');
  });

  test('is no failure when the reader has left', async ({ cli }) => {
    const closedPipe = inShell('exec > >(true); wait $!; exec "$@"');
    expect(await cli.run(['sessions', '--json'], closedPipe)).toMatchObject({ status: 0, stderr: '' });
  });
});
