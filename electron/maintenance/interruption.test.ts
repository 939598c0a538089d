import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it, vi } from 'vitest';
import type { Backend } from '../../shared/api';
import { backendOn, NOON, openHome, TestClock, tempHome } from '../testing/open-home';
import { GATEWAY_LOCK } from '../testing/system';
import type { TempHome } from '../testing/temp-home';
import { AgedHome, folderState } from './testing/aged-home';

// Every step that others can see ends in a rename, so a copy made around each is what a kill there would leave.
const disk = vi.hoisted(() => ({ atRename: (_from: string, _to: string): void => {} }));
vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  const rename = async (from: string, to: string) => {
    disk.atRename(from, to);
    await real.rename(from, to);
  };
  return { ...real, rename };
});
beforeEach(() => {
  disk.atRename = () => {};
});

async function oldHome() {
  const { backend, files } = await openHome();
  const home = new AgedHome(files, NOON);
  home.session('hook:a', 'a', 40).session('main', 'm', 0).session('direct:bo', 'b', 50);
  home
    .file('a.trajectory.jsonl', 40)
    .chat('stray.jsonl', 60)
    .file(home.archive('c', 'reset', 45), 45)
    .save();
  return { backend, files, home };
}

async function clean(backend: Backend) {
  return backend.call('cleanup.apply', await backend.call('cleanup.preview', {}));
}

function copyOf({ dir }: TempHome): TempHome {
  const copy = tempHome();
  cpSync(dir, copy.dir, { recursive: true, preserveTimestamps: true });
  return copy;
}

async function killedDuring(files: TempHome, work: () => Promise<unknown>): Promise<TempHome[]> {
  const copies: TempHome[] = [];
  disk.atRename = () => copies.push(copyOf(files));
  await work();
  disk.atRename = () => {};
  expect(copies.length).toBeGreaterThan(7);
  return copies;
}

/** A kill in the middle of a write leaves a temporary file, which a later cleanup takes. */
const settled = (files: TempHome) => Object.entries(folderState(files)).filter(([name]) => !name.endsWith('.tmp'));
const reopen = (files: TempHome) => backendOn(files, { clock: new TestClock() });
const failing = (code: string) => Object.assign(new Error(code), { code });

it('can finish or undo a cleanup that was killed at any step', async () => {
  const { backend, files } = await oldHome();
  const before = settled(files);
  const copies = await killedDuring(files, () => clean(backend));
  for (const toUndo of copies) {
    const toFinish = copyOf(toUndo);
    const { undoable } = await (await reopen(toUndo)).call('cleanup.history', {});
    if (undoable) {
      expect(undoable.state).toBe('interrupted');
      await expect(clean(await reopen(toUndo))).rejects.toMatchObject({ code: 'refused' });
      expect((await (await reopen(toUndo)).call('cleanup.undo', {})).failures).toEqual([]);
      expect(await (await reopen(toFinish)).call('cleanup.finish', {})).toMatchObject({ state: 'done', failures: [] });
      expect(settled(toFinish)).toEqual(settled(files));
    }
    expect(settled(toUndo)).toEqual(before);
  }
});

it('can complete an undo that was killed at any step', async () => {
  const { backend, files } = await oldHome();
  const before = settled(files);
  await clean(backend);
  for (const copy of await killedDuring(files, () => backend.call('cleanup.undo', {}))) {
    expect((await (await reopen(copy)).call('cleanup.undo', {})).failures).toEqual([]);
    expect(settled(copy)).toEqual(before);
  }
});

it('does not finish removing a session that has been used since', async () => {
  const { backend, files } = await oldHome();
  const copies = await killedDuring(files, () => clean(backend));
  const copy = copies.find(({ dir }) => existsSync(join(dir, 'tidewatch/cleanup.json'))) as TempHome;
  copy.writeRows({ ...copy.rows(), 'agent:main:direct:bo': { sessionId: 'b', updatedAt: NOON } });
  const { failures } = await (await reopen(copy)).call('cleanup.finish', {});
  expect(failures).toContainEqual({ code: 'cleanup.leftChanged', values: { name: 'agent:main:direct:bo' } });
  expect(Object.keys(copy.rows())).toEqual(['agent:main:main', 'agent:main:direct:bo']);
  expect(copy.fileNames()).toContain('b.jsonl');
});

it.each(['cleanup.undo', 'cleanup.finish'] as const)(
  'refuses %s while the store is damaged, and loses nothing',
  async (name) => {
    const { backend, files } = await oldHome();
    const before = settled(files);
    const copy = (await killedDuring(files, () => clean(backend))).at(-2) as TempHome;
    const rows = copy.rows();
    copy.writeTranscript('sessions.json', '{"agent:main:main": {"sess');
    const stored = () => Object.entries(copy.snapshot()).filter(([path]) => !path.includes('locks'));
    const damaged = stored();
    const reopened = await reopen(copy);
    await expect(reopened.call(name, {})).rejects.toMatchObject({
      code: 'store-unreadable',
      message: expect.stringContaining(copy.storePath()),
    });
    expect(stored()).toEqual(damaged);

    copy.writeRows(rows);
    expect(await reopened.call(name, {})).toMatchObject({ failures: [] });
    expect(settled(copy)).toEqual(name === 'cleanup.undo' ? before : settled(files));
  },
);

it('leaves no trace when the store cannot be written', async () => {
  const { backend, files } = await oldHome();
  const before = folderState(files);
  disk.atRename = (_, to) => {
    if (to === files.storePath()) throw failing('ENOSPC');
  };
  await expect(clean(backend)).rejects.toMatchObject({ code: 'write-failed' });
  expect(folderState(files)).toEqual(before);
  expect(await backend.call('cleanup.history', {})).toMatchObject({ runs: [], trash: null });
});

it('uses a trash that lies on another disk', async () => {
  const { backend, files } = await oldHome();
  const before = folderState(files);
  disk.atRename = (from, to) => {
    if (from.includes('trash') !== to.includes('trash')) throw failing('EXDEV');
  };
  expect((await clean(backend)).failures).toEqual([]);
  expect(files.fileNames()).not.toContain('stray.jsonl');
  await backend.call('cleanup.undo', {});
  expect(folderState(files)).toEqual(before);
});

async function largeHome() {
  const { backend, files } = await openHome();
  const home = new AgedHome(files, NOON);
  for (let index = 0; index < 650; index++) home.session(`hook:${index}`, `s${index}`, 40);
  home.save();
  const atNextProgress = (act: () => unknown) => {
    const unsubscribe = backend.subscribe(({ name }) => {
      if (name !== 'cleanup.progress') return;
      unsubscribe();
      act();
    });
  };
  const archives = () => files.fileNames().filter((name) => name.includes('.deleted.')).length;
  return { backend, files, atNextProgress, archives };
}

it('stops a cleanup and an undo on request, and can go on from there', async () => {
  const { backend, files, atNextProgress, archives } = await largeHome();
  const before = folderState(files);
  const stopped = { reason: { code: 'cleanup.stopped' } };
  const returned = new Set();
  await backend.call('sessions.list', {});
  backend.subscribe((event) => {
    if (event.name === 'sessions.changed') for (const { key } of event.payload.changed) returned.add(key);
  });

  atNextProgress(() => backend.call('cleanup.stop', {}));
  await expect(clean(backend)).rejects.toMatchObject(stopped);
  expect(archives()).toBeLessThan(650);
  expect(await backend.call('cleanup.finish', {})).toMatchObject({ state: 'done', failures: [] });
  expect(archives()).toBe(650);

  atNextProgress(() => backend.call('cleanup.stop', {}));
  await expect(backend.call('cleanup.undo', {})).rejects.toMatchObject(stopped);
  await backend.call('cleanup.undo', {});
  expect(folderState(files)).toEqual(before);
  await expect.poll(() => returned.size, { timeout: 30_000 }).toBe(650);
});

it('moves no more files once OpenClaw has started', async () => {
  const { backend, files, atNextProgress, archives } = await largeHome();
  atNextProgress(() => files.write(GATEWAY_LOCK, JSON.stringify({ pid: process.pid })));
  await expect(clean(backend)).rejects.toMatchObject({ code: 'read-only' });
  expect(archives()).toBeLessThan(400);
});
