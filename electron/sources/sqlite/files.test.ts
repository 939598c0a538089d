import {
  closeSync,
  cpSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { HOUR_MS } from '../../../shared/time/units';
import { say } from '../../../shared/words';
import { RECORDED_TOKEN } from '../../attach/testing/recording';
import { ReplayGateway } from '../../attach/testing/replay-gateway';
import { backendOn, tempHome } from '../../testing/open-home';
import { reset, turn } from './testing/events';
import { chatRow, ILSE, LIVED_IN_CONFIG, liveIn, RAVI, WEN } from './testing/lived-in';
import { databaseIn, linesOf, openEmpty, openLivedIn, RESET_AT } from './testing/open';

const eventually = (check) => vi.waitFor(check, { timeout: 45_000 });
const keysOf = async (backend) => (await backend.call('sessions.list', {})).map(({ key }) => key);

async function readEverything(backend) {
  await Promise.all(['rules.read', 'health.audit'].map((name) => backend.call(name, {})));
  await backend.call('cleanup.preview', { allAgents: true, detailed: true });
  await backend.call('sessions.detail', { key: ILSE });
  const { conversations } = await backend.call('archive.list', {});
  const { hits } = await backend.call('search.run', { text: 'marzipan' });
  return [
    (await keysOf(backend)).length,
    conversations.length,
    hits.length,
    (await linesOf(backend, { key: ILSE })).length,
  ];
}

/** Overwrites the first page of a table, which nothing notices until that table is read. */
async function damageTable(database, name) {
  const [{ rootpage }] = await database.run(['SELECT rootpage FROM sqlite_master WHERE name = ?', name]);
  await database.stop();
  const file = openSync(database.file, 'r+');
  writeSync(file, Buffer.alloc(4096, 0xff), 0, 4096, (rootpage - 1) * 4096);
  closeSync(file);
}

function follow(backend) {
  const seen = { state: undefined, views: new Map(), reloads: 0 };
  backend.subscribe(({ name, payload }) => {
    if (name === 'home.changed') seen.state = payload;
    if (name === 'home.reloaded') seen.reloads++;
    if (name !== 'sessions.changed') return;
    for (const view of payload.changed) seen.views.set(view.key, view);
    for (const handle of payload.removed) seen.views.set(handle, 'removed');
  });
  return seen;
}

describe('reading sees everything, and changes and creates no file', () => {
  it.each([
    ['while its writer runs', async () => {}],
    ['after a clean stop', (database) => database.stop()],
    ['after a kill', (database) => database.stop('killed')],
    [
      'with a log that has lost its index',
      (database) => database.stop('killed').then(() => rmSync(`${database.file}-shm`)),
    ],
    [
      'with an empty log and no index',
      (database) => database.stop().then(() => writeFileSync(`${database.file}-wal`, '')),
    ],
  ])('%s', async (_, leave) => {
    const { backend, database, files } = await openLivedIn();
    await leave(database);
    const temp = tempHome();
    vi.stubEnv('TMPDIR', temp.dir);
    onTestFinished(() => void vi.unstubAllEnvs());
    const times = () =>
      readdirSync(dirname(database.file)).map((name) => statSync(`${dirname(database.file)}/${name}`).mtimeMs);
    const before = [files.snapshot(), times()];
    expect(await readEverything(backend)).toEqual([5, 4, 1, 5]);
    await expect(backend.call('sessions.reset', { key: ILSE })).rejects.toThrow('openclaw gateway run');
    await backend.close();
    expect([files.snapshot(), times()]).toEqual(before);
    expect(temp.snapshot()).toEqual({});
  });

  it('in a folder whose name a URI would misread', async () => {
    const { database, files } = await openLivedIn();
    await database.stop();
    const stateDir = `${tempHome().dir}/家 50% ?#`;
    cpSync(files.dir, stateDir, { recursive: true });
    expect(await readEverything(await backendOn(files, { stateDir }))).toEqual([5, 4, 1, 5]);
  });
});

it("keeps no read open, so the writer's checkpoint empties its log", async () => {
  const { backend, database } = await openLivedIn();
  await readEverything(backend);
  await backend.call('search.run', { text: 'Noted', limit: 1 });
  await database.write(WEN, chatRow('33', '温', 'wen-2', RESET_AT), turn(RESET_AT, 'more'));
  expect(await database.run(['PRAGMA wal_checkpoint(TRUNCATE)'])).toEqual([{ busy: 0, log: 0, checkpointed: 0 }]);
});

it('follows rows as they change, across a stop and a start of the writer', async () => {
  const { backend, database, files } = await openLivedIn();
  await keysOf(backend);
  const seen = follow(backend);
  await database.write(ILSE, chatRow('31', 'Ilse', 'ilse', RESET_AT + HOUR_MS), [reset(RESET_AT + HOUR_MS, 'new')]);
  await eventually(() => expect(seen.views.get(ILSE)?.times.startedAt).toBe(RESET_AT + HOUR_MS));
  await database.stop();
  await (await databaseIn(files)).run(['DELETE FROM session_nodes WHERE session_key = ?', RAVI]);
  await eventually(() => expect(seen.views.get(`main/${RAVI}`)).toBe('removed'));
  expect([...seen.views.keys()]).toEqual([ILSE, `main/${RAVI}`]);
});

it('follows an upgrade that is made while the home is open', async () => {
  const files = tempHome({ config: LIVED_IN_CONFIG, rows: { [ILSE]: { sessionId: 'ilse', updatedAt: 1 } } });
  const backend = await backendOn(files);
  expect(await keysOf(backend)).toEqual([ILSE]);
  const seen = follow(backend);
  await liveIn(await databaseIn(files), RESET_AT);
  rmSync(files.storePath());
  await eventually(() => expect([seen.reloads, seen.state?.stores[0].sessions]).toEqual([1, 5]));
  expect(await keysOf(backend)).toHaveLength(5);
});

it('does not take a row that a killed gateway left as running for a turn in flight', async () => {
  const { backend, database } = await openEmpty();
  await database.session(ILSE, { sessionId: 'ilse', updatedAt: 1, status: 'running' }, []);
  expect(await backend.call('sessions.list', {})).toMatchObject([{ busy: false }]);
});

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
    /is damaged \(database disk image is malformed\)/,
  ],
] as const;

describe('with no gateway', () => {
  it.each(FAULTS)('says why, and never "no sessions", where %s', async (_, spoil, why) => {
    const { backend, database } = await openLivedIn();
    await spoil(database);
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
    renameSync(work.file, `${work.file}.moved`);
    expect(await problems()).toEqual([undefined, 'database.away', undefined]);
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
