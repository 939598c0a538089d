import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DAY_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { backendOn, NOON, openHome, tempHome } from '../testing/open-home';
import { isPosix } from '../testing/system';
import { transcriptText } from '../testing/temp-home';

const KEY = 'agent:main:telegram:direct:5';
const rows = { [KEY]: { sessionId: 'a', updatedAt: NOON - 90 * DAY_MS } };
const transcript = { 'agents/main/sessions/a.jsonl': transcriptText('a', NOON, ['water the ferns']) };
const naming = (store: string) => ({ session: { store, maintenance: { mode: 'enforce' } } });

/** Windows finds a path that starts with `/` on the current drive. */
const asShown = (path: string) => (path.startsWith('/') ? resolve(path) : path);

const WINDOWS_PATHS = [
  'C:\\Users\\noor\\.openclaw\\agents\\main\\sessions\\sessions.json',
  'D:/no-such-folder/sessions.json',
  '\\\\nas\\share\\sessions.json',
  '~\\.openclaw\\agents\\main\\sessions\\sessions.json',
];

describe.each([
  '/no-such-container/node/.openclaw/agents/{agentId}/sessions/sessions.json',
  '/no-such-container/data/sessions.json',
  ...(isPosix ? WINDOWS_PATHS : []),
])('session.store is %s', (store) => {
  it("shows the home's own store with a note, and writes nothing", async () => {
    const { files, backend } = await openHome({ config: naming(store), rows, files: transcript });
    const before = files.snapshot();
    const note = { code: 'store.standIn', values: { file: store } };
    expect(await backend.call('home.state', {})).toMatchObject({
      mode: 'read-only',
      modeReason: note,
      stores: [{ path: files.storePath(), sessions: 1, problem: null, unconfirmedPath: null }],
    });
    expect(await backend.call('sessions.listing', {})).toMatchObject({
      sessions: [{ key: KEY }],
      problems: [{ code: 'read-only', reason: note }],
    });
    expect((await backend.call('search.run', { text: 'ferns' })).hits).toHaveLength(1);
    expect((await backend.call('health.audit', {})).findings).toContainEqual(
      expect.objectContaining({ checkId: 'config.warnings', evidence: [note] }),
    );

    const { planId } = await backend.call('cleanup.preview', {});
    const refused = { code: 'read-only', reason: note };
    await expect(backend.call('cleanup.apply', { planId })).rejects.toMatchObject(refused);
    await expect(backend.call('serve.set', { on: true, port: 0 })).rejects.toMatchObject(refused);
    await expect(backend.call('sessions.reset', { key: KEY })).rejects.toMatchObject(refused);
    await expect(backend.call('chat.send', { key: KEY, text: 'hi' })).rejects.toMatchObject(refused);
    expect(files.snapshot()).toEqual(before);
  });

  it('is a problem that names the path where the home has no store', async () => {
    const { backend } = await openHome({ config: naming(store) });
    const path = asShown(store.replace('{agentId}', 'main'));
    await expect(backend.call('sessions.listing', {})).rejects.toThrow(`Store unreadable: ${path} leads`);
    await expect(backend.call('archive.previewRecovery', { agentId: 'main' })).rejects.toThrow(path);
  });
});

it.runIf(isPosix)('never looks for a Windows path in the working folder', async () => {
  const store = 'C:\\agent\\sessions.json';
  const working = tempHome({ files: { [store]: JSON.stringify(rows) } });
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(working.dir);
  onTestFinished(() => cwd.mockRestore());
  const { backend } = await openHome({ config: naming(store) });
  expect((await backend.call('home.state', {})).stores).toMatchObject([
    { sessions: 0, problem: { values: { file: store } }, unconfirmedPath: null },
  ]);
});

it('finds a store at the place that it had within the home, and names the path of an agent that has none', async () => {
  const store = '/no-such-container/.openclaw/kept/{agentId}.json';
  const { backend } = await openHome({
    config: { ...naming(store), agents: { list: [{ id: 'main' }, { id: 'desk' }] } },
    files: { 'kept/main.json': JSON.stringify(rows) },
  });
  const [main, desk] = (await backend.call('home.state', {})).stores;
  expect(main).toMatchObject({ sessions: 1, problem: null });
  expect(say(desk.problem)).toContain(asShown('/no-such-container/.openclaw/kept/desk.json'));
});

it('is written again once the setting is removed', async () => {
  const { files, backend } = await openHome({ config: naming('/no-such-container/sessions.json'), rows });
  await expect(backend.call('sessions.reset', { key: KEY })).rejects.toMatchObject({ code: 'read-only' });
  files.writeConfig({});
  const { sessionId } = await backend.call('sessions.reset', { key: KEY });
  expect(files.rows()[KEY].sessionId).toBe(sessionId);
});

describe('a named store on this machine', () => {
  it.each(['seen', 'confirmed'])("that was %s is waited for, and the home's own does not stand in", async (how) => {
    const disk = tempHome({ rows: { 'agent:main:main': { sessionId: 'm' } } });
    const { files, backend } = await openHome({ config: naming(disk.storePath()), rows });
    await backend.call('home.state', {});
    if (how === 'confirmed') await backend.call('home.confirmStore', { path: disk.storePath() });
    renameSync(disk.sessionsDir(), join(disk.dir, 'away'));
    const later = how === 'confirmed' ? await backendOn(files) : backend;
    await expect(later.call('sessions.listing', {})).rejects.toThrow(disk.storePath());
    renameSync(join(disk.dir, 'away'), disk.sessionsDir());
    expect((await later.call('sessions.listing', {})).sessions).toMatchObject([{ sessionId: 'm' }]);
  });

  it('is made once its folder exists, although the home has its own', async () => {
    const disk = tempHome();
    const path = disk.storePath();
    const { files, backend } = await openHome({ config: naming(path), rows });
    expect(await backend.call('home.state', {})).toMatchObject({ mode: 'read-only', stores: [{ standsInFor: path }] });
    mkdirSync(dirname(path), { recursive: true });
    await backend.call('home.confirmStore', { path });
    await backend.call('chat.send', { key: 'main', text: 'hi' });
    expect([Object.keys(disk.rows()), files.rows()]).toEqual([['agent:main:main'], rows]);
  });
});
