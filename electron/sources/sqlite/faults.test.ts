import { closeSync, copyFileSync, openSync, renameSync, writeSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { say } from '../../../shared/words';
import { RECORDED_TOKEN } from '../../attach/testing/recording';
import { ReplayGateway } from '../../attach/testing/replay-gateway';
import { linkFolder } from '../../testing/system';
import { ILSE, LIVED_IN_CONFIG, RAVI, WEN } from './testing/lived-in';
import { databaseIn, openEmpty, openLivedIn } from './testing/open';
import { eventually, follow, keysOf, readEverything } from './testing/watching';

/** Overwrites the first page of a table, which nothing notices until that table is read. */
async function damageTable(database, name) {
  const [{ rootpage }] = await database.run(['SELECT rootpage FROM sqlite_master WHERE name = ?', name]);
  await database.stop();
  const file = openSync(database.file, 'r+');
  writeSync(file, Buffer.alloc(4096, 0xff), 0, 4096, (rootpage - 1) * 4096);
  closeSync(file);
}

const FAULTS = [
  [
    'a column is missing',
    (database) => database.run(['ALTER TABLE session_nodes RENAME entry_json TO entry']),
    /lacks session_nodes\.entry_json/,
  ],
  ['a table is missing', (database) => database.run(['DROP TABLE session_windows']), /lacks session_windows\./],
  [
    'its rows are damaged',
    (database) => damageTable(database, 'session_nodes'),
    /is damaged \(technical detail: database disk image is malformed\)/,
  ],
] as const;

describe('with no gateway', () => {
  it.each(FAULTS)('says why, and never "no sessions", where %s', async (_, spoil, why) => {
    const { backend, database } = await openLivedIn();
    await spoil(database);
    await expect(backend.call('sessions.listing', {})).rejects.toThrow('openclaw gateway run');
    const state = await backend.call('home.state', {});
    expect([state.sessionsKnown, say(state.modeReason)]).toEqual([false, expect.stringMatching(why)]);
    expect(say(state.modeReason)).toContain('openclaw gateway run');
    for (const [name, input] of [
      ['sessions.listing', {}],
      ['archive.list', {}],
      ['search.run', { text: 'a' }],
      ['sessions.detail', { key: ILSE }],
    ])
      await expect(backend.call(name, input)).rejects.toThrow(why);
    expect((await backend.call('health.audit', {})).findings.map(({ checkId }) => checkId)).toContain(
      'fs.database.unreadable',
    );
  });

  it('does not take a database that cannot be reached for one that never was', async () => {
    const { backend, files } = await openLivedIn();
    linkFolder(`${files.dir}/agents/work`, `${files.dir}/agents/work`);
    files.writeConfig({ ...LIVED_IN_CONFIG, agents: { entries: { main: {}, work: {} } } });
    const problems = async () => (await backend.call('home.state', {})).stores.map(({ problem }) => problem?.code);
    expect(await problems()).toEqual([undefined, 'database.unreadable']);
  });

  it("shows one agent's sessions while another's database is damaged, or has gone", async () => {
    const { backend, files } = await openLivedIn();
    files.writeConfig({ ...LIVED_IN_CONFIG, agents: { entries: { main: {}, work: {}, unused: {} } } });
    const work = await databaseIn(files, 'work');
    await work.session('agent:work:main', { sessionId: 'work' }, []);
    await damageTable(work, 'session_nodes');
    const problems = async () => (await backend.call('home.state', {})).stores.map(({ problem }) => problem?.code);
    expect(await problems()).toEqual([undefined, 'database.damaged', undefined]);
    expect(await backend.call('sessions.listing', { allAgents: true })).toMatchObject({
      count: 5,
      problems: [{ code: 'store-unreadable' }],
    });
    const address = { channel: 'telegram', chatType: 'direct', peerId: '7' } as const;
    const bindings = [{ agentId: 'work', match: { channel: 'telegram' } }];
    files.writeConfig({ ...LIVED_IN_CONFIG, agents: { entries: { main: {}, work: {}, unused: {} } }, bindings });
    expect((await backend.call('sessions.route', address)).sessionUnknown?.code).toBe('database.damaged');
    await expect(backend.call('archive.list', { agentId: 'work' })).rejects.toThrow('is damaged');
    renameSync(work.file, `${work.file}.moved`);
    expect(await problems()).toEqual([undefined, 'database.away', undefined]);
  });

  it.each(['session_nodes', 'transcript_events'])(
    'forgets damage to %s once a backup is copied over it',
    async (table) => {
      const [{ backend, database }, backup] = [await openLivedIn(), await openLivedIn()];
      await Promise.all([damageTable(database, table), backup.database.stop()]);
      const complains = async () => {
        await backend.call('archive.list', {}).catch(() => {});
        const { limitedBy, sessionsKnown } = await backend.call('home.state', {});
        return limitedBy !== undefined || !sessionsKnown;
      };
      expect(await complains()).toBe(true);
      copyFileSync(backup.database.file, database.file);
      expect(await complains()).toBe(false);
    },
  );

  it('does not send the operator to start OpenClaw for what that would not allow either', async () => {
    const { backend } = await openLivedIn();
    const { refusals } = await backend.call('home.state', {});
    const calls = {
      'sessions.dock': { key: ILSE, channel: 'discord' },
      'archive.previewRecovery': { agentId: 'main' },
    };
    expect(say(refusals['archive.restore'])).toContain('Start it');
    for (const [name, input] of Object.entries(calls)) {
      expect(say(refusals[name])).not.toContain('Start it');
      await expect(backend.call(name, input)).rejects.toMatchObject({ code: 'read-only', reason: refusals[name] });
    }
  });

  it('names a row that cannot be read, and shows the others', async () => {
    const { backend, database } = await openLivedIn();
    await database.run([`UPDATE session_nodes SET entry_json = '{"sessionId' WHERE session_key = ?`, WEN]);
    expect(await keysOf(backend)).toHaveLength(4);
    expect(say((await backend.call('home.state', {})).limitedBy)).toContain(`left out: ${WEN}.`);
    await expect(backend.call('sessions.detail', { key: WEN })).rejects.toThrow(`left out: ${WEN}.`);
  });

  it('does not take a store that is yet to be imported, or one in a place of its own, for no sessions', async () => {
    const { backend, files } = await openEmpty({ rows: { [ILSE]: { sessionId: 'ilse' } } });
    await expect(backend.call('sessions.listing', {})).rejects.toThrow('openclaw doctor --fix');
    files.writeConfig({ session: { store: `${files.dir}/all.json` } });
    await expect(backend.call('sessions.listing', {})).rejects.toThrow('cannot tell which database');
  });
});

describe('beside a gateway', () => {
  async function besideGateway(spoil = async (_) => {}) {
    const opened = await openLivedIn();
    await spoil(opened.database);
    const gateway = await new ReplayGateway('sqlite', opened.files.dir).start();
    onTestFinished(() => gateway.stop());
    opened.files.writeConfig({ ...LIVED_IN_CONFIG, gateway: { port: gateway.port, auth: { token: RECORDED_TOKEN } } });
    return { ...opened, gateway };
  }
  const readsOf = ({ requests }) =>
    requests.filter(({ method }) => /sessions\.(list|search)|chat\.history/.test(method));

  it('reads the database and not the socket, and goes on when the gateway stops', async () => {
    const { backend, gateway } = await besideGateway();
    const seen = follow(backend);
    const state = await backend.call('home.state', {});
    expect([state.mode, state.limitedBy, state.refusals['archive.list']]).toEqual(['attached', undefined, undefined]);
    expect(await readEverything(backend)).toEqual([5, 4, 1, 5]);
    expect(readsOf(gateway)).toEqual([]);
    await gateway.stop();
    await eventually(() =>
      expect(seen.state).toMatchObject({ sessionsKnown: true, modeReason: { code: 'home.sqliteStopped' } }),
    );
    expect(await readEverything(backend)).toEqual([5, 4, 1, 5]);
  });

  it('believes a row that says it is running only if the gateway has that turn', async () => {
    const { backend, gateway } = await besideGateway(async (database) => {
      for (const key of [ILSE, RAVI]) await database.write(key, { sessionId: key, updatedAt: 1, status: 'running' });
    });
    gateway.intercept = ({ method, params: { search: key } }) =>
      method === 'sessions.list'
        ? { ok: true, payload: { sessions: [{ key, status: 'running', hasActiveRun: key === RAVI }] } }
        : undefined;
    expect((await backend.call('sessions.list', {})).flatMap(({ key, busy }) => (busy ? key : []))).toEqual([RAVI]);
  });

  it.each(FAULTS)('says so, and uses the socket, where %s', async (_, spoil, why) => {
    const { backend } = await besideGateway(spoil);
    const state = await backend.call('home.state', {});
    expect([state.mode, state.sessionsKnown, say(state.limitedBy)]).toEqual([
      'attached',
      true,
      expect.stringMatching(why),
    ]);
    expect(await keysOf(backend)).toContain('agent:main:telegram:direct:11');
    await expect(backend.call('archive.list', {})).rejects.toThrow(why);
  });

  it('turns to the socket when it comes upon damage, and back when the file is replaced', async () => {
    const sound = await openLivedIn();
    await sound.database.stop();
    const { backend, database } = await besideGateway((each) => damageTable(each, 'transcript_events'));
    const seen = follow(backend);
    expect(await keysOf(backend)).toContain(ILSE);
    expect((await backend.call('search.run', { text: 'ferry' })).problems).toMatchObject([
      { code: 'database.damaged' },
    ]);
    await eventually(() => expect(seen.state?.limitedBy?.code).toBe('database.socketInstead'));
    expect(await keysOf(backend)).not.toContain(ILSE);
    renameSync(sound.database.file, database.file);
    await eventually(() => expect(seen.state.limitedBy).toBeUndefined());
    expect(await keysOf(backend)).toContain(ILSE);
  });
});
