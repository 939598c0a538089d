import { type NewConversation, startingRow } from '../lifecycle/rollover';
import { pickFields, type SessionRow } from '../sessions/row';
import { promptUsage, type TranscriptEntry } from '../transcript/entry';
import { amountOf } from '../values';

/** What belongs to a conversation and not to its chat, and so comes back with it. */
const CONVERSATION_FIELDS = [
  ...['providerOverride', 'modelOverride', 'modelOverrideSource', 'modelProvider', 'model', 'contextTokens'],
  ...['totalTokens', 'totalTokensFresh', 'estimatedTotalTokens', 'compactionCount', 'compactionCheckpoints'],
];

/**
 * The row that makes an earlier conversation current, with a reset period that starts now. `chat` is the session's
 * row today, or the last one known; `ended` is its row when this conversation ended, if that was recorded.
 */
export function restoredRow(
  key: string,
  { chat, ended }: Readonly<{ chat: SessionRow | undefined; ended: SessionRow | undefined }>,
  conversation: NewConversation,
): SessionRow {
  // With no figure of its own, the context is read from the transcript. It is never the zero of a new conversation.
  const returning = ended
    ? Object.fromEntries(CONVERSATION_FIELDS.map((field) => [field, ended[field]]))
    : { totalTokens: undefined, totalTokensFresh: undefined };
  return { ...startingRow(key, chat, conversation, true), ...returning };
}

/** A rewind moves no clock and no route. */
const UNMOVED_FIELDS = [
  ...['sessionStartedAt', 'estimatedStartedAt', 'lastInteractionAt', 'modelProvider', 'model', 'contextTokens'],
  ...['dockedFrom', 'route', 'deliveryContext', 'lastChannel', 'lastTo', 'lastAccountId', 'lastThreadId', 'archivedAt'],
];

/** The size of the context that these entries leave: 0 with no message, and unknown with no figure. */
function sizeFields(newestFirst: Iterable<TranscriptEntry>): SessionRow {
  let hasMessages = false;
  for (const entry of newestFirst) {
    const usage = promptUsage(entry);
    const tokens = entry.type === 'compaction' ? amountOf(entry.tokensAfter) : usage?.promptTokens;
    hasMessages ||= entry.type === 'message' || entry.type === 'compaction';
    if (tokens) return { totalTokens: tokens, ...(usage?.estimated !== false && { estimatedTotalTokens: tokens }) };
    if (entry.type === 'compaction') break;
  }
  return hasMessages ? { totalTokens: undefined, totalTokensFresh: undefined } : {};
}

/** The row of the copy that a rewind goes on in. `undone` is how many compactions it goes back past. */
export function rewoundRow(
  key: string,
  old: SessionRow,
  copy: NewConversation,
  newestFirst: Iterable<TranscriptEntry>,
  undone: number,
): SessionRow {
  return {
    ...startingRow(key, old, copy, true),
    ...pickFields(old, [...UNMOVED_FIELDS, 'systemPromptReport']),
    ...sizeFields(newestFirst),
    compactionCount: Math.max(0, (amountOf(old.compactionCount) ?? 0) - undone),
  };
}
