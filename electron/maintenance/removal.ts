import { resolve } from 'node:path';
import { Failure } from '../../shared/failure';
import { classifyFile } from '../../shared/maintenance/files';
import type { FileStep, RowItem, Selection } from '../../shared/maintenance/items';
import { archiveName, transcriptName } from '../../shared/sessions/file-names';
import type { SessionRow } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { storedPath, storedSpellings } from '../home/stored-path';
import type { SessionRecords } from '../records/records';
import { isInside, realPath } from '../store/files';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';

export type RowTask = Pick<RowItem, 'key' | 'cause' | 'reason' | 'transcript' | 'sessionId' | 'updatedAt'> &
  Readonly<{
    /** The whole row and its place in the store, which undoing gives back. */
    row: SessionRow;
    position: number;
  }>;

/** A transcript has an `archive` name even if it is to be erased, in case an undo finds its place taken. */
export type FileTask = Omit<FileStep, 'kind' | 'cause'> & Readonly<{ archive?: string }>;

/** One store's share of a cleanup: all that is needed to do it, to finish it or to undo it. */
export type Removal = Readonly<{
  agentId: string;
  /** Relative to the home where it lies inside, so that a copy of the home undoes into itself. */
  storePath: string;
  rows: readonly RowTask[];
  files: readonly FileTask[];
}>;

export function removalOf(home: Home, store: SessionStore, selection: Selection, atMs: number): Removal {
  const positions = new Map([...store.rows.keys()].map((key, position) => [key, position]));
  return {
    agentId: store.agentId,
    storePath: isInside(home.dir, store.path) ? storedPath(home.dir, store.path) : store.path,
    rows: selection.rows.map(({ key, cause, reason, transcript, sessionId, updatedAt }) => ({
      key,
      cause,
      reason,
      transcript,
      sessionId,
      updatedAt,
      row: store.rows.get(key) ?? {},
      position: positions.get(key) ?? 0,
    })),
    files: selection.files
      .filter(({ action }) => action !== 'leave')
      .map(({ name, action, bytes, modifiedAtMs }) => ({
        name,
        action,
        bytes,
        modifiedAtMs,
        archive: classifyFile(name).kind === 'transcript' ? archiveName(name, 'deleted', atMs) : undefined,
      })),
  };
}

export async function writableStoreOf(
  tx: Transaction,
  records: SessionRecords,
  { agentId, storePath }: Removal,
): Promise<SessionStore> {
  const store = records.stores.of(agentId);
  const { dir } = records.home;
  const path = resolve(dir, storePath);
  if (!storedSpellings(dir, store.path).includes(storePath) && realPath(store.path) !== realPath(path))
    throw new Failure('refused', reason('cleanup.otherStore', { file: path }));
  return records.stores.writable(tx, store);
}

/** What is left to undo once these files are gone for good: a row does not come back without its transcript. */
export function withoutFiles(removal: Removal, names: ReadonlySet<string>): Removal {
  return {
    ...removal,
    rows: removal.rows.filter(({ row }) => !names.has(transcriptName(row) ?? '')),
    files: removal.files.filter(({ name }) => !names.has(name)),
  };
}
