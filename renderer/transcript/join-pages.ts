import { isSameConversation, type TranscriptPage } from '../../shared/api/transcript';

/** A conversation left open for weeks starts over from its latest page, once the reader is at its end. */
const MAX_FOLLOWED_ITEMS = 500;

/** Adds the latest page to what is held. What is held already keeps its identity, and so is not drawn again. */
export function withLatest(held: TranscriptPage, latest: TranscriptPage, atEnd: boolean): TranscriptPage {
  if (held.ended) return held;
  if (!isSameConversation(held, latest)) return latest;
  const [lastHeld, last] = [held.items.at(-1), latest.items.at(-1)];
  // A run of damaged lines keeps its id as it grows.
  const unchanged =
    lastHeld?.id === last?.id && (last?.kind !== 'damage' || JSON.stringify(lastHeld) === JSON.stringify(last));
  if (unchanged || held.later !== null) return held;
  const heldById = new Map(held.items.map((item) => [item.id, item]));
  const overlap = held.items.findIndex((item) => item.id === latest.items[0]?.id);
  if (overlap < 0 || (atEnd && held.items.length > MAX_FOLLOWED_ITEMS)) return latest;
  const items = latest.items.map((item) => (item.kind !== 'damage' && heldById.get(item.id)) || item);
  return { ...held, items: [...held.items.slice(0, overlap), ...items] };
}

/** Adds the page next to what is held. Cursors may drift as a conversation grows, so repeats are dropped. */
export function withNeighbour(held: TranscriptPage, page: TranscriptPage, side: 'earlier' | 'later'): TranscriptPage {
  if (!isSameConversation(held, page)) return held;
  // The file was rewritten, and the answer is its latest page.
  if (side === 'later' && page.items.some((item) => item.id === held.items.at(-1)?.id)) return page;
  const heldIds = new Set(held.items.map((item) => item.id));
  const added = page.items.filter((item) => !heldIds.has(item.id));
  const items = side === 'earlier' ? [...added, ...held.items] : [...held.items, ...added];
  return { ...held, items, [side]: page[side], ended: held.ended || page.ended };
}
