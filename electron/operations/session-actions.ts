import type { KeepOutcome, ResetOutcome, SessionRef } from '../../shared/api/sessions';
import { defaultModel, requireModel, sessionModel } from '../../shared/config/models';
import { Failure } from '../../shared/failure';
import { whyNotKept } from '../../shared/lifecycle/keep';
import { modelFields } from '../../shared/lifecycle/rollover';
import { isMainKey } from '../../shared/routing/keys';
import { isSafeSessionId } from '../../shared/sessions/file-names';
import type { SessionRow } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { replaceConversations, startConversation } from '../records/conversations';
import type { FoundSession, SessionRecords } from '../records/records';
import { bookkeeping } from '../records/session-facts';
import type { JsonSource } from '../sources/json/source';
import { viewOf } from '../sources/views';
import { breather } from '../store/breathe';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';

export async function resetSession(
  tx: Transaction,
  records: SessionRecords,
  session: FoundSession,
  modelName?: string,
): Promise<ResetOutcome> {
  const { config } = records.home;
  const { agentId, key } = session;
  const model = modelName ? modelFields(requireModel(config, agentId, modelName), defaultModel(config, agentId)) : {};
  const { row, ended, undoId } = await startConversation(tx, records, session, { cause: 'manual' }, model);
  return {
    agentId,
    sessionKey: key,
    sessionId: row.sessionId,
    previousSessionId: ended?.sessionId ?? null,
    archive: ended?.file ?? null,
    model: sessionModel(config, agentId, row)?.ref ?? null,
    undoId,
  };
}

export async function keepSession(
  tx: Transaction,
  source: JsonSource,
  session: FoundSession,
  { forMs, release }: Readonly<{ forMs?: number; release?: boolean }>,
): Promise<KeepOutcome> {
  const { key, row } = session;
  const { sessionId } = row;
  if (!isSafeSessionId(sessionId)) throw new Failure('refused', reason('keep.no.conversation'));
  const refusal = !release && whyNotKept(key);
  if (refusal) throw new Failure('refused', refusal);
  const keep = release ? undefined : { untilMs: forMs === undefined ? null : source.clock.nowMs() + forMs };
  await source.records.keeps.set(tx, session, sessionId, keep);
  const dueAt = viewOf(source, session).reset?.dueAt ?? null;
  return { sessionKey: key, sessionId, kept: !release, ...(keep && { keptUntil: keep.untilMs }), dueAt };
}

export async function renameSession(
  tx: Transaction,
  home: Home,
  { key, row, store }: FoundSession,
  label: string,
): Promise<null> {
  // OpenClaw finds a session by its label, and so allows each only once.
  if (label && [...store.rows].some(([otherKey, other]) => otherKey !== key && other.label === label)) {
    throw new Failure('refused', reason('home.labelTaken', { label }));
  }
  await store.commit(tx, [[key, { ...row, ...bookkeeping(home, store, row), label: label || undefined }]]);
  return null;
}

/** Finds every session before any is changed, so that one bad name changes nothing. */
async function byStore(
  tx: Transaction,
  records: SessionRecords,
  refs: readonly SessionRef[],
): Promise<Map<SessionStore, FoundSession[]>> {
  const groups = new Map<SessionStore, FoundSession[]>();
  const breathe = breather();
  for (const ref of refs) {
    const session = await records.find(ref);
    if (!groups.has(session.store)) groups.set(await records.stores.writable(tx, session.store), []);
    groups.get(session.store)?.push(session);
    await breathe();
  }
  return groups;
}

export async function markSessions(
  tx: Transaction,
  records: SessionRecords,
  refs: readonly SessionRef[],
  marksFor: (row: SessionRow) => SessionRow,
): Promise<null> {
  for (const [store, sessions] of await byStore(tx, records, refs)) {
    await store.commit(
      tx,
      sessions.map(({ key, row }) => [key, { ...row, ...bookkeeping(records.home, store, row), ...marksFor(row) }]),
    );
  }
  return null;
}

export async function deleteSessions(
  tx: Transaction,
  records: SessionRecords,
  refs: readonly SessionRef[],
): Promise<{ deleted: number }> {
  const groups = await byStore(tx, records, refs);
  if ([...groups.values()].flat().some(({ key }) => isMainKey(key))) {
    throw new Failure('refused', reason('home.mainNotDeletable'));
  }
  let deleted = 0;
  for (const [store, sessions] of groups) {
    const removals = new Map(sessions.map(({ key }) => [key, null]));
    await replaceConversations(tx, records, store, removals, { cause: 'deleted' });
    deleted += removals.size;
  }
  return { deleted };
}
