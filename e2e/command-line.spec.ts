import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TempHome } from '../electron/testing/temp-home';
import type { SessionListing } from '../shared/api/sessions';
import { expect } from './support';
import { CommandLine } from './support/command-line';
import { MAYA } from './support/lived-in-home';
import { test } from './support/with-command-line';

test("lists sessions in OpenClaw's shape, with reset and context, and changes nothing", async ({ cli, home }) => {
  const before = home.snapshot();
  const listing = await cli.json<SessionListing>('sessions');
  expect(listing).toMatchObject({ path: home.storePath(), count: 6, totalCount: 6, limitApplied: 100, hasMore: false });
  expect(listing.sessions.find(({ key }) => key === MAYA)).toMatchObject({
    agentId: 'main',
    kind: 'direct',
    model: 'large',
    totalTokens: 115_200,
    reset: { mode: 'idle', idleMinutes: 120, fresh: true, rule: 'session.reset' },
    context: { used: 115_200, window: 128_000, percent: 90, source: 'store' },
  });
  expect(await cli.json('sessions', '--active', '30', '--limit', '1')).toMatchObject({
    count: 1,
    totalCount: 4,
    hasMore: true,
  });
  expect(await cli.json('sessions', '--all-agents', '--limit', 'all')).toMatchObject({
    path: null,
    limitApplied: null,
  });
  expect(await cli.json('sessions', '--store', home.storePath())).toMatchObject({ count: 6 });
  expect(await cli.json('status')).toMatchObject({ mode: 'embedded', stores: [{ sessions: 6 }] });
  expect(await cli.json('route', '--channel', 'telegram', '--peer', '111')).toMatchObject({
    sessionKey: MAYA,
    agentId: 'main',
    reason: expect.stringContaining('identityLinks'),
  });

  const { stdout } = await cli.run(['sessions']);
  expect(stdout).toMatch(/Maya +telegram 111 +90% of 128k +in \d+ min \(idle\)/);
  expect(stdout).toMatch(/Tomás +telegram 222 +unknown +expired/);
  expect(home.snapshot()).toEqual(before);
});

test('marks shelved and stranded sessions, and names both clocks of a route', async ({ cli, home }) => {
  home.writeConfig({ session: { dmScope: 'main', reset: { idleMinutes: 60 } } });
  home.writeRows({
    'agent:main:telegram:group:-5': { sessionId: 'a', updatedAt: 1, archivedAt: 2 },
    'agent:main:telegram:direct:7': {
      sessionId: 'b',
      updatedAt: 1,
      origin: { provider: 'telegram', from: 'telegram:7' },
    },
  });
  const { stdout } = await cli.run(['sessions']);
  expect(stdout).toMatch(/on hold \(shelved\) .*:group:-5/);
  expect(stdout).toMatch(/stranded .*:direct:7/);
  expect((await cli.run(['route', '--channel', 'telegram', '--peer', '7'])).stdout).toContain(
    'daily at 04:00 and idle for 1 h, whichever comes first',
  );
});

test("a command's help lists only the flags that it heeds", async ({ cli }) => {
  const helpOf = async (...command: string[]) => (await cli.run([...command, '--help'])).stdout;
  expect(await helpOf('sessions', 'reset')).toMatch(/--model.*--agent.*--state-dir/s);
  expect(await helpOf('sessions', 'reset')).not.toMatch(/--active|--limit|--all-agents/);
  expect(await helpOf('sessions', 'archive')).toMatch(/--limit .*default: all/);
  expect(await helpOf('sessions', 'cleanup')).toContain('--all-agents');
  expect(await helpOf('gateway')).not.toContain('--url');
});

test('docks and resets, through a running gateway once there is one', async ({ cli, home }) => {
  expect(await cli.json('sessions', 'dock', MAYA, 'discord')).toMatchObject({ sessionKey: MAYA, sessionId: 'maya' });
  const gateway = await cli.startGateway();
  expect(await gateway.send('Still there?', { peerId: '111' })).toMatchObject({
    sessionId: 'maya',
    reply: { channel: 'discord' },
  });
  expect(await cli.json('status')).toMatchObject({ mode: 'served' });
  expect(await cli.run(['gateway', '--port', '0'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Another Tidewatch'),
  });

  const { sessionId } = await cli.json<{ sessionId: string }>('sessions', 'reset', MAYA, '--model', 'mini');
  expect(home.rows()[MAYA]).toMatchObject({ sessionId, modelOverride: 'mini', lastChannel: 'telegram' });
  expect(await gateway.stop()).toBe(0);
});

test('names the cause of a mistake on stderr, and exits with an error', async ({ cli, home, sandbox }) => {
  const mistakes = {
    'no session "agent:main:nobody"': ['sessions', 'reset', 'nobody'],
    'no agent "nobody"': ['sessions', '--agent', 'nobody'],
    'whole number': ['sessions', '--limit', '0'],
    'no store at': ['sessions', '--store', join(home.dir, 'typo.json')],
    'unknown command': ['sesions'],
  };
  for (const [cause, args] of Object.entries(mistakes)) {
    expect(await cli.run(args)).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
  }
  expect((await new CommandLine(sandbox, join(home.dir, 'typo')).run(['sessions'])).stderr).toContain('no home at');

  home.writeConfig('{session: {reset: {atHour: 25}}}');
  const listed = await cli.run(['sessions']);
  expect([listed.stdout, listed.stderr]).toEqual([
    expect.stringContaining('Maya'),
    expect.stringContaining('session.reset.atHour'),
  ]);
  expect(await cli.run(['gateway', '--port', '0'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('atHour'),
  });
});

test("does not let a stranger's name steer the terminal", async ({ cli, home }) => {
  home.writeRows({ [MAYA]: { sessionId: 'maya', label: 'Eve\u001b[2J\nforged' } });
  expect((await cli.run(['sessions'])).stdout).toContain('Eve [2J forged');
});

test('serves a store outside the home once --store has confirmed it', async ({ cli, home }) => {
  const outside = new TempHome();
  mkdirSync(outside.sessionsDir(), { recursive: true });
  home.writeConfig({ session: { store: outside.storePath() } });
  try {
    const refusing = await cli.startGateway();
    await expect(refusing.send('Hello', { peerId: '111' })).rejects.toMatchObject({ code: 'read-only' });
    await refusing.stop();
    const gateway = await cli.startGateway({}, '--store', outside.storePath());
    const { sessionId } = await gateway.send('Hello', { peerId: '111' });
    await gateway.stop();
    expect(outside.rows()).toMatchObject({ 'agent:main:main': { sessionId } });

    outside.remove();
    const again = await cli.startGateway({}, '--store', outside.storePath());
    await expect(again.send('Hello', { peerId: '111' })).rejects.toMatchObject({ code: 'store-unreadable' });
    expect(existsSync(outside.dir), 'a folder that has gone away is not made again').toBe(false);
  } finally {
    outside.remove();
  }
});

test('recovers a store with a stray comma, after a dry run that changes nothing', async ({ cli, home }) => {
  const rows = home.rows();
  writeFileSync(home.storePath(), JSON.stringify(rows, null, 2).replace(/\n}$/, ',\n}'));
  const before = home.snapshot();
  expect((await cli.run(['sessions'])).status).toBe(1);
  expect((await cli.run(['sessions', 'recover', '--dry-run'])).stdout).toContain('6 sessions would come back');
  expect(home.snapshot()).toEqual(before);
  expect(await cli.json('sessions', 'recover', '--agent', 'main')).toMatchObject({ sessions: 6, waiting: 0 });
  expect(home.rows()).toEqual(rows);
});

test('says that a folder inside a home is not one, and names the home', async ({ home, sandbox }) => {
  const inside = new CommandLine(sandbox, home.sessionsDir());
  for (const command of ['status', 'sessions']) {
    expect(await inside.run([command])).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(`The home is ${home.dir}.`),
    });
  }
});
