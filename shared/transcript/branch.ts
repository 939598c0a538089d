import type { TranscriptEntry } from './entry';

/** `undefined` is a damaged line. */
type Line = TranscriptEntry | undefined;

const parentOf = (entry: TranscriptEntry): unknown => (entry.type === 'leaf' ? entry.targetId : entry.parentId);

/** The path through lines that are all at hand, from the first of them, where `ids` tells which parents exist. */
function* pathThrough(newestFirst: readonly TranscriptEntry[], ids: ReadonlySet<unknown>): Generator<TranscriptEntry> {
  let wanted: unknown;
  for (const entry of newestFirst) {
    if (wanted !== undefined && ids.has(wanted) && entry.id !== wanted) continue;
    yield entry;
    wanted = parentOf(entry);
    if (wanted === null) return;
  }
}

/**
 * The path from the tip to the root. Past a damaged or deleted line, it takes up the entry before that line. Only the
 * transcript's start shows that a parent is gone, so up to `keepChars` of the entries on the way there are kept.
 */
export function* activeBranch(newestFirst: Iterable<Line>, keepChars: number): Generator<TranscriptEntry> {
  const passedIds = new Set<unknown>();
  let passed: TranscriptEntry[] = [];
  let room = keepChars;
  let wanted: unknown;
  for (const entry of newestFirst) {
    // A damaged line further back says nothing about a parent that should have come by now.
    if (!entry) wanted = passed.length > 0 ? wanted : undefined;
    else if (wanted === undefined || entry.id === wanted) {
      [wanted, passed, room] = [parentOf(entry), [], keepChars];
      passedIds.clear();
      yield entry;
    } else {
      passedIds.add(entry.id);
      if (room > 0) passed.push(entry);
      if (room > 0) room -= contentChars(entry.message?.content ?? entry.content);
    }
    if (wanted === null) return;
  }
  yield* pathThrough(passed, passedIds);
}

export function contentChars(content: unknown = ''): number {
  return (typeof content === 'string' ? content : JSON.stringify(content)).length;
}
