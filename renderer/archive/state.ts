import type { ArchivedConversation, SearchHit } from '../../shared/api/archive';
import type { ConversationRef } from '../../shared/api/transcript';
import { sessionHandle } from '../../shared/sessions/row';
import type { SessionView } from '../../shared/sessions/view';
import type { Text } from '../../shared/words';
import { createHomeStore } from '../app';

export type Grouping = 'chat' | 'day';

/** What the reading pane shows. A hit gives a name, since the listing may not hold its conversation. */
export type Opened = Readonly<{
  conversation: ConversationRef;
  name?: Text | null;
  mayBeEarlier?: true;
  /** The hit that it was opened at, whose conversation may since have been reset or restored. */
  hit?: SearchHit;
  sought?: Readonly<{ itemId: string; words?: string }>;
}>;

type ArchiveView = Readonly<{
  text: string;
  showing: 'people' | 'automated';
  grouping: Grouping;
  opened: Opened | null;
}>;

export const useArchiveView = createHomeStore<ArchiveView>(() => ({
  text: '',
  showing: 'people',
  grouping: 'chat',
  opened: null,
}));

export function open(opened: Opened): void {
  useArchiveView.setState({ opened });
}

export function conversationOf({ agentId, conversationId, file, sessionKey }: SearchHit): ConversationRef {
  return file === null ? { agentId, key: sessionKey ?? '' } : { conversationId };
}

/** Cleanup knows a conversation by its file alone. */
export function listedAs(
  ref: ConversationRef,
  listed: readonly ArchivedConversation[] = [],
): ArchivedConversation | undefined {
  if ('key' in ref) return undefined;
  return listed.find((each) =>
    'file' in ref ? each.agentId === ref.agentId && each.file === ref.file : each.conversationId === ref.conversationId,
  );
}

/** Changes when a session's conversation ends. In a database, a reset keeps the id and moves the start. */
export function conversationStamp({ sessionId, times }: SessionView): string {
  return `${sessionId}@${times.estimated ? '' : times.startedAt}`;
}

/** A search names where a conversation was when it ran. */
export function isCurrent(
  { agentId, sessionKey, sessionId, file, since }: SearchHit,
  sessions: ReadonlyMap<string, SessionView> | undefined,
): boolean {
  if (!sessions) return file === null;
  const session = sessions.get(sessionHandle({ agentId, key: sessionKey ?? '' }));
  if (session?.sessionId !== sessionId) return false;
  return since === undefined || (file === null && session.times.startedAt === since);
}

/** Where a hit's conversation is now. Nothing while it has left its session, and the listing does not have it yet. */
export function whereNow(
  hit: SearchHit,
  current: boolean,
  listed: readonly ArchivedConversation[] = [],
): ConversationRef | undefined {
  const { agentId, conversationId, sessionId, sessionKey, file, since } = hit;
  // A database's conversation keeps its id as it ends.
  if (since !== undefined && !current) return { conversationId };
  const own = listed.filter((each) => each.agentId === agentId && each.sessionId === sessionId);
  if (file !== null && (!current || listedAs({ conversationId }, own))) return { conversationId };
  if (current) return { agentId, key: sessionKey ?? '' };
  const archive = own.find(({ kind }) => kind !== 'bak');
  return archive && { conversationId: archive.conversationId };
}

export function hitId({ conversationId, itemId }: SearchHit): string {
  return `${conversationId}/${itemId}`;
}
