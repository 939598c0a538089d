import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { createHome } from '../home/create-home';
import { directRow, transcriptFrom } from '../testing/direct-chats';
import { backendOn, NOON, openHome, tempHome } from '../testing/open-home';
import { isPosix, modeOf } from '../testing/system';
import { transcriptText } from '../testing/temp-home';

const MAIN = 'agent:main:main';
const isolated = { dmScope: 'per-channel-peer' };
const allow = (...allowFrom) => ({ dmPolicy: 'allowlist', allowFrom });
const transcript = (name, text) => ({ [`agents/main/sessions/${name}.jsonl`]: text });

async function auditOf(backend) {
  const { findings } = await backend.call('health.audit', {});
  return findings.map((each) => ({
    ...each,
    text: [each.title, each.detail, ...each.evidence].map((line) => say(line)).join('\n'),
  }));
}
const findingsOf = async (layout) => auditOf((await openHome(layout)).backend);
const checksOf = async (layout) => (await findingsOf(layout)).map(({ checkId }) => checkId);

/** Takes the fix of every finding, as the window would. */
async function fixAll(backend) {
  for (const { id, fix } of await auditOf(backend)) {
    if (fix.kind === 'rules') await backend.call('rules.save', { ...fix, ...(await backend.call('rules.diff', fix)) });
    else await backend.call('health.repair', { id, ...(await backend.call('health.previewRepair', { id })) });
  }
  return auditOf(backend);
}

it('finds nothing in a new home, nor in a sound one that is in use, and writes nothing', async () => {
  const fresh = tempHome();
  await createHome(join(fresh.dir, 'new'));
  expect(await auditOf(await backendOn(fresh, { stateDir: join(fresh.dir, 'new') }))).toEqual([]);

  const { files, backend } = await openHome({
    config: { session: isolated, channels: { telegram: allow(1, 2) } },
    rows: { 'agent:main:telegram:direct:1': directRow('telegram:1', NOON, { totalTokens: 500 }) },
    files: transcript('telegram-1', transcriptText('telegram-1', NOON, ['Hi', 'Hello'])),
  });
  const before = files.snapshot();
  expect(await auditOf(backend)).toEqual([]);
  expect(files.snapshot()).toEqual(before);
});

describe('who shares a context', () => {
  it("flags two unlinked people under OpenClaw's id, and cannot tell from data that names no sender", async () => {
    const { backend } = await openHome({
      config: { channels: { telegram: allow(1, 2) } },
      rows: { [MAIN]: directRow('telegram:1', NOON - 2 * DAY_MS) },
      files: transcript('telegram-1', transcriptText('telegram-1', NOON - 2 * DAY_MS, ['Hi'])),
    });
    expect(await auditOf(backend)).toMatchObject([
      {
        checkId: 'channels.telegram.dm.scope_main_multiuser',
        severity: 'warn',
        text: expect.stringContaining('cannot tell'),
      },
    ]);
    expect(await fixAll(backend)).toMatchObject([{ text: expect.stringContaining('answer to telegram 1') }]);
    expect(await fixAll(backend)).toEqual([]);
  });

  it('counts across channels, and counts linked ids as one person', async () => {
    const channels = { telegram: allow(1), whatsapp: allow('+15550002') };
    expect(await checksOf({ config: { channels } })).toEqual(['session.dm.scope_main_multiuser']);
    const session = { identityLinks: { alice: ['telegram:1', 'whatsapp:+15550002'] } };
    expect(await checksOf({ config: { channels, session } })).toEqual([]);
  });

  it('leaves out people whom a binding sends to another agent, and channels that are off', async () => {
    const bindings = [{ agentId: 'desk', match: { channel: 'telegram', peer: { kind: 'direct', id: '2' } } }];
    const channels = { telegram: allow(1, 2), discord: { ...allow('3'), enabled: false } };
    expect(await checksOf({ config: { bindings, channels } })).toEqual([]);
  });

  it("counts the senders that OpenClaw's pairing approved, under that policy alone", async () => {
    const files = { 'credentials/telegram-default-allowFrom.json': '{"version":1,"allowFrom":["2"]}' };
    expect(await checksOf({ config: { channels: { telegram: { allowFrom: [1] } } }, files })).toHaveLength(1);
    expect(await checksOf({ config: { channels: { telegram: allow(1) } }, files })).toEqual([]);
  });

  it('flags one id on two channels under per-peer', async () => {
    const config = { session: { dmScope: 'per-peer' }, channels: { telegram: allow(7), discord: allow('7') } };
    expect(await checksOf({ config })).toEqual(['session.dm.same_id']);
  });

  it('names the people whom a transcript records', async () => {
    const files = transcript('http-b', transcriptFrom(['http:a', 'webchat:me', 'http:b'], NOON));
    const [finding, ...rest] = await findingsOf({ rows: { [MAIN]: directRow('http:b', NOON) }, files });
    expect([finding.checkId, finding.evidence, rest]).toEqual(['session.dm.shared_context', ['http:a', 'http:b'], []]);
  });

  describe('with isolation on', () => {
    async function mainWrittenBy(senders, configAtMs) {
      const { files, backend } = await openHome({
        config: { session: isolated },
        rows: { [MAIN]: directRow('telegram:1', NOON - MINUTE_MS) },
        files: transcript('telegram-1', transcriptFrom(senders, NOON - MINUTE_MS)),
      });
      utimesSync(join(files.dir, 'openclaw.json'), configAtMs / 1000, configAtMs / 1000);
      return backend;
    }

    it('flags new direct messages in the main session, until it is reset', async () => {
      const backend = await mainWrittenBy(['telegram:1'], NOON - HOUR_MS);
      expect(await auditOf(backend)).toMatchObject([
        { severity: 'warn', text: expect.stringContaining('The config says isolated; the data says shared') },
      ]);
      await backend.call('sessions.reset', { key: MAIN });
      expect(await auditOf(backend)).toEqual([]);
    });

    it('cannot tell where someone else changed the config afterwards', async () => {
      expect(await auditOf(await mainWrittenBy(['telegram:1'], NOON))).toMatchObject([
        { severity: 'info', text: expect.stringContaining('cannot tell') },
      ]);
    });

    it("does not take the window's own chat for a direct message", async () => {
      expect(await auditOf(await mainWrittenBy(['webchat:me'], NOON - HOUR_MS))).toEqual([]);
    });
  });
});

it('closes an open DM policy, keeping those who are listed and showing no token', async () => {
  const telegram = { botToken: '1:hush', dmPolicy: 'open', allowFrom: ['*', 5] };
  const { files, backend } = await openHome({ config: { session: isolated, channels: { telegram } } });
  const [{ id, checkId, severity }] = await auditOf(backend);
  expect([checkId, severity]).toEqual(['channels.telegram.dm.open', 'critical']);
  expect(JSON.stringify(await backend.call('health.previewRepair', { id }))).not.toContain('hush');
  expect(await fixAll(backend)).toEqual([]);
  expect(JSON.parse(readFileSync(join(files.dir, 'openclaw.json'), 'utf8')).channels.telegram).toEqual({
    ...telegram,
    ...allow(5),
  });
});

it.each([
  ['identity_links.duplicate', { identityLinks: { a: ['telegram:1'], b: ['Telegram:1', 'telegram:2'] } }],
  ['identity_links.no_channel', { identityLinks: { a: ['1'] } }],
  ['identity_links.no_channel', { identityLinks: { a: ['nobody'] } }],
  ['identity_links.never_matches', { identityLinks: { a: ['telegram: 1', 'telgram:2'] } }],
  ['identity_links.not_shared', { ...isolated, identityLinks: { a: ['telegram:1', 'discord:2'] } }],
  ['reset_by_channel.case', { resetByChannel: { Discord: { mode: 'idle', idleMinutes: 5 } } }],
  ['reset_by_channel.unknown', { resetByChannel: { discrod: {} } }],
])('flags %s, and its fix mends it', async (check, session) => {
  const { backend } = await openHome({
    config: { session },
    rows: { [MAIN]: directRow('telegram:1', NOON - 2 * DAY_MS) },
  });
  expect(await auditOf(backend)).toMatchObject([{ checkId: `session.${check}` }]);
  expect(await fixAll(backend)).toEqual([]);
});

describe('reply routes', () => {
  const topic = 'agent:main:telegram:group:-100:topic:4';
  const rows = {
    [MAIN]: directRow('telegram:1', NOON - 2 * DAY_MS, { sessionId: 'main' }),
    'agent:main:telegram:direct:1': directRow('telegram:1', NOON),
    [topic]: { sessionId: 'topic', updatedAt: NOON, route: { channel: 'webchat' } },
  };

  it('flags a doubled and an astray one, which opening a session leaves alone and the fix mends', async () => {
    const { files, backend } = await openHome({ config: { session: isolated }, rows });
    const before = files.snapshot();
    await backend.call('sessions.detail', { key: topic });
    expect((await auditOf(backend)).map(({ checkId }) => checkId)).toEqual([
      'session.route.doubled',
      'session.route.astray',
    ]);
    expect(files.snapshot()).toEqual(before);

    expect(await fixAll(backend)).toEqual([]);
    expect(files.rows()[topic]).toMatchObject({
      lastTo: 'telegram:-100:topic:4',
      route: { thread: { id: 4 } },
      updatedAt: NOON,
    });
    expect(Object.keys(files.rows()[MAIN]).filter((field) => /route|delivery|last(To|Channel)/.test(field))).toEqual(
      [],
    );
  });

  it("flags a person's session that replies to somebody else, and not one that is docked", async () => {
    const stray = { ...directRow('telegram:2', NOON), origin: directRow('telegram:1', NOON).origin };
    const key = 'agent:main:telegram:direct:1';
    expect(await checksOf({ config: { session: isolated }, rows: { [key]: stray } })).toEqual(['session.route.astray']);

    const session = { dmScope: 'per-peer', identityLinks: { a: ['telegram:1', 'discord:2'] } };
    const { backend } = await openHome({
      config: { session },
      rows: { 'agent:main:direct:a': directRow('telegram:1', NOON) },
    });
    await backend.call('sessions.dock', { key: 'agent:main:direct:a', channel: 'discord' });
    expect(await auditOf(backend)).toEqual([]);
  });
});

it('flags a context near its limit, unless the session has expired', async () => {
  const full = { totalTokens: 900, contextTokens: 1000 };
  const rows = {
    'agent:main:telegram:direct:1': directRow('telegram:1', NOON, full),
    'agent:main:telegram:direct:2': directRow('telegram:2', NOON - DAY_MS, full),
  };
  const [{ checkId, evidence }] = await findingsOf({ config: { session: isolated }, rows });
  expect([checkId, evidence.map((line) => say(line))]).toEqual([
    'session.context.near_limit',
    ['Chat with 1 (agent:main:telegram:direct:1): 90% of 1,000 tokens'],
  ]);
});

it('says how many sessions are protected when the cap cannot be met', async () => {
  const threads = Array.from({ length: 1520 }, (_, n) => [
    `agent:main:slack:channel:c:thread:${n}`,
    { sessionId: `t${n}`, updatedAt: 1 },
  ]);
  const { backend } = await openHome({ config: {}, rows: Object.fromEntries(threads) });
  expect(await auditOf(backend)).toMatchObject([{ text: expect.stringContaining('1,520 sessions are protected') }]);
  expect(await fixAll(backend)).toEqual([]);
});

describe('files', () => {
  const rows = { 'agent:main:cron:a': { sessionId: 'a', updatedAt: NOON } };

  it.runIf(isPosix)("reports modes under OpenClaw's ids, and tightens them", async () => {
    const { files, backend } = await openHome({ config: {}, rows });
    chmodSync(files.dir, 0o755);
    chmodSync(join(files.dir, 'openclaw.json'), 0o644);
    chmodSync(files.storePath(), 0o640);
    expect((await auditOf(backend)).map(({ checkId, severity }) => `${severity} ${checkId}`)).toEqual([
      'critical fs.config.perms_world_readable',
      'warn fs.state_dir.perms_readable',
      'warn fs.sessions_store.perms_readable',
    ]);
    expect(await fixAll(backend)).toEqual([]);
    expect(modeOf(files.dir)).toBe(0o700);
  });

  it('removes only the stale locks that the preview named', async () => {
    const { files, backend } = await openHome({ rows });
    const lock = (name, pid) => files.writeTranscript(`${name}.jsonl.lock`, JSON.stringify({ pid }));
    const deadPid = spawnSync(process.execPath, ['-v']).pid;
    const locks = [lock('a', deadPid), lock('b', process.pid)];
    const [{ id }] = await auditOf(backend);
    const preview = await backend.call('health.previewRepair', { id });
    locks.push(lock('c', deadPid));
    await expect(backend.call('health.repair', { id, ...preview })).rejects.toMatchObject({ code: 'plan-stale' });
    expect(await fixAll(backend)).toEqual([]);
    expect(locks.map((path) => existsSync(path))).toEqual([false, true, false]);
  });

  it('counts the damage in a transcript, and flags a huge one', async () => {
    const good = transcriptText('a', NOON, ['one', 'two']);
    const { files, backend } = await openHome({
      rows,
      files: transcript('a', `${good.slice(5)}{"type":\n${good}\0\0\0`),
    });
    expect(await auditOf(backend)).toMatchObject([
      { checkId: 'fs.transcript.damaged', text: expect.stringContaining('3 damaged lines') },
    ]);
    truncateSync(files.writeTranscript('a.jsonl', good), 101 * 1024 * 1024);
    expect(await auditOf(backend)).toMatchObject([{ checkId: 'fs.transcript.oversized' }]);
  });

  it('reports a broken config and an unreadable store, and judges nothing by default rules', async () => {
    const findings = await findingsOf({
      config: { session: { dmScope: 'each' }, channels: { telegram: allow(1, 2) } },
      files: { 'agents/main/sessions/sessions.json': '{"agent:main:main": {' },
    });
    expect(findings).toMatchObject([
      { checkId: 'config.invalid', text: expect.stringContaining('session.dmScope') },
      { checkId: 'fs.sessions_store.unreadable', severity: 'critical' },
    ]);
  });
});
