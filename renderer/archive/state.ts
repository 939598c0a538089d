import type { SearchHit } from '../../shared/api/archive';
import type { ConversationRef } from '../../shared/api/transcript';
import type { Text } from '../../shared/words';
import { createHomeStore } from '../app';

export type Grouping = 'chat' | 'day';

/** What the reading pane shows. A hit gives a name, since the listing may not hold its conversation. */
export type Opened = Readonly<{
  conversation: ConversationRef;
  name?: Text | null;
  mayBeEarlier?: true;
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

export function conversationId(ref: ConversationRef, itemId = ''): string {
  return `${ref.agentId}/${'key' in ref ? ref.key : ref.file}/${itemId}`;
}
