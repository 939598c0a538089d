import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ANA, HOOK, MAIN, NOTES, SESSION_RULES, TOMAS } from '../../electron/attach/testing/cast';
import { AS_REMOTE } from '../../electron/attach/testing/recording';
import { runtimeLack } from '../../electron/sources/sqlite/runtime';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import type { SessionListing } from '../../shared/api/sessions';
import { HOUR_MS } from '../../shared/time/units';
import { expect, test } from '../support';
import { CommandLine } from '../support/command-line';
import { sessionRow, sidePane } from '../support/lived-in-home';
import { showScreen } from '../support/services';
import { LoggedWrites } from './openclaw/logged-writes';
import { Operator } from './openclaw/operator';
import { Recorder } from './openclaw/recorder';
import { ScratchOpenClaw } from './openclaw/scratch';

let model: ModelServer;
let openclaw: ScratchOpenClaw;
let operator: Operator | undefined;
let proxy: Recorder | undefined;

test.beforeEach(async () => {
  model = await startModelServer();
  model.always(() => ({ reply: 'Noted.', usage: { input: 16_000, output: 5 } }));
});
test.afterEach(async () => {
  operator?.close();
  proxy?.close();
  await Promise.all([openclaw.dispose(), model.close()]);
});

for (const generation of ['json', 'sqlite'] as const) {
  test(`the window and the command line on a real ${generation} gateway`, async ({ launch, sandbox }) => {
    openclaw = await ScratchOpenClaw.create(generation, {
      modelUrl: model.url,
      // A link would send Ana's messages to another key, and her row would be stranded.
      config: { session: { ...SESSION_RULES, identityLinks: {} } },
      gateway: { trustedProxies: ['127.0.0.1'] },
    });
    const writes = new LoggedWrites(sandbox.dir);
    const logged = writes.options;
    // With a temp folder of its own it cannot see the lock of 2026.7, and has to ask the port whose home it is.
    const cli = new CommandLine(sandbox, openclaw.stateDir);
    const json = async <Value>(...args: string[]): Promise<Value> => {
      const { status, stdout, stderr } = await cli.run([...args, '--json'], logged);
      expect(status, stderr).toBe(0);
      return JSON.parse(stdout);
    };

    const app = await launch({ env: { ...writes.env, TMPDIR: openclaw.env.TMPDIR ?? '' } });
    const { page } = app;
    await writes.watch(app);
    await app.answerDialog(openclaw.stateDir);
    await app.call('desktop.openHome', {});
    await expect(page.getByText('Embedded', { exact: true })).toBeVisible();

    await openclaw.start();
    await expect(page.getByText('Attached to OpenClaw')).toBeVisible();
    const other = await Operator.connect(openclaw);
    operator = other;

    await test.step('a new message shows up without a refresh', async () => {
      await other.say(ANA, 'My cat is called Fig');
      await expect(sessionRow(page, 'Chat with 11')).toContainText('25%');
      await sessionRow(page, 'Chat with 11').click();
      await expect(sidePane(page)).toContainText('My cat is called Fig');
      await other.say(ANA, 'She is three');
      await expect(sidePane(page)).toContainText('She is three');
    });

    await test.step('Reset takes effect there', async () => {
      await sidePane(page).getByRole('button', { name: 'Reset' }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click();
      await expect(sessionRow(page, 'Chat with 11')).toContainText('Empty');
      await expect(sidePane(page)).not.toContainText('She is three');
      await other.say(ANA, 'Who am I?');
      const prompt = JSON.stringify(model.requests.at(-1)?.messages);
      expect([prompt.includes('Who am I?'), prompt.includes('Fig')]).toEqual([true, false]);
    });

    await test.step('what was said before the reset can be found', async () => {
      await showScreen(app, 'Archive');
      await page.getByRole('searchbox').fill('called Fig');
      await page.getByText('called Fig').first().click();
      await expect(page.getByText('She is three')).toBeVisible();
      await expect(page.getByRole('main')).not.toContainText(/Who am I|Current/);
      expect(await app.call('archive.list', {})).toMatchObject({ conversations: [{ cause: 'manual' }] });
    });

    await test.step('a previewed cleanup takes effect there', async () => {
      for (const key of [MAIN, HOOK, NOTES]) await other.say(key, 'Hello');
      await app.call('sessions.pin', { sessions: [{ key: ANA }], pinned: true });
      await showScreen(app, 'Cleanup');
      await expect(page.getByRole('region', { name: 'What goes' })).toContainText('Webhook deploys');
      await page.getByRole('checkbox', { name: 'notes' }).uncheck();
      await page.getByRole('button', { name: 'Apply', exact: true }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click();
      await expect(page.getByText('Cleaned up')).toBeVisible();
      const rows = await Promise.all([HOOK, MAIN, ANA, NOTES].map((key) => other.row(key)));
      expect(rows.map((row) => row?.archived)).toEqual([undefined, false, false, false]);
    });

    await test.step('saved rules reach its config', async () => {
      const edits = [{ path: ['session', 'reset'], value: { mode: 'idle', idleMinutes: 90 } }];
      await app.call('rules.save', { edits, ...(await app.call('rules.diff', { edits })) });
      expect(JSON.parse(readFileSync(openclaw.configPath, 'utf8')).session.reset).toEqual(edits[0]?.value);
      await showScreen(app, 'Sessions');
      await expect(sessionRow(page, 'Chat with 11')).toContainText('Idle');
    });

    await test.step('the command line works on the home and by address', async () => {
      const remote = ['--url', openclaw.url, '--token', openclaw.token];
      await other.say(TOMAS, 'Is the ferry running?');
      expect(await json('status')).toMatchObject({ mode: 'attached', stateDir: openclaw.stateDir });
      const local = await json<SessionListing>('sessions', '--all-agents');
      const overSocket = await json<SessionListing>('sessions', '--all-agents', ...remote);
      expect(overSocket.sessions.map(({ key }) => key).sort()).toEqual([ANA, MAIN, NOTES, TOMAS].sort());
      const [exact, estimate] = [local, overSocket].map(
        ({ sessions }) => sessions.find(({ key }) => key === TOMAS)?.reset,
      );
      const usesSocket = generation === 'sqlite' && runtimeLack() !== null;
      expect([exact?.estimated, estimate?.estimated]).toEqual([usesSocket, true]);
      expect(JSON.stringify(local.problems ?? []).includes('needs Node')).toBe(usesSocket);
      expect(Math.abs((exact?.dueAt ?? 0) - (estimate?.dueAt ?? Number.NaN))).toBeLessThan(60_000);

      await json('sessions', 'reset', TOMAS, '--model', 'large', ...remote);
      expect(await other.row(TOMAS)).toMatchObject({ totalTokens: 0, model: 'large' });
      await json('sessions', 'cleanup', '--enforce', '--agent', 'work');
      expect((await other.row(NOTES))?.archived).toBe(generation === 'sqlite' ? true : undefined);
      const undone = await cli.run(['sessions', 'cleanup', '--undo'], logged);
      expect(undone.stdout + undone.stderr).toContain(
        generation === 'sqlite' ? 'Put back 1 session' : 'keeps no trash',
      );
      expect((await other.row(NOTES))?.archived).toBe(generation === 'sqlite' ? false : undefined);
      expect((await cli.run(['gateway', '--port', '0'], logged)).stderr).toContain('OpenClaw');
    });

    await test.step('a device on another machine gets in once the command that we print has been run', async () => {
      proxy = await Recorder.start(openclaw);
      const args = ['status', '--url', proxy.url + AS_REMOTE, '--token', openclaw.token];
      const newDevice = { env: { ...logged.env, HOME: join(sandbox.dir, 'laptop') } };
      const [, command = ''] = /"openclaw (.+)"/.exec((await cli.run(args, newDevice)).stderr) ?? [];
      expect(command).toMatch(/^devices approve /);
      expect(await openclaw.run(...command.split(' '))).toMatchObject({ code: 0 });
      expect((await cli.run(args, newDevice)).stdout).toContain('attached');
    });

    other.close();
    await openclaw.stop();
    if (generation === 'json') await expect(page.getByText('Embedded', { exact: true })).toBeVisible();
    else await expect(page.getByRole('status').getByText('Start it with "openclaw gateway run"')).toBeVisible();

    // The two device keys show that the log does catch the writes of the window and of the command line.
    expect(writes.paths().filter((path) => path.endsWith('device-key.pem'))).toEqual(
      expect.arrayContaining([join(sandbox.userDataDir, 'device-key.pem'), expect.stringContaining('laptop')]),
    );
    expect(writes.paths().filter((path) => path.startsWith(openclaw.stateDir))).toEqual([]);
  });
}

test('a gateway with a password and several pages of sessions is listed whole', async ({ sandbox }) => {
  const password = 'two words 密码';
  openclaw = await ScratchOpenClaw.create('json', {
    modelUrl: model.url,
    config: { session: { maintenance: { mode: 'warn' } } },
    gateway: { auth: { mode: 'password', password } },
  });
  const keys = Array.from({ length: 1200 }, (_, n) => `agent:main:telegram:group:-${n + 1}`);
  const rows = keys.map((key, n) => [key, { sessionId: randomUUID(), updatedAt: Date.now() - n * HOUR_MS }]);
  const sessionsDir = join(openclaw.stateDir, 'agents/main/sessions');
  mkdirSync(sessionsDir, { recursive: true });
  writeFileSync(join(sessionsDir, 'sessions.json'), JSON.stringify(Object.fromEntries(rows)));
  await openclaw.start();

  const cli = new CommandLine(sandbox, openclaw.stateDir);
  const remote = ['--url', openclaw.url];
  const { sessions } = await cli.json<SessionListing>('sessions', '--limit', 'all', ...remote, '--password', password);
  expect(sessions.map(({ key }) => key)).toEqual(keys);
  expect(await cli.json('status')).toMatchObject({ mode: 'attached' });
  expect((await cli.run(['status', ...remote, '--password', 'wrong'])).stderr).toContain('did not accept');
  expect((await cli.run(['status', ...remote, '--token', 'wrong'])).stderr).toContain('asks for a password');
});
