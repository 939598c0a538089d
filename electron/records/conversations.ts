import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Ending, EndReason } from '../../shared/lifecycle/ending';
import { startingRow } from '../../shared/lifecycle/rollover';
import type { Dock } from '../../shared/routing/dock';
import { parseKey } from '../../shared/routing/keys';
import { routeFields } from '../../shared/routing/reply-route';
import { type ArchiveKind, archiveName, newTranscriptName, transcriptName } from '../../shared/sessions/file-names';
import type { Session, SessionRow } from '../../shared/sessions/row';
import { randomUUID } from '../store/crypto';
import { flushFolder, renameWithRetry } from '../store/files';
import type { SessionStore } from '../store/session-store';
import { waitForTranscript } from '../store/transcript-lock';
import type { Transaction } from '../store/write-queue';
import type { SessionRecords } from './records';
import type { Standing } from './undo';

export function standingOf({ docks, keeps }: SessionRecords, row: SessionRow): Standing {
  return { row, docks: docks.of(row), keep: keeps.of(row) };
}

/** Drops what is filed under the id of a conversation that has ended. */
export async function releaseConversation(
  tx: Transaction,
  { docks, keeps }: SessionRecords,
  session: Session,
  staysDocked = false,
): Promise<void> {
  const { row } = session;
  const sessionId = row.sessionId ?? '';
  if (docks.of(row).length > 0 && !staysDocked) await docks.set(tx, sessionId, []);
  if (keeps.of(row)) await keeps.set(tx, session, sessionId, undefined);
}

/** A name that no archive has yet, even if the clock has gone back. */
function freeArchiveName(dir: string, transcript: string, kind: ArchiveKind, atMs: number): string {
  const name = archiveName(transcript, kind, atMs);
  return existsSync(join(dir, name)) ? freeArchiveName(dir, transcript, kind, atMs + 1) : name;
}

/**
 * Puts each new row in its key's place (null removes the key), and archives the conversations that were there.
 * The order survives a crash: the cause is logged, then the store lets go, and only then does a transcript move.
 */
export async function replaceConversations(
  tx: Transaction,
  records: SessionRecords,
  store: SessionStore,
  next: ReadonlyMap<string, SessionRow | null>,
  why: EndReason,
): Promise<Ending[]> {
  const atMs = records.home.clock.nowMs();
  const ending = [...next.keys()].flatMap((key) => {
    const row = store.rows.get(key);
    return row ? [store.session(key, row)] : [];
  });
  const inUse = new Set<string | undefined>();
  if (ending.length > 0) {
    for (const [key, row] of store.rows) if (!next.has(key)) inUse.add(transcriptName(row));
    for (const row of next.values()) if (row) inUse.add(transcriptName(row));
  }

  const moves = new Map<string, string>();
  const endings: Ending[] = [];
  for (const { agentId, key, row } of ending) {
    const transcript = transcriptName(row);
    if (transcript && !inUse.has(transcript) && !moves.has(transcript) && existsSync(join(store.dir, transcript))) {
      await waitForTranscript(join(store.dir, transcript));
      moves.set(transcript, freeArchiveName(store.dir, transcript, next.get(key) ? 'reset' : 'deleted', atMs));
    }
    const file = transcript && moves.get(transcript);
    if (row.sessionId) endings.push({ atMs, agentId, key, sessionId: row.sessionId, ...why, file, row });
  }

  await records.endings.record(tx, endings);
  await store.commit(tx, next);
  for (const session of ending) records.conversationEnded.send(session);
  for (const [from, to] of moves) await renameWithRetry(join(store.dir, from), join(store.dir, to));
  if (moves.size > 0) await flushFolder(store.dir);
  const staying = new Set([...next.values()].map((row) => row?.dockedFrom && row.sessionId));
  for (const ended of endings) await releaseConversation(tx, records, ended, staying.has(ended.sessionId));
  return endings;
}

export type StartedConversation = Readonly<{
  row: SessionRow & { sessionId: string };
  ended: Ending | undefined;
  /** Set where it took the place of another, by hand. */
  undoId?: string;
}>;

/** Starts a new conversation under a key, with these fields and docks. Its transcript appears with its first line. */
export async function startConversation(
  tx: Transaction,
  records: SessionRecords,
  { key, store }: Pick<Session, 'key'> & Readonly<{ store: SessionStore }>,
  why: EndReason,
  fields: SessionRow = {},
  docks: readonly Dock[] = [],
): Promise<StartedConversation> {
  const sessionId = randomUUID();
  const sessionFile = join(store.dir, newTranscriptName(sessionId, parseKey(key).thread?.id));
  const fresh = { sessionId, sessionFile, nowMs: records.home.clock.nowMs() };
  const old = store.rows.get(key);
  const before = old && standingOf(records, old);
  const dock = docks.at(-1);
  const docked = dock && { ...routeFields(dock.route), dockedFrom: old?.dockedFrom };
  const row = { ...startingRow(key, old, fresh, why.cause === 'manual'), ...docked, ...fields, sessionId };
  if (dock) await records.docks.set(tx, sessionId, docks);
  const [ended] = await replaceConversations(tx, records, store, new Map([[key, row]]), why);
  if (!before || why.cause !== 'manual') return { row, ended };
  return { row, ended, undoId: records.undoable.add({ store, key, before, archive: ended?.file, after: row }) };
}
