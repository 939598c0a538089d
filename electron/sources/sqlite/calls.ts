import type { ConversationRef } from '../../../shared/api/transcript';
import { keptFor } from '../../../shared/archive/forks';
import { toFailure } from '../../../shared/failure';
import { type CallLog, joinLogs } from '../../../shared/usage/call-log';
import type { LoggedTranscript } from '../../../shared/usage/count';
import type { Reason } from '../../../shared/words';
import { mapInSlices } from '../../store/breathe';
import type { CallRequest, LoggedCalls } from '../source';
import { askEach } from './ask';
import { idOf, nameOf, placeFinder } from './catalogue';
import { stretchId } from './conversation-id';
import type { Question } from './scans';
import type { DatabaseStore } from './store';
import { listTranscripts, type StoredTranscript } from './stored-transcripts';
import { WHOLE } from './transcript';

/** Every event is parsed, and a conversation that is being opened must not wait long behind that. */
const TRANSCRIPTS_AT_ONCE = 25;

export type DatabaseCalls = LoggedCalls & Readonly<{ stored: readonly StoredTranscript[] }>;

async function readCalls(store: DatabaseStore, { known, onProgress }: CallRequest): Promise<DatabaseCalls> {
  const { agentId, database } = store;
  const problems: Reason[] = [];
  const stored = await listTranscripts(database);
  const logId = (each: StoredTranscript): string => `${agentId}~${idOf(each)}`;
  const logs = new Map<StoredTranscript, CallLog>();
  await mapInSlices(stored, (each) => {
    const log = known.get(logId(each));
    if (log?.version === each.version) logs.set(each, log);
  });

  const unread = stored.filter((each) => !logs.has(each));
  const questionOf = (each: StoredTranscript): Question<'calls'> => {
    const { bookmark, kinds = [] } = known.get(logId(each)) ?? {};
    return { ...nameOf(each), everyBranch: true, version: each.version, known: { bookmark, kinds } };
  };
  const answers = askEach(database, 'calls', unread, questionOf, TRANSCRIPTS_AT_ONCE);
  let done = 0;
  for await (const [each, answer] of answers) {
    if (answer.ok) logs.set(each, joinLogs(known.get(logId(each)), answer.value));
    else problems.push(answer.error.reason);
    onProgress(++done / unread.length);
  }

  await store.refresh();
  const { rows } = store;
  const placeOf = await placeFinder(rows);
  const transcripts = await mapInSlices(logs, ([each, log]): LoggedTranscript => {
    const { key: holder, isCurrent } = placeOf(each);
    const key = holder === null ? undefined : (keptFor(holder, rows.get(holder)) ?? holder);
    const row = rows.get(key ?? '');
    const conversationAt = (place: number): ConversationRef => {
      const from = log.resets.findLast((seq) => seq < place) ?? WHOLE.after;
      if (isCurrent && holder && from === (log.resets.at(-1) ?? WHOLE.after)) return { agentId, key: holder };
      return { conversationId: stretchId({ ...nameOf(each), agentId, from }) };
    };
    // An archive's own time is when it was packed.
    const createdAt = each.packed ? (log.startedAt ?? each.createdAt) : each.createdAt;
    const tenures = [{ key, row, hasRow: row !== undefined }];
    return { id: logId(each), agentId, log, createdAt, isBackup: each.packed?.kind === 'bak', tenures, conversationAt };
  });
  return { transcripts, problems, stored };
}

/** The model calls on every branch of one database's transcripts. One that cannot be read gives nothing, and its reason. */
export async function callsInDatabase(store: DatabaseStore, request: CallRequest): Promise<DatabaseCalls> {
  const nothing = { transcripts: [], stored: [], problems: [] };
  if (store.problem || !store.isThere) return nothing;
  return readCalls(store, request).catch((error) => ({ ...nothing, problems: [toFailure(error).reason] }));
}
