import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { archiveName } from '../../shared/sessions/file-names';
import { HOUR_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { ANA, HOOK, SCRAP, TOMAS } from '../attach/testing/cast';
import { RECORDED_TOKEN } from '../attach/testing/recording';
import { ReplayGateway } from '../attach/testing/replay-gateway';
import { userDataDir } from '../home/location';
import { backendOn, TestClock, tempHome } from '../testing/open-home';
import { GATEWAY_LOCK, isPosix, modeOf } from '../testing/system';
import { transcriptText } from '../testing/temp-home';
import { openGateway } from './attached';

const eventually = (check) => vi.waitFor(check, { timeout: 45_000 });

async function replay(generation, stateDir?) {
  const gateway = await new ReplayGateway(generation, stateDir).start();
  onTestFinished(() => gateway.stop());
  return gateway;
}

/** The state as the window has it: asked for once, and then followed. */
async function follow(backend) {
  const seen = { state: await backend.call('home.state', {}) };
  backend.subscribe(({ name, payload }) => name === 'home.changed' && Object.assign(seen, { state: payload }));
  return seen;
}

describe('by address', () => {
  async function open(gateway, dataDir = tempHome().dir) {
    const backend = await openGateway({ url: gateway.url, token: RECORDED_TOKEN, dataDir });
    onTestFinished(() => backend.close());
    return backend;
  }

  it('marks what it shows as stale while it reconnects, and then catches up with what it missed', async () => {
    const gateway = await replay('sqlite');
    const backend = await open(gateway);
    const seen = await follow(backend);
    const keys = async () => (await backend.call('sessions.list', {})).map(({ key }) => key);

    await gateway.stop();
    await eventually(() => expect(seen.state.stale?.code).toBe('attach.lost'));
    expect(await keys()).toHaveLength(5);
    await expect(backend.call('sessions.reset', { key: ANA })).rejects.toMatchObject({ code: 'unreachable' });

    gateway.play('a note is added');
    await gateway.start();
    await eventually(() => expect(seen.state.stale).toBeUndefined());
    expect(seen.state.refusals['sessions.reset']).toBeUndefined();
    expect(await keys()).toContain(TOMAS);
    expect(gateway.requests.filter(({ method }) => method === 'sessions.subscribe')).toHaveLength(2);
  });

  it('says that nothing answers, and makes no key for it', async () => {
    const gateway = await replay('json');
    await gateway.stop();
    const { dir } = tempHome();
    await expect(open(gateway, dir)).rejects.toThrow(
      `No gateway answers at ${gateway.url} (nothing is listening there, code ECONNREFUSED).`,
    );
    expect(existsSync(join(dir, 'device-key.pem'))).toBe(false);
  });

  it('offers only what the granted scopes allow', async () => {
    const gateway = await replay('json');
    gateway.scopes = ['operator.write'];
    const backend = await open(gateway);
    const { refusals } = await backend.call('home.state', {});
    expect([refusals['sessions.list'], refusals['sessions.pin']]).toEqual([undefined, undefined]);
    await expect(backend.call('sessions.reset', { key: ANA })).rejects.toThrow('the scope operator.admin');
  });

  it('lists every page, once each', async () => {
    const gateway = await replay('sqlite');
    const rows = Array.from({ length: 1234 }, (_, n) => ({ key: `agent:main:cron:${n}`, updatedAt: 1 }));
    gateway.intercept = ({ method, params: { offset, limit } }) => {
      if (method !== 'sessions.list') return undefined;
      // A row that moves to the top between two pages pushes the others down by one.
      const sessions = rows.slice(Math.max(0, offset - 1), offset + limit);
      return { ok: true, payload: { sessions, nextOffset: offset + limit, hasMore: offset + limit < rows.length } };
    };
    expect(await (await open(gateway)).call('sessions.list', {})).toHaveLength(1234);
  });

  it('counts as cleaned only the rows that the gateway did take, and names the others', async () => {
    const gateway = await replay('json');
    const backend = await open(gateway);
    const { planId } = await backend.call('cleanup.preview', { allAgents: true });
    const changed = { code: 'INVALID_REQUEST', message: 'changed', details: { reason: 'session-changed' } };
    gateway.intercept = ({ method, params: { key } }) => {
      if (method !== 'sessions.delete') return undefined;
      return key === ANA ? { ok: false, error: changed } : { ok: true, payload: { deleted: key !== HOOK } };
    };
    const { tally, failures } = await backend.call('cleanup.apply', { planId });
    expect(tally.rows).toBe(2);
    expect(failures.map(({ values }) => values.key).sort()).toEqual([HOOK, ANA]);
    await expect(backend.call('sessions.delete', { sessions: [{ key: SCRAP }, { key: ANA }] })).rejects.toThrow(
      'Stopped after 1 of 2 sessions',
    );
  });

  it('does not claim to know the outcome of an action during which the gateway went away', async () => {
    const gateway = await replay('json');
    const backend = await open(gateway);
    gateway.intercept = ({ method }) => void (method === 'sessions.reset' && gateway.stop());
    await expect(backend.call('sessions.reset', { key: ANA })).rejects.toThrow('not known whether that took effect');
  });

  it("lists sessions without reset times when it cannot understand the gateway's rules", async () => {
    const gateway = await replay('sqlite');
    const config = { session: { resetOnFullMoon: true } };
    gateway.intercept = ({ method }) => (method === 'config.get' ? { ok: true, payload: { config } } : undefined);
    const backend = await open(gateway);
    expect((await backend.call('sessions.list', {})).map(({ reset }) => reset)).toEqual(Array(5).fill(null));
    await expect(backend.call('cleanup.preview', {})).rejects.toThrow('session.resetOnFullMoon');
  });

  it('leaves a damaged device key alone, and names it', async () => {
    const data = tempHome({ files: { 'device-key.pem': 'not a key' } });
    await expect(open(await replay('json'), data.dir)).rejects.toThrow(/device-key\.pem is damaged/);
    expect(data.snapshot()).toEqual({ 'device-key.pem': 'not a key' });
  });
});

describe('on the open home', () => {
  const startedAt = Date.now() - HOUR_MS;

  async function setUp({ generation = 'json', token = RECORDED_TOKEN, gatewayHome = undefined } = {}) {
    const files = tempHome({
      rows: { [ANA]: { sessionId: 'ana', updatedAt: startedAt, sessionStartedAt: startedAt } },
    });
    files.writeTranscript('ana.jsonl', transcriptText('ana', startedAt, ['Where is the blue kayak?']));
    const gateway = await replay(generation, gatewayHome ?? files.dir);
    files.writeConfig({ gateway: { port: gateway.port, auth: { token } } });
    const { dir: user } = tempHome();
    const env = { HOME: user, APPDATA: user };
    return {
      files,
      gateway,
      keyFile: join(userDataDir(env), 'device-key.pem'),
      open: () => backendOn(files, { env, clock: new TestClock(Date.now()) }),
      lock: () =>
        files.write(GATEWAY_LOCK, JSON.stringify({ pid: process.pid, port: gateway.port, stateDir: files.dir })),
    };
  }

  it('reads the files, acts through the socket, and writes nothing in the home', async () => {
    const { files, gateway, keyFile, open, lock } = await setUp();
    lock();
    const before = files.snapshot();
    const backend = await open();
    expect(await backend.call('home.state', {})).toMatchObject({ mode: 'attached', zoneOffsetMs: 8 * HOUR_MS });

    const [view] = await backend.call('sessions.list', {});
    expect(view.times).toMatchObject({ startedAt, estimated: false });
    // 04:00 in the gateway's zone.
    expect(new Date(view.reset.dueAt).getUTCHours()).toBe(20);
    expect((await backend.call('search.run', { text: 'kayak' })).hits).toHaveLength(1);

    await backend.call('sessions.rename', { key: ANA, label: 'Ana' });
    expect(gateway.requests.at(-1)).toMatchObject({ method: 'sessions.patch', params: { key: ANA, label: 'Ana' } });
    await expect(backend.call('archive.restore', { key: ANA, sessionId: 'old' })).rejects.toThrow(
      '2026.7 has no call that restores',
    );
    await expect(backend.call('serve.set', { on: true, port: 0 })).rejects.toMatchObject({ code: 'read-only' });
    await backend.close();
    expect(files.snapshot()).toEqual(before);
    if (isPosix) expect(modeOf(keyFile)).toBe(0o600);
  });

  it('remembers outside the home that it was we who had 2026.7 reset a chat', async () => {
    const { files, gateway, open, lock } = await setUp();
    const lockFile = lock();
    gateway.intercept = ({ method }) => {
      if (method === 'sessions.describe') return { ok: true, payload: { session: { key: ANA, sessionId: 'ana' } } };
      return method === 'sessions.reset' ? { ok: true, payload: { entry: { sessionId: 'next' } } } : undefined;
    };
    await (await open()).call('sessions.reset', { key: ANA });
    const transcript = join(files.dir, 'agents/main/sessions/ana.jsonl');
    renameSync(transcript, archiveName(transcript, 'reset', Date.now()));
    await gateway.stop();
    rmSync(lockFile);
    expect((await (await open()).call('archive.list', {})).conversations).toMatchObject([
      { cause: 'manual', ended: { inferred: false } },
    ]);
  });

  it('changes mode as OpenClaw starts and stops', async () => {
    const { files, gateway, open, lock } = await setUp();
    await gateway.stop();
    const backend = await open();
    const seen = await follow(backend);
    expect(seen.state.mode).toBe('embedded');

    // The lock comes well before the port.
    const lockFile = lock();
    await expect(backend.call('sessions.rename', { key: ANA, label: 'Ana' })).rejects.toThrow('No gateway answers');
    await eventually(() => expect(seen.state.mode).toBe('read-only'));
    await gateway.start();
    await eventually(() => expect(seen.state.mode).toBe('attached'));
    expect(files.rows()[ANA].label).toBeUndefined();

    await gateway.stop();
    rmSync(lockFile);
    await eventually(() => expect(seen.state).toMatchObject({ mode: 'embedded', zoneOffsetMs: 0 }));
    await backend.call('sessions.rename', { key: ANA, label: 'Ana' });
    expect(files.rows()[ANA].label).toBe('Ana');
  });

  it.each([
    ['attaches to a gateway whose lock is hidden, if its hello names this home', {}, 'attached'],
    ['treats a copy as its own, though the original answers on its port', { gatewayHome: '/elsewhere' }, 'embedded'],
    ['stays read-only if the gateway on its port will not say whose it is', { token: 'outdated' }, 'read-only'],
  ])('%s', async (_, options, mode) => {
    const backend = await (await setUp(options)).open();
    expect((await backend.call('home.state', {})).mode).toBe(mode);
  });

  it('is read-only with a wrong secret, says so, and attaches once the config is mended', async () => {
    const { files, gateway, open, lock } = await setUp({ token: 'outdated' });
    lock();
    const backend = await open();
    const seen = await follow(backend);
    await eventually(() => expect(say(seen.state.modeReason)).toMatch(/OpenClaw is running .* did not accept/));
    expect(await backend.call('sessions.list', {})).toHaveLength(1);
    files.writeConfig({ gateway: { port: gateway.port, auth: { token: RECORDED_TOKEN } } });
    await eventually(() => expect(seen.state.mode).toBe('attached'));
  });

  it("does not act through another home's gateway that has taken the port", async () => {
    const { gateway, open, lock } = await setUp({ gatewayHome: '/elsewhere' });
    lock();
    await expect((await open()).call('sessions.rename', { key: ANA, label: 'Ana' })).rejects.toThrow('another home');
    expect(gateway.requests).toEqual([]);
  });

  it('believes a newer gateway over a sessions.json that it has left behind', async () => {
    const { files, open, lock } = await setUp({ generation: 'sqlite' });
    lock();
    const backend = await open();
    expect(await backend.call('home.state', {})).toMatchObject({ location: files.dir, generation: 'sqlite' });
    expect(await backend.call('sessions.list', {})).toHaveLength(5);
  });
});
