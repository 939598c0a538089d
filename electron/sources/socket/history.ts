import type { Shown } from '../../../shared/archive/forks';
import type { Session, SessionName } from '../../../shared/sessions/row';
import { isHumanTurn, type TranscriptEntry, type TranscriptMessage } from '../../../shared/transcript/entry';
import { amountOf, textOf } from '../../../shared/values';
import type { Connection } from './connection';
import { agentParam } from './rows';

/** Enough to tell who spoke, which a run of notices may come ahead of. */
const GLANCE_CHARS = 2000;
const LATEST_MESSAGES = 200;
const RECENT_MESSAGES = 30;
/** Several times the tail that a timed reset keeps ahead of its marker. */
const FIRST_MESSAGES = 30;

/** `kind` marks a line that the gateway put in, such as a reset or a compaction. */
export type HistoryMessage = TranscriptMessage &
  Readonly<{
    __openclaw?: Readonly<{ id?: string; seq?: number; kind?: string; tokensBefore?: number; tokensAfter?: number }>;
  }>;

/** Oldest first. An offset counts back from the newest message. */
export type HistoryPage = Readonly<{
  sessionId?: string;
  messages: readonly HistoryMessage[];
  hasMore?: boolean;
  nextOffset?: number;
  totalMessages?: number;
  inFlightRun?: Readonly<{ runId?: string; text?: string }>;
}>;

type HistoryQuery = Readonly<{ limit: number; maxChars: number }> &
  Readonly<{ offset: number } | { sessionId: string; messageId: string }>;

/** 2026.9 gives a reply that has words and a tool call as two messages with one id. */
function joinSplit(messages: readonly HistoryMessage[]): HistoryMessage[] {
  const joined: HistoryMessage[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    const id = message.__openclaw?.id;
    if (id && id === last?.__openclaw?.id && Array.isArray(last.content) && Array.isArray(message.content))
      joined[joined.length - 1] = { ...message, content: [...last.content, ...message.content] };
    else joined.push(message);
  }
  return joined;
}

export async function readHistory(
  connection: Connection,
  session: SessionName,
  query: HistoryQuery,
): Promise<HistoryPage> {
  const params = { sessionKey: session.key, ...agentParam(session), ...query };
  const page = await connection.request<HistoryPage>('chat.history', params);
  return { ...page, messages: joinSplit(page.messages) };
}

/** The gateway takes a message's header off, and leaves only the sender's name from it. */
export function toEntry(message: HistoryMessage): TranscriptEntry {
  const { __openclaw: fields, senderLabel } = message;
  const senderName = fields?.senderName ?? textOf(senderLabel);
  return {
    type: fields?.kind === 'compaction' || fields?.kind === 'reset' ? fields.kind : 'message',
    id: fields?.id,
    tokensBefore: fields?.tokensBefore,
    tokensAfter: fields?.tokensAfter,
    message: { ...message, __openclaw: { ...fields, senderName } },
  };
}

/** Newest first. */
export async function readLatestEntries(connection: Connection, session: SessionName): Promise<TranscriptEntry[]> {
  const page = await readHistory(connection, session, { limit: LATEST_MESSAGES, offset: 0, maxChars: GLANCE_CHARS });
  return page.messages.map(toEntry).reverse();
}

export async function readLatestIds(connection: Connection, session: SessionName): Promise<(string | undefined)[]> {
  const page = await readHistory(connection, session, { limit: LATEST_MESSAGES, offset: 0, maxChars: 1 });
  return page.messages.map((message) => message.__openclaw?.id);
}

export function isResetMarker(message: HistoryMessage | undefined): boolean {
  return message?.__openclaw?.kind === 'reset';
}

function isCompaction(message: HistoryMessage): boolean {
  return message.__openclaw?.kind === 'compaction';
}

function readRecent(connection: Connection, session: SessionName, offset = 0): Promise<HistoryPage> {
  return readHistory(connection, session, { limit: RECENT_MESSAGES, offset, maxChars: GLANCE_CHARS });
}

/** How the current conversation begins: any tail that a reset kept, its marker, and the first messages. */
export async function readOpening(
  connection: Connection,
  session: SessionName,
  known?: HistoryPage,
): Promise<readonly HistoryMessage[]> {
  const recent = known ?? (await readRecent(connection, session));
  if (!recent.hasMore) return recent.messages;
  const offset = Math.max(0, (recent.totalMessages ?? 0) - FIRST_MESSAGES);
  return (await readHistory(connection, session, { limit: FIRST_MESSAGES, offset, maxChars: GLANCE_CHARS })).messages;
}

/** The gateway hides some messages, such as a heartbeat's, so a page may be empty. */
export async function readLastShown(
  connection: Connection,
  session: SessionName,
  offset = 0,
): Promise<Shown | undefined> {
  const { messages, hasMore, nextOffset = offset + RECENT_MESSAGES } = await readRecent(connection, session, offset);
  const last = messages.at(-1);
  if (!last) return hasMore ? readLastShown(connection, session, nextOffset) : undefined;
  return { id: last.__openclaw?.id ?? '', atMs: amountOf(last.timestamp) ?? 0, isReset: isResetMarker(last) };
}

/** The marker of the reset that began a conversation. The messages ahead of it stay in context until a compaction. */
export type LastReset = Readonly<{ id: unknown; keptTail: boolean; keptIds: readonly unknown[] }>;

export type TimesEstimate = Readonly<{ sessionStartedAt?: number; lastInteractionAt?: number; lastReset?: LastReset }>;

/** The socket does not give the times that resets count from, so they are read off the conversation. */
export async function estimateTimes(connection: Connection, session: Session): Promise<TimesEstimate> {
  const recent = await readRecent(connection, session);
  const first = await readOpening(connection, session, recent);
  // If no person has spoken within these messages, they last did so no later than the oldest of them.
  const lastInteractionAt = amountOf((recent.messages.findLast(isHumanTurn) ?? recent.messages[0])?.timestamp);
  const markerAt = first.findLastIndex(isResetMarker);
  const began = amountOf(first[Math.max(markerAt, 0)]?.timestamp);
  // A fork's messages are older than it is. It had not expired when it was last written to.
  const { forkedFromParent, compactionCount, lastInteractionAt: written = session.row.updatedAt } = session.row;
  const sessionStartedAt = forkedFromParent ? Math.max(began ?? 0, amountOf(written) ?? 0) : began;
  if (markerAt < 0) return { sessionStartedAt, lastInteractionAt };

  const isCompacted = Boolean(compactionCount) || [...first.slice(markerAt), ...recent.messages].some(isCompaction);
  const keptIds = isCompacted ? [] : first.slice(0, markerAt).map(({ __openclaw }) => __openclaw?.id);
  const lastReset = { id: first[markerAt]?.__openclaw?.id, keptTail: markerAt > 0, keptIds };
  return { sessionStartedAt, lastInteractionAt, lastReset };
}
