import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { HOUR_MS } from '../../shared/time/units';
import { NOON, openHome, tempHome } from '../testing/open-home';
import { isPosix, modeOf } from '../testing/system';
import { transcriptText } from '../testing/temp-home';

const KEY = 'agent:main:direct:ines';
const LINKS = { ines: ['telegram:48100', 'discord:720001'], kofi: ['telegram:48200', 'discord:720002'] };
const STAMP = '2026-06-10T12-00-00.000Z';
const transcript = transcriptText('s1', NOON - HOUR_MS, ['Hello', 'Hi']);
const route = { channel: 'telegram', accountId: 'default', target: { to: 'telegram:48100' } };

function open(row = {}, otherRows = {}) {
  return openHome({
    config: {
      session: { dmScope: 'per-peer', identityLinks: LINKS },
      agents: { defaults: { model: 'p/big', models: { 'p/big': {}, 'p/small': { alias: 'mini' } } } },
    },
    rows: { [KEY]: { sessionId: 's1', updatedAt: NOON - 1000, route, ...row }, ...otherRows },
    files: { 'agents/main/sessions/s1.jsonl': transcript },
  });
}

describe('reset', () => {
  it('archives the transcript byte for byte, records why, and keeps the route and every other row', async () => {
    const other = { 'agent:main:odd': { sessionId: '../unsafe', futureField: [1] }, 'agent:main:null': null };
    const { backend, files } = await open({}, other);
    const outcome = await backend.call('sessions.reset', { key: 'direct:ines', model: 'mini' });

    expect(outcome).toMatchObject({
      sessionKey: KEY,
      previousSessionId: 's1',
      archive: `s1.jsonl.reset.${STAMP}`,
      model: 'p/small',
    });
    expect(files.rows()).toMatchObject({
      ...other,
      [KEY]: { sessionId: outcome.sessionId, route, modelOverride: 'small' },
    });
    expect(files.snapshot()[`agents/main/sessions/${outcome.archive}`]).toBe(transcript);
    expect(JSON.parse(files.snapshot()['tidewatch/endings.jsonl'])).toMatchObject({
      version: 1,
      key: KEY,
      cause: 'manual',
    });
    if (isPosix) expect(modeOf(files.storePath())).toBe(0o600);

    await backend.call('sessions.reset', { key: KEY, model: 'p/big' });
    expect(files.rows()[KEY]).not.toHaveProperty('modelOverride');
  });

  it("acts on a copy's own files, and never on the original that its rows name", async () => {
    const original = tempHome();
    const sessionFile = original.writeTranscript('s1.jsonl', transcript);
    const { backend, files } = await open({ sessionFile });
    await backend.call('sessions.reset', { key: KEY });
    expect([original.fileNames(), files.fileNames()]).toEqual([
      ['s1.jsonl'],
      [`s1.jsonl.reset.${STAMP}`, 'sessions.json'],
    ]);
  });

  it.each([
    [{ model: 'huge' }, 'The config allows: p/big, mini'],
    [{ expectedSessionId: 'earlier' }, 'moved on'],
    [{ key: 'direct:nobody' }, 'no session "agent:main:direct:nobody"'],
  ])('refuses %o and changes nothing', async (input, message) => {
    const { backend, files } = await open();
    await expect(backend.call('sessions.reset', { key: KEY, ...input })).rejects.toThrow(message);
    expect([files.rows()[KEY].sessionId, files.fileNames()]).toEqual(['s1', ['s1.jsonl', 'sessions.json']]);
  });

  it.each([JSON.stringify({ pid: process.pid }), 'junk'])(
    'refuses while a transcript lock holds %s',
    async (content) => {
      const { backend, files } = await open();
      const lock = files.writeTranscript('s1.jsonl.lock', content);
      await expect(backend.call('sessions.reset', { key: KEY })).rejects.toMatchObject({ code: 'locked' });
      expect([existsSync(lock), files.rows()[KEY].sessionId]).toEqual([true, 's1']);
    },
  );

  it("takes a dead owner's transcript lock, and junk once it is old", async () => {
    for (const content of [JSON.stringify({ pid: spawnSync(process.execPath, ['-e', '']).pid }), 'junk']) {
      const { backend, files } = await open();
      const lock = files.writeTranscript('s1.jsonl.lock', content);
      if (content === 'junk') utimesSync(lock, 0, 0);
      await backend.call('sessions.reset', { key: KEY });
      expect(existsSync(lock)).toBe(false);
    }
  });
});

describe('dock', () => {
  it('moves all three copies of the route, without extending an old row, until it is docked back', async () => {
    const { backend, files } = await open();
    expect(await backend.call('sessions.dock', { key: KEY, channel: 'Discord' })).toMatchObject({
      sessionId: 's1',
      docked: true,
      warnings: [{ code: 'dock.notConnected' }],
    });
    expect(files.rows()[KEY]).toMatchObject({
      route: { channel: 'discord', target: { to: 'user:720001' } },
      deliveryContext: { channel: 'discord', to: 'user:720001' },
      lastChannel: 'discord',
      lastTo: 'user:720001',
      sessionStartedAt: NOON - HOUR_MS,
      lastInteractionAt: NOON - HOUR_MS,
    });
    await expect(backend.call('sessions.dock', { key: KEY, channel: 'discord' })).rejects.toThrow('already go');
    await expect(backend.call('sessions.dock', { key: KEY, channel: 'slack' })).rejects.toThrow('no slack id');

    expect(await backend.call('sessions.dock', { key: KEY, channel: 'telegram' })).toMatchObject({ docked: false });
    expect(await backend.call('sessions.list', {})).toMatchObject([{ docked: false, route: { to: 'telegram:48100' } }]);
  });

  it('ends with a reset', async () => {
    const { backend, files } = await open();
    await backend.call('sessions.dock', { key: KEY, channel: 'discord' });
    await backend.call('sessions.reset', { key: KEY });
    expect(files.rows()[KEY]).toMatchObject({ route, lastChannel: 'telegram' });
  });

  it('needs a person in a shared session, and refuses groups and unlinked people', async () => {
    const rows = ['main', 'telegram:group:-1', 'direct:99'].map((rest, index) => [
      `agent:main:${rest}`,
      { sessionId: `o${index}` },
    ]);
    const { backend } = await open({}, Object.fromEntries(rows));
    const dock = (key, person) => backend.call('sessions.dock', { key, channel: 'discord', person });
    await expect(dock('main')).rejects.toThrow('Name one of them: ines, kofi');
    expect(await dock('main', 'Kofi')).toMatchObject({ route: { to: 'user:720002' } });
    await expect(dock(KEY, 'kofi')).rejects.toThrow('not linked to this session');
    await expect(dock('telegram:group:-1')).rejects.toThrow('Only direct chats');
    await expect(dock('direct:99')).rejects.toThrow('no linked ids');
  });
});

it('pins and renames without extending a session', async () => {
  const { backend, files } = await open({}, { 'agent:main:main': { sessionId: 'm', label: 'Taken' } });
  await backend.call('sessions.pin', { sessions: [{ key: KEY }], pinned: true });
  await backend.call('sessions.rename', { key: KEY, label: ' 陈岚 ' });
  expect(files.rows()[KEY]).toMatchObject({
    pinnedAt: NOON,
    label: '陈岚',
    updatedAt: NOON,
    lastInteractionAt: NOON - HOUR_MS,
  });
  await expect(backend.call('sessions.rename', { key: KEY, label: 'Taken' })).rejects.toThrow('already called');
});

it('deletes to the archive, all or none, and spares a transcript that another row uses', async () => {
  const { backend, files } = await open(
    {},
    { 'agent:main:main': { sessionId: 'm' }, 'agent:main:alias': { sessionId: 's1' } },
  );
  const remove = (...keys) => backend.call('sessions.delete', { sessions: keys.map((key) => ({ key })) });
  await expect(remove(KEY, 'main')).rejects.toThrow('main session');
  await remove('alias');
  expect(files.fileNames()).toContain('s1.jsonl');
  await remove(KEY);
  expect([Object.keys(files.rows()), files.fileNames()]).toEqual([
    ['agent:main:main'],
    [`s1.jsonl.deleted.${STAMP}`, 'sessions.json'],
  ]);
});

it.each(['', '{"agent:main:main": {"sessi', '[]'])(
  'reports the store %j, leaves it alone, and serves other agents',
  async (text) => {
    const { backend, files } = await open({}, { 'agent:work:main': { sessionId: 'w' } });
    files.writeTranscript('sessions.json', text);
    await expect(backend.call('sessions.listing', {})).rejects.toThrow('Store unreadable');
    await expect(backend.call('chat.send', { key: KEY, text: 'hi' })).rejects.toMatchObject({
      code: 'store-unreadable',
    });
    expect(await backend.call('sessions.listing', { allAgents: true })).toMatchObject({
      count: 1,
      problems: [{ code: 'store-unreadable' }],
    });
    await backend.call('sessions.reset', { key: 'agent:work:main' });
    expect(readFileSync(files.storePath(), 'utf8')).toBe(text);
  },
);

it('follows outside changes, and sends only the rows that changed', async () => {
  const { backend, files } = await open(
    {},
    { 'agent:main:main': { sessionId: 'm' }, 'agent:main:gone': { sessionId: 'g' } },
  );
  const changes = [];
  backend.subscribe(({ name, payload }) => name === 'sessions.changed' && changes.push(payload));
  await backend.call('sessions.list', {});
  const { 'agent:main:gone': _, ...rows } = files.rows();
  files.writeRows({ ...rows, [KEY]: { ...rows[KEY], label: 'Outside' } });
  await expect
    .poll(() => changes, { timeout: 20_000 })
    .toMatchObject([{ changed: [{ name: 'Outside' }], removed: ['main/agent:main:gone'] }]);

  files.writeConfig({ session: { reset: { atHour: 9 } } });
  await expect.poll(() => changes[1]?.changed.map(({ reset }) => reset.atHour), { timeout: 20_000 }).toEqual([9, 9]);
});
