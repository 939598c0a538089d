import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../shared/failure';
import { type PromptLine, promptLines } from '../../shared/models/prompt';
import { type SessionRow, sessionHandle } from '../../shared/sessions/row';
import { parseEntry, type TranscriptEntry } from '../../shared/transcript/entry';
import { modelHistory } from '../../shared/transcript/history';
import { reason } from '../../shared/words';
import { workspaceDir } from '../models/system-prompt';
import type { FoundSession, SessionRecords } from '../records/records';
import { timesOf } from '../records/session-facts';
import { linesBackward } from '../store/lines';
import { appendEntries, type NewEntry } from '../store/transcript-file';
import type { Transaction } from '../store/write-queue';

/** More than any tokenizer packs into a token, so history is cut only where it could never have fitted. */
const MAX_CHARS_PER_TOKEN = 8;

/** A session as it was when a turn began. The turn belongs to this `sessionId`, whatever then happens to the key. */
export type LiveConversation = FoundSession & Readonly<{ sessionId: string }>;

/** The conversation's row, unless it has been reset, replaced or deleted. */
export function currentRow({ store, key, sessionId }: LiveConversation): SessionRow | undefined {
  const row = store.rows.get(key);
  return row?.sessionId === sessionId ? row : undefined;
}

/** Where the transcript is now: it may have become an archive during the turn. */
function transcriptPath(records: SessionRecords, conversation: LiveConversation): string {
  const { store, sessionId } = conversation;
  const row = currentRow(conversation);
  const live = row && store.transcriptPath(row);
  if (live) return live;
  const archive = records.endings.all().findLast((ending) => ending.sessionId === sessionId)?.file;
  const path = [archive && join(store.dir, archive), store.transcriptPath(conversation.row)].find(
    (each) => each && existsSync(each),
  );
  if (!path) throw new Failure('not-found', reason('turn.transcriptGone'));
  return path;
}

export async function append(
  tx: Transaction,
  records: SessionRecords,
  conversation: LiveConversation,
  entry: NewEntry,
): Promise<void> {
  const { home } = records;
  const { agentId, sessionId, store, row } = conversation;
  const cwd = workspaceDir({ config: home.soundConfig, agentId, homeDir: home.dir });
  const header = { sessionId, startedAtMs: timesOf(home, store, row).startedAt, cwd };
  // It is no longer empty, and its size stays unknown until a model has answered. The line comes last, so that a
  // failure here means that nothing was recorded.
  if (currentRow(conversation)?.totalTokens === 0) {
    await store.touch(tx, conversation.key, { totalTokens: undefined, totalTokensFresh: undefined });
  }
  await appendEntries(tx, transcriptPath(records, conversation), header, [entry], home.clock.nowMs());
  home.emit('chat.appended', { handle: sessionHandle(conversation) });
}

export function* newestEntries(
  records: SessionRecords,
  conversation: LiveConversation,
): Generator<TranscriptEntry | undefined> {
  for (const line of linesBackward(transcriptPath(records, conversation))) yield parseEntry(line.text);
}

/** What the model remembers, or the newest part of it where that is far more than `roomTokens`. */
export function readLines(records: SessionRecords, conversation: LiveConversation, roomTokens: number): PromptLine[] {
  return promptLines(modelHistory(newestEntries(records, conversation), roomTokens * MAX_CHARS_PER_TOKEN));
}
