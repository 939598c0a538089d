import type { TranscriptEntry } from '../transcript/entry';
import { viewEntry } from '../transcript/item';
import { findSnippet, type Query, type Snippet } from './query';

export type Match = Snippet & Readonly<{ itemId: string; atMs: number | null }>;

/** Only what a reader would see counts: never a field's name, an id or a signature. */
export function matchIn(entry: TranscriptEntry, itemId: string, query: Query): Match | undefined {
  const item = viewEntry(entry, itemId, Number.POSITIVE_INFINITY);
  if (!item || !('parts' in item)) return undefined;
  for (const text of [...item.parts.map((part) => part.text), (item.kind === 'message' && item.error) || '']) {
    const found = findSnippet(text, query);
    if (found) return { itemId, atMs: item.atMs, ...found };
  }
  return undefined;
}
