import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { sendJson, serveJson } from '../testing/loopback';
import { backendOn, openHome, tempHome } from '../testing/open-home';
import { LOCK_FOLDER, linkFolder, TEMP_VARIABLES } from '../testing/system';
import type { TempHome } from '../testing/temp-home';
import { Home } from './home';

const rows = { 'agent:main:main': { sessionId: 's1', updatedAt: 1 } };
const deadPid = () => spawnSync(process.execPath, ['-e', '']).pid;
const BEFORE_THIS_PROCESS = new Date('2020-01-01');
const backdate = (path: string) => utimesSync(path, BEFORE_THIS_PROCESS, BEFORE_THIS_PROCESS);
const write = (files, options) => new Home({ stateDir: files.dir, env: {}, ...options }).write(async () => 'written');

let temp: TempHome;
beforeEach(() => {
  temp = tempHome();
  for (const name of TEMP_VARIABLES) vi.stubEnv(name, temp.dir);
  return () => vi.unstubAllEnvs();
});

function lockFor(files, fields) {
  const configPath = join(files.dir, 'openclaw.json');
  const hash = createHash('sha256').update(configPath).digest('hex').slice(0, 8);
  return temp.write(`${LOCK_FOLDER}/gateway.${hash}.lock`, JSON.stringify({ pid: process.pid, configPath, ...fields }));
}

function parkedProcess() {
  const child = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  onTestFinished(() => void child.kill());
  return child;
}

function database(userVersion) {
  const header = Buffer.alloc(100);
  header.writeUInt32BE(userVersion, 60);
  return header;
}

async function gatewayPort() {
  const { url, close } = await serveJson((_request, _body, response) => sendJson(response, 200, { ok: true }));
  onTestFinished(close);
  return Number(new URL(url).port);
}

it('changes nothing by opening and looking', async () => {
  const files = tempHome({ config: {}, rows });
  const before = files.snapshot();
  const backend = await backendOn(files);
  backend.subscribe(() => {});
  await backend.call('sessions.list', {});
  await backend.call('sessions.detail', { key: 'main' });
  await backend.close();
  expect(files.snapshot()).toEqual(before);
});

it("writes nothing while OpenClaw's lock has a live pid, though its port does not answer yet", async () => {
  const files = tempHome({ config: {}, rows });
  const before = files.snapshot();
  const lock = lockFor(files, {});
  await expect(write(files)).rejects.toThrow('OpenClaw is running');
  expect(files.snapshot()).toEqual(before);
  rmSync(lock);
  expect(await write(files)).toBe('written');
});

it('ignores a lock whose owner is gone, or whose pid has been reused', async () => {
  const files = tempHome({ config: {} });
  lockFor(files, { pid: deadPid() });
  expect(await write(files)).toBe('written');
  backdate(lockFor(files, { startTime: 1 }));
  expect(await write(files)).toBe('written');
});

it('tells a reused pid by when its process began, where the lock has no start time', async () => {
  const files = tempHome({ config: {} });
  backdate(lockFor(files, { createdAt: BEFORE_THIS_PROCESS }));
  expect(await write(files)).toBe('written');
  // A file's time may come from another machine's clock.
  backdate(lockFor(files, { createdAt: new Date() }));
  await expect(write(files)).rejects.toThrow('OpenClaw is running');
  backdate(lockFor(files, { createdAt: BEFORE_THIS_PROCESS, port: await gatewayPort() }));
  await expect(write(files)).rejects.toThrow('OpenClaw is running');
});

it('respects such a lock where the system does not say when the process began', async () => {
  const files = tempHome({ config: {} });
  vi.stubEnv('PATH', temp.dir);
  backdate(lockFor(files, { pid: process.ppid }));
  await expect(write(files)).rejects.toThrow('OpenClaw is running');
});

it("tells a gateway on the config's port by its lock or its hello, and otherwise stays read-only", async () => {
  const port = await gatewayPort();
  const [original, copy] = [tempHome(), tempHome({ config: { gateway: { port } } })];
  await expect(write(copy)).rejects.toThrow('may be using this home');
  await expect(write(copy, { askStateDir: async () => copy.dir })).rejects.toThrow('OpenClaw is running');
  expect(await write(copy, { askStateDir: async () => original.dir })).toBe('written');
  lockFor(original, { port });
  expect(await write(copy)).toBe('written');
});

it.each([
  ['agents/main/agent/openclaw-agent.sqlite', 4],
  ['state/openclaw.sqlite', 2],
])('never shows or touches sessions.json when %s is at version %i', async (name, version) => {
  const { backend, files } = await openHome({ rows, files: { [name]: database(version) } });
  const before = files.snapshot();
  const { mode, sessionsKnown, stores } = await backend.call('home.state', {});
  expect([mode, sessionsKnown, stores.filter(({ problem }) => !problem)]).toEqual(['read-only', false, []]);
  await expect(backend.call('sessions.listing', {})).rejects.toThrow('openclaw gateway run');
  await expect(backend.call('chat.send', { key: 'main', text: 'hi' })).rejects.toMatchObject({ code: 'read-only' });
  expect(files.snapshot()).toEqual(before);
});

it('creates no store while a database has a write-ahead log and no version yet', async () => {
  const { backend, files } = await openHome({
    files: { 'state/openclaw.sqlite': database(0), 'state/openclaw.sqlite-wal': 'x' },
  });
  await expect(backend.call('chat.send', { key: 'main', text: 'hi' })).rejects.toThrow('unclear');
  expect(existsSync(files.storePath())).toBe(false);
});

it('writes a store outside the home only once that path is confirmed, which a copy does not inherit', async () => {
  const elsewhere = tempHome({ rows });
  const { backend, files } = await openHome({ config: {} });
  mkdirSync(join(files.dir, 'agents/main'), { recursive: true });
  linkFolder(elsewhere.sessionsDir(), files.sessionsDir());
  await expect(backend.call('sessions.reset', { key: 'main' })).rejects.toThrow('outside this home');

  const [{ unconfirmedPath }] = (await backend.call('home.state', {})).stores;
  await backend.call('home.confirmStore', { path: unconfirmedPath });
  const { sessionId } = await backend.call('sessions.reset', { key: 'main' });
  expect(elsewhere.rows()['agent:main:main'].sessionId).toBe(sessionId);

  const copy = tempHome();
  cpSync(files.dir, copy.dir, { recursive: true });
  await expect((await backendOn(copy)).call('sessions.reset', { key: 'main' })).rejects.toThrow('outside this home');
});

it('respects the owner of the home that a named store lies in', async () => {
  const theirs = tempHome({ config: {}, rows });
  lockFor(theirs, {});
  await expect(write(tempHome(), { storeFile: theirs.storePath() })).rejects.toThrow('OpenClaw is running');
});

it.each([
  ['is free', deadPid],
  ['has been reused', () => parkedProcess().pid],
])("takes a dead owner's lock at once, where its pid %s", async (_, pid) => {
  const files = tempHome();
  await write(files);
  const left = files.write(`tidewatch/locks/${pid()}-0-${statSync(join(files.dir, 'tidewatch/locks')).ino}-aa`, '');
  backdate(left);
  expect([await write(files), existsSync(left)]).toEqual(['written', false]);
});

it('loses no change when two writers share a home', async () => {
  const keys = Array.from({ length: 20 }, (_, index) => `agent:main:direct:${index}`);
  const files = tempHome({ rows: Object.fromEntries(keys.map((key, index) => [key, { sessionId: `s${index}` }])) });
  const writers = [await backendOn(files), await backendOn(files)];
  await Promise.all(keys.map((key, index) => writers[index % 2].call('sessions.rename', { key, label: key })));
  expect(Object.values(files.rows()).map(({ label }) => label)).toEqual(keys);
});
