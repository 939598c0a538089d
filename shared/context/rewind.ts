import type { RewindPreview } from '../api/sessions';
import { Failure } from '../failure';
import { openingOf, type TranscriptItem } from '../transcript/item';
import { reason } from '../words';
import { tokensOf } from './breakdown';

export type PersonsMessage = TranscriptItem & Readonly<{ kind: 'message'; entryId: string }>;

/** A message that a reset has kept lies before that reset, where OpenClaw's rewind does nothing. */
export function mayRewindTo(item: TranscriptItem): item is PersonsMessage {
  return item.kind === 'message' && item.speaker === 'person' && !item.kept && item.entryId !== undefined;
}

/** `target` goes, with all that came after it. */
export type Rewind = Readonly<{ target: PersonsMessage; preview: RewindPreview }>;

/** Goes back from the end of the current conversation to the message. */
export async function planRewind(newestFirst: AsyncIterable<TranscriptItem>, itemId: string): Promise<Rewind> {
  const dropped = { messages: 0, tokens: 0, compactions: 0 };
  const senders = new Set<string>();
  for await (const item of newestFirst) {
    if (item.kind === 'reset') break;
    if (item.kind === 'compaction') dropped.compactions++;
    else dropped.tokens += tokensOf(item);
    if (item.kind === 'message' || item.kind === 'oversized') dropped.messages++;
    if (item.kind === 'message' && item.speaker === 'person' && item.sender) senders.add(item.sender);
    if (item.id !== itemId) continue;
    if (!mayRewindTo(item)) throw new Failure('refused', reason('rewind.no.person'));
    return { target: item, preview: { ...dropped, opening: openingOf(item), senders: [...senders].reverse() } };
  }
  throw new Failure('refused', reason('rewind.no.reset'));
}
