import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { toFailure } from '../../shared/failure';
import type { Ending } from '../../shared/lifecycle/ending';
import { transcriptName } from '../../shared/sessions/file-names';
import { type Reason, reason } from '../../shared/words';
import type { SessionRecords } from '../records/records';
import { breather } from '../store/breathe';
import { flushFolder, makeFolder } from '../store/files';
import { moveFile } from '../store/move-file';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import type { Removal, RowTask } from './removal';

export function endingOf(store: SessionStore, task: RowTask, atMs: number, file: string | undefined): Ending[] {
  const { key, row, sessionId, reason } = task;
  return sessionId ? [{ ...store.session(key, row), atMs, sessionId, cause: 'cleanup', reason, file }] : [];
}

/** Whose each conversation was is logged before the store lets go of it. */
export async function changeRows(
  tx: Transaction,
  records: SessionRecords,
  store: SessionStore,
  removal: Removal,
  atMs: number,
): Promise<void> {
  if (removal.rows.length === 0) return;
  const archives = new Map(
    removal.files.map(({ name, action, archive }) => [name, action === 'archive' ? archive : undefined]),
  );
  const endings: Ending[] = [];
  const breathe = breather();
  for (const task of removal.rows.filter(({ cause }) => cause !== 'repair')) {
    endings.push(...endingOf(store, task, atMs, archives.get(task.transcript ?? transcriptName(task.row) ?? '')));
    await breathe();
  }
  await records.endings.record(tx, endings);
  await store.commit(
    tx,
    removal.rows.map(({ key, cause, transcript = '' }) => [
      key,
      cause === 'repair' ? { ...store.rows.get(key), sessionFile: join(store.dir, transcript) } : null,
    ]),
  );
}

type FileOptions = Readonly<{ trashDir: string; forGood: ReadonlySet<string>; onFile(): void }>;

/** Follows `changeRows`, so that no row ever points at a file that has gone. Gives the files that could not be done. */
export async function changeFiles(
  tx: Transaction,
  store: SessionStore,
  removal: Removal,
  { trashDir, forGood, onFile }: FileOptions,
): Promise<Reason[]> {
  if (removal.files.length === 0) return [];
  tx.assertOpen();
  const usesTrash = removal.files.some(({ name, action }) => action === 'erase' && !forGood.has(name));
  if (usesTrash) await makeFolder(trashDir);
  const failures: Reason[] = [];
  for (const { name, action, archive } of removal.files) {
    const path = join(store.dir, name);
    try {
      if (action === 'archive' && archive) await moveFile(path, join(store.dir, archive));
      else if (forGood.has(name)) await rm(path, { force: true });
      else await moveFile(path, join(trashDir, name));
    } catch (error) {
      failures.push(reason('cleanup.fileFailed', { file: name, why: toFailure(error).reason }));
    }
    onFile();
  }
  if (usesTrash) await flushFolder(trashDir);
  await flushFolder(store.dir);
  return failures;
}
