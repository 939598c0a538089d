import { type NewConversation, startingRow } from '../lifecycle/rollover';
import type { SessionRow } from '../sessions/row';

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
