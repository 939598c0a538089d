import { constants, existsSync } from 'node:fs';
import { copyFile, rm, truncate, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { UndoneSwitch } from '../../shared/api/sessions';
import { Failure } from '../../shared/failure';
import { transcriptName } from '../../shared/sessions/file-names';
import type { SessionRow } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import { releaseConversation, replaceConversations } from '../records/conversations';
import type { SessionRecords } from '../records/records';
import type { Switch } from '../records/undo';
import { fileFacts, flushFolder } from '../store/files';
import { moveFile } from '../store/move-file';
import { waitForTranscript } from '../store/transcript-lock';
import type { Transaction } from '../store/write-queue';

/** Another session may have been given its label since, and OpenClaw allows each only once. */
function earlierRow({ store, key, before }: Switch): SessionRow | null {
  if (!before) return null;
  const { label } = before.row;
  const taken = label && [...store.rows].some(([other, row]) => other !== key && row.label === label);
  return taken ? { ...before.row, label: undefined } : before.row;
}

/** Gives the archive of what was said since, if anything was. A restored file goes back as it was, either way. */
async function letGo(
  tx: Transaction,
  records: SessionRecords,
  done: Switch,
  live: string,
): Promise<string | undefined> {
  const { store, key, source, copy, after } = done;
  const next = new Map([[key, earlierRow(done)]]);
  const inArchive = source && join(store.dir, source.file);
  const turnBack = async (): Promise<void> => {
    await waitForTranscript(live);
    await store.commit(tx, next);
    const left = store.session(key, after);
    records.conversationEnded.send(left);
    await releaseConversation(tx, records, left);
  };
  let archive: string | undefined;
  // It holds nothing that the conversation coming back does not.
  if (copy && fileFacts(live)?.bytes === copy.bytes) {
    await turnBack();
    await rm(live);
    return undefined;
  }
  if (source && inArchive && fileFacts(live)?.bytes === source.bytes) {
    await turnBack();
    if (live !== inArchive) await moveFile(live, inArchive);
  } else {
    archive = (await replaceConversations(tx, records, store, next, { cause: 'replaced' }))[0]?.file;
    if (!source || !inArchive || !archive || archive === source.file) return archive;
    // A transcript is only ever added to, so the file as it was is the start of the one that was just archived.
    await copyFile(join(store.dir, archive), inArchive, constants.COPYFILE_EXCL);
    await truncate(inArchive, source.bytes);
  }
  await utimes(inArchive, source.modifiedAtMs / 1000, source.modifiedAtMs / 1000);
  await flushFolder(store.dir);
  return archive;
}

/**
 * Gives back the row, the docks and the files as they were before a reset, a restore or a rewind. The earlier transcript takes
 * its name before the row turns to it, so a crash between any two steps leaves every conversation in the Archive.
 */
export async function undoSwitch(tx: Transaction, records: SessionRecords, undoId: string): Promise<UndoneSwitch> {
  const done = records.undoable.get(undoId);
  if (!done) throw new Failure('not-found', reason('undo.lapsed'));
  const { store, key, before, after, archive } = done;
  const now = (await records.stores.writable(tx, store)).rows.get(key);
  const live = now && store.transcriptPath(now);
  if (!live || now.sessionId !== after.sessionId || transcriptName(now) !== transcriptName(after)) {
    throw new Failure('conflict', reason('home.sessionChanged'));
  }
  const [held, place] = [archive && join(store.dir, archive), before && store.transcriptPath(before.row)];
  if (held && !existsSync(held)) throw new Failure('conflict', reason('undo.archiveGone'));

  if (before?.row.sessionId && before.docks.length > 0) await records.docks.set(tx, before.row.sessionId, before.docks);
  if (held && place) await moveFile(held, place);
  try {
    await flushFolder(store.dir);
    const saidSince = await letGo(tx, records, done, live);
    if (before?.row.sessionId && before.keep)
      await records.keeps.set(tx, store.session(key, before.row), before.row.sessionId, before.keep);
    records.undoable.remove(undoId);
    return { sessionKey: key, sessionId: before?.row.sessionId ?? null, archive: saidSince ?? null };
  } catch (error) {
    if (held && place && store.rows.get(key) === now) await moveFile(place, held);
    throw error;
  }
}
