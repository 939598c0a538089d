import type { TranscriptEntry } from '../transcript/entry';
import { viewEntry } from '../transcript/item';
import { findSnippet, type Query, type Snippet } from './query';

/** `sender` is the person who said it, where a name or an id is known. */
export type Match = Snippet & Readonly<{ itemId: string; atMs: number | null; sender?: string }>;

/** Only what a reader would see counts: never a header, a field's name, an id or a signature. */
export function matchIn(entry: TranscriptEntry, itemId: string, query: Query): Match | undefined {
  const item = viewEntry(entry, itemId, Number.POSITIVE_INFINITY);
  if (!item || !('parts' in item)) return undefined;
  const sender = item.kind === 'message' && item.speaker === 'person' && item.sender;
  for (const text of [...item.parts.map((part) => part.text), (item.kind === 'message' && item.error) || '']) {
    const found = findSnippet(text, query);
    if (found) return { itemId, atMs: item.atMs, ...found, ...(sender && { sender }) };
  }
  return undefined;
}
