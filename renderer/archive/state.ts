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
  sought?: Readonly<{ itemId: string; words: string }>;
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

export function conversationOf({ agentId, file, sessionKey }: SearchHit): ConversationRef {
  return file === null ? { agentId, key: sessionKey ?? '' } : { agentId, file };
}

/** A search names where a conversation was when it ran. */
export function isCurrent(
  { agentId, sessionKey, sessionId, file }: SearchHit,
  sessions: ReadonlyMap<string, SessionView> | null,
): boolean {
  if (!sessions) return file === null;
  return sessions.get(sessionHandle({ agentId, key: sessionKey ?? '' }))?.sessionId === sessionId;
}

/** Where a hit's conversation is now. Nothing while it has left its session, and the listing does not have it yet. */
export function placeOf(
  hit: SearchHit,
  current: boolean,
  listed: readonly ArchivedConversation[] = [],
): ConversationRef | undefined {
  const { agentId, sessionId, sessionKey, file } = hit;
  const own = listed.filter((each) => each.agentId === agentId && each.sessionId === sessionId);
  if (file !== null && (!current || own.some((each) => each.file === file))) return { agentId, file };
  if (current) return { agentId, key: sessionKey ?? '' };
  const archive = own.find(({ kind }) => kind !== 'bak');
  return archive && { agentId, file: archive.file };
}

export function conversationId(ref: ConversationRef, itemId = ''): string {
  return `${ref.agentId}/${'key' in ref ? ref.key : ref.file}/${itemId}`;
}
