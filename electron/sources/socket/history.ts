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
  Readonly<{ __openclaw?: Readonly<{ id?: string; seq?: number; kind?: string }> }>;

/** Oldest first. An offset counts back from the newest message. */
export type HistoryPage = Readonly<{
  sessionId?: string;
  messages: readonly HistoryMessage[];
  hasMore?: boolean;
  nextOffset?: number;
  totalMessages?: number;
}>;

type HistoryQuery = Readonly<{ limit: number; maxChars: number }> &
  Readonly<{ offset: number } | { sessionId: string; messageId: string }>;

export function readHistory(connection: Connection, session: SessionName, query: HistoryQuery): Promise<HistoryPage> {
  return connection.request('chat.history', { sessionKey: session.key, ...agentParam(session), ...query });
}

/** The gateway takes a message's header off, and leaves only the sender's name from it. */
export function toEntry(message: HistoryMessage): TranscriptEntry {
  const { __openclaw: fields, senderLabel } = message;
  const senderName = fields?.senderName ?? textOf(senderLabel);
  return {
    type: fields?.kind === 'compaction' || fields?.kind === 'reset' ? fields.kind : 'message',
    message: { ...message, __openclaw: { ...fields, senderName } },
  };
}

/** Newest first. */
export async function readLatestEntries(connection: Connection, session: SessionName): Promise<TranscriptEntry[]> {
  const page = await readHistory(connection, session, { limit: LATEST_MESSAGES, offset: 0, maxChars: GLANCE_CHARS });
  return page.messages.map(toEntry).reverse();
}

export function isResetMarker(message: HistoryMessage | undefined): boolean {
  return message?.__openclaw?.kind === 'reset';
}

function isCompaction(message: HistoryMessage): boolean {
  return message.__openclaw?.kind === 'compaction';
}

/** The marker of the reset that began a conversation. The messages ahead of it stay in context until a compaction. */
export type LastReset = Readonly<{ id: unknown; keptTail: boolean; keptIds: readonly unknown[] }>;

export type TimesEstimate = Readonly<{ sessionStartedAt?: number; lastInteractionAt?: number; lastReset?: LastReset }>;

/** The socket does not give the times that resets count from, so they are read off the conversation. */
export async function estimateTimes(connection: Connection, session: Session): Promise<TimesEstimate> {
  const glance = (limit: number, offset: number): Promise<HistoryPage> =>
    readHistory(connection, session, { limit, offset, maxChars: GLANCE_CHARS });
  const recent = await glance(RECENT_MESSAGES, 0);
  const fromOldest = Math.max(0, (recent.totalMessages ?? 0) - FIRST_MESSAGES);
  const { messages: first } = recent.hasMore ? await glance(FIRST_MESSAGES, fromOldest) : recent;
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
