import { basename, join } from 'node:path';
import type { UndoOutcome } from '../../shared/api/cleanup';
import { transcriptsNamedBy } from '../../shared/maintenance/files';
import { transcriptName } from '../../shared/sessions/file-names';
import type { SessionRow } from '../../shared/sessions/row';
import { type Reason, reason } from '../../shared/words';
import type { SessionRecords } from '../records/records';
import { flushFolder, makeFolder } from '../store/files';
import { isPresent, moveFile } from '../store/move-file';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import { endingOf } from './carry-out';
import type { Removal, RowTask } from './removal';

export type PutBack = Omit<UndoOutcome, 'runId'>;

const transcriptOf = (task: RowTask): string => task.transcript ?? transcriptName(task.row) ?? '';

/** The store's keys, with each returning row where it stood. */
function keyOrder(store: SessionStore, returning: readonly RowTask[]): string[] {
  const present = [...store.rows.keys()].reverse();
  const order: string[] = [];
  for (const { key, position } of returning) {
    while (order.length < position && present.length > 0) order.push(present.pop() as string);
    order.push(key);
  }
  return [...order, ...present.reverse()];
}

function unrepaired(store: SessionStore, { key, row, transcript }: RowTask): [string, SessionRow][] {
  const now = store.rows.get(key);
  const asRepaired = now?.sessionId === row.sessionId && basename(now?.sessionFile ?? '') === transcript;
  return asRepaired ? [[key, { ...now, sessionFile: row.sessionFile }]] : [];
}

/** The transcripts that were restored by hand after the removal, and have since become other archives. They stay there. */
function archivedAgain(records: SessionRecords, store: SessionStore, removal: Removal): Set<string> {
  const latest = new Map(records.endings.all().map(({ sessionId, file }) => [sessionId, file]));
  const archives = new Map(removal.files.map(({ name, archive }) => [name, archive]));
  const isThere = (name: string | null | undefined): boolean => Boolean(name && isPresent(join(store.dir, name)));
  const tasks = removal.rows.filter((task) => {
    const [file, archive] = [latest.get(task.row.sessionId ?? ''), archives.get(transcriptOf(task))];
    return archive && file !== archive && isThere(file) && !isThere(archive) && !isThere(transcriptOf(task));
  });
  return new Set(tasks.map(transcriptOf));
}

/**
 * Takes back as much of a removal as was done, and replaces nothing that is newer. Files return before their rows, and
 * doing it twice is harmless.
 */
export async function putBack(
  tx: Transaction,
  records: SessionRecords,
  store: SessionStore,
  removal: Removal,
  trashed: (name: string) => string | undefined,
  onFile: () => void,
): Promise<PutBack> {
  const failures: Reason[] = [];
  const inUse = new Set([...store.rows.values()].flatMap(transcriptsNamedBy));
  const moved = new Set(removal.files.map(({ name }) => name));
  const movedOn = archivedAgain(records, store, removal);
  const returning: RowTask[] = [];
  const displaced: RowTask[] = [];
  for (const task of removal.rows) {
    const now = store.rows.get(task.key);
    if (task.cause === 'repair' || movedOn.has(transcriptOf(task)) || (now && now.sessionId === task.row.sessionId))
      continue;
    const restoredElsewhere = moved.has(transcriptOf(task)) && inUse.has(transcriptOf(task));
    if (restoredElsewhere) failures.push(reason('cleanup.inUseElsewhere', { key: task.key }));
    else (now ? displaced : returning).push(task);
  }
  const staysArchived = new Set(displaced.map(transcriptOf));
  for (const task of returning) staysArchived.delete(transcriptOf(task));

  await makeFolder(store.dir);
  const archives = new Map<string, string>();
  let restoredFiles = 0;
  for (const { name, action, archive } of removal.files) {
    onFile();
    const place = join(store.dir, name);
    const archivedAs = action === 'archive' ? archive : undefined;
    const inPlace = archivedAs && isPresent(join(store.dir, archivedAs));
    const heldAt = inPlace ? join(store.dir, archivedAs) : trashed(archivedAs ?? name);
    if (!heldAt) {
      const archived = archive && isPresent(join(store.dir, archive));
      if (!isPresent(place) && !archived && !movedOn.has(name))
        failures.push(reason('cleanup.fileGone', { file: name }));
      continue;
    }
    const asArchive = archive && (staysArchived.has(name) || isPresent(place));
    const target = asArchive ? join(store.dir, archive) : place;
    if (asArchive) archives.set(name, archive);
    if (target === heldAt) continue;
    if (isPresent(target)) {
      failures.push(reason('cleanup.nameTaken', { file: name }));
      continue;
    }
    await moveFile(heldAt, target);
    restoredFiles += 1;
  }
  await flushFolder(store.dir);

  const nowMs = records.home.clock.nowMs();
  await records.endings.record(
    tx,
    displaced.flatMap((task) => endingOf(store, task, nowMs, archives.get(transcriptOf(task)))),
  );
  const changes = [
    ...returning.map(({ key, row }) => [key, row] as const),
    ...removal.rows.flatMap((task) => (task.cause === 'repair' ? unrepaired(store, task) : [])),
  ];
  if (changes.length > 0) await store.commit(tx, changes, keyOrder(store, returning));
  return { restoredRows: changes.length, restoredFiles, archivedKeys: displaced.map(({ key }) => key), failures };
}
