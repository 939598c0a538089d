import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runtimeLack } from '../electron/sources/sqlite/runtime';
import { AgentDatabase } from '../electron/sources/sqlite/testing/agent-database';
import { reset, turn } from '../electron/sources/sqlite/testing/events';
import { chatRow, ILSE, liveIn } from '../electron/sources/sqlite/testing/lived-in';
import { sqliteNode } from '../electron/sources/sqlite/testing/sqlite-node';
import { TempHome } from '../electron/testing/temp-home';
import { HOUR_MS } from '../shared/time/units';
import { test as base, expect } from './support';
import { openArchive } from './support/archive-home';
import { CommandLine } from './support/command-line';
import { sessionNames, sessionRow, sidePane } from './support/lived-in-home';
import { showScreen } from './support/services';

const RESET_AT = Math.floor(Date.now() / HOUR_MS) * HOUR_MS - 2 * HOUR_MS;
const UTC = { TZ: 'UTC' };

const test = base.extend<{ lived: { home: TempHome; database: AgentDatabase } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async lived({}, use) {
    const reset = { mode: 'daily', atHour: new Date(RESET_AT).getUTCHours() };
    const home = new TempHome({ config: { session: { dmScope: 'per-channel-peer', reset } } });
    const database = await AgentDatabase.open(home.dir);
    await liveIn(database, RESET_AT);
    await use({ home, database });
    await database.stop();
    home.remove();
  },
});

test('with no gateway, the window shows why a chat forgot, finds what it forgot, and changes no byte', async ({
  launch,
  lived: { home, database },
  sandbox,
}) => {
  await database.stop();
  const before = home.snapshot();
  const app = await launch({ home: home.dir, env: UTC });
  const { page } = app;
  await expect(sessionNames(page)).toContainText(['Ilse', 'Ravi', '温']);
  await expect(sessionRow(page, 'Ilse')).not.toContainText(/Expired|~/);
  await expect(sessionRow(page, 'Ravi')).toContainText('Expired');

  await sessionRow(page, 'Ilse').click();
  await expect(sidePane(page).getByRole('article')).toHaveText([
    /Still in context.*Which ferry/,
    /Still in context.*Noted/,
    /^Daily reset.*Only the last few earlier messages stayed in context/,
    /^Ilse[^A-Z]*(AM|PM)?What colour/,
    /Noted/,
  ]);
  await app.expectAccessible();

  await openArchive(app);
  const results = page.getByRole('region', { name: 'Search results' }).getByRole('button');
  const conversation = page.getByRole('region', { name: 'Conversation', exact: true });
  await page.getByRole('searchbox').fill('pomegr');
  await expect(results).toHaveText([/Ravi ?Current/]);
  await page.getByRole('searchbox').fill('无花果');
  await expect(results).toHaveText([/无花果/, /无花果/]);
  await page.getByRole('searchbox').fill('is green');
  await results.getByText('is green').click();
  await expect(conversation).toContainText(/My bicycle is green.*Which ferry.*Daily reset/);
  await expect(conversation).not.toContainText(/What colour|Still in context/);
  await expect(page.getByRole('button', { name: 'Restore…' })).toBeDisabled();

  const path = join(sandbox.dir, 'ilse.md');
  await app.answerDialog(path);
  await page.getByRole('button', { name: 'Export as Markdown' }).click();
  await expect(page.getByText('Exported')).toBeVisible();
  expect(readFileSync(path, 'utf8')).toMatch(/^# Ilse\n.*is green.*with a quince.*## Daily reset/s);

  for (const screen of ['Schedule', 'Cleanup', 'Rules', 'Health']) {
    await showScreen(app, screen);
    await expect(page.getByRole('main').getByRole('heading').first()).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText(/Try again|could not/);
  }
  await app.close();
  expect(home.snapshot()).toEqual(before);
});

test('a reset that keeps the id moves an open chat on, and a hit in it to the Archive', async ({
  launch,
  lived: { home, database },
}) => {
  const app = await launch({ home: home.dir, env: UTC });
  const { page } = app;
  const resetAt = async (atMs: number, text: string): Promise<void> =>
    database.write(ILSE, chatRow('31', 'Ilse', 'ilse', atMs), [reset(atMs, 'new'), ...turn(atMs, text, 'Ilse')]);

  await sessionRow(page, 'Ilse').click();
  await expect(sidePane(page)).toContainText('What colour');
  await resetAt(RESET_AT + HOUR_MS, 'A fresh start');
  await expect(sidePane(page).getByRole('article')).toHaveText([/^Reset by hand/, /A fresh start/, /Noted/]);

  await openArchive(app);
  await page.getByRole('searchbox').fill('fresh start');
  await page.getByRole('button', { name: /Current.*fresh start/ }).click();
  await expect(page.getByRole('button', { name: 'Open session' })).toBeVisible();
  await resetAt(RESET_AT + HOUR_MS + 5000, 'And another');
  await expect(page.getByRole('button', { name: 'Restore…' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Conversation', exact: true })).toContainText(
    /A fresh start.*Reset by hand/,
  );
  await expect(page.getByRole('main')).not.toContainText(/And another|Current/);
});

test('the command line reads it, or else names the Node that it needs', async ({ lived: { home }, sandbox }) => {
  const cli = new CommandLine(sandbox, home.dir);
  const { executable: node, env } = await sqliteNode();
  const { stdout, stderr } = await cli.run(['sessions', 'archive'], { node, env });
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/Daily reset +Ilse: My bicycle.*\n4 conversations\.\n$/s),
    '',
  ]);
  expect(stdout).toMatch(/^\S+ \[1\] .*^\[1\] Cannot be restored\. /ms);
  const [, id] = /^(\S+) .*Ilse: My bicycle/m.exec(stdout) ?? [];
  expect((await cli.run(['sessions', 'search', 'My bicycle'], { node, env })).stdout).toContain(`  ${id}  archived`);

  const without = await cli.run(['sessions'], {
    env: runtimeLack() ? {} : { NODE_OPTIONS: '--no-experimental-sqlite' },
  });
  expect([without.status, without.stdout]).toEqual([1, '']);
  expect(without.stderr).toMatch(/needs Node 22\.16 or later.*"openclaw gateway run"/);
});

test('a command that is interrupted leaves no copy of a database behind', async ({
  lived: { home, database },
  sandbox,
}) => {
  await database.stop('killed');
  rmSync(`${database.file}-shm`);
  const TMPDIR = join(sandbox.dir, 'copies');
  mkdirSync(TMPDIR);
  const copies = () => readdirSync(TMPDIR).filter((name) => name.startsWith('tidewatch-database-'));
  // It signals itself as it is about to print, when the copy has been made and read.
  const probe = home.write(
    'interrupt.cjs',
    `JSON.stringify = ((plain) => (value, ...rest) => {
    if (value?.sessions) process.emit('SIGINT', 'SIGINT');
    return plain(value, ...rest);
  })(JSON.stringify);`,
  );
  const { executable: node, env } = await sqliteNode();
  const options = { node, env: { ...env, TMPDIR, NODE_OPTIONS: `--require ${JSON.stringify(probe)}` } };
  expect(await new CommandLine(sandbox, home.dir).run(['sessions', '--json'], options)).toMatchObject({ status: null });
  expect(copies()).toEqual([]);
});
