import type { TranscriptPage } from '../../../shared/api/transcript';
import { Failure } from '../../../shared/failure';
import { parseEntry } from '../../../shared/transcript/entry';
import { type TranscriptItem, viewEntry } from '../../../shared/transcript/item';
import { breather } from '../../store/breathe';
import { type Line, linesBackward, linesForward, MAX_LINE_BYTES } from '../../store/lines';
import { damageIn } from './damage';
import { unreadable } from './unreadable';

const SHOWN_LINE_BYTES = 512 * 1024;
/** A page of long lines ends early. */
const PAGE_BYTES = 2 * 1024 * 1024;
/** How much is read for a page, at most, to tell whether a parent is missing. */
const GAP_SEARCH_BYTES = 4 * 1024 * 1024;

export type PageRequest = Readonly<{ before?: string; after?: string; around?: string; limit: number; whole: boolean }>;

/** `items` are oldest first, and `next` is where the next run would begin. */
type Run = Readonly<{ items: TranscriptItem[]; next: number | null }>;

/** The length tells a line from another that a rewrite has put in its place. */
export function itemId({ start, end }: Pick<Line, 'start' | 'end'>): string {
  return `${start}+${end - start}`;
}

function itemOf(line: Line, whole: boolean): TranscriptItem | undefined {
  const id = itemId(line);
  if (line.cut && line.text.trimStart().startsWith('{')) {
    return { id, atMs: null, kind: 'oversized', bytes: line.end - line.start };
  }
  const entry = parseEntry(line.text);
  if (!entry) return { id, atMs: null, kind: 'damage', lines: 1 };
  return viewEntry(entry, id, whole ? Number.POSITIVE_INFINITY : undefined);
}

/** Marks the places between `start` and `end` where a line was taken out. An id begins with its item's offset. */
function withGaps(path: string, items: TranscriptItem[], start: number, end: number): TranscriptItem[] {
  const floor = end - GAP_SEARCH_BYTES;
  if (start >= end || start < floor) return items;
  const marks = [...new Set(damageIn(path, { floor, start, end }).gaps)].map(
    (at): TranscriptItem => ({
      id: itemId({ start: at, end: at }),
      atMs: null,
      kind: 'damage',
      lines: 1,
      missing: true,
    }),
  );
  return [...marks, ...items].sort((a, b) => Number.parseInt(a.id, 10) - Number.parseInt(b.id, 10));
}

async function readRun(path: string, way: 'back' | 'on', from: number | undefined, request: PageRequest): Promise<Run> {
  const maxLineBytes = request.whole ? MAX_LINE_BYTES : SHOWN_LINE_BYTES;
  const items: TranscriptItem[] = [];
  const breathe = breather();
  let bytes = 0;
  let reached = from ?? 0;
  let end = from;
  const runTo = (next: number | null): Run =>
    way === 'back'
      ? { items: withGaps(path, items.reverse(), next ?? 0, end ?? 0), next }
      : { items: withGaps(path, items, from ?? 0, reached), next };
  for (const line of (way === 'back' ? linesBackward : linesForward)(path, { from, maxLineBytes })) {
    await breathe();
    end ??= line.end + 1;
    const item = itemOf(line, request.whole);
    if (!item) continue;
    const last = items.at(-1);
    if (item.kind === 'damage' && last?.kind === 'damage') {
      items[items.length - 1] = { ...(way === 'back' ? item : last), lines: last.lines + 1 };
    } else if (items.length >= request.limit || bytes > PAGE_BYTES) {
      return runTo(reached);
    } else {
      items.push(item);
      bytes += line.text.length;
    }
    reached = way === 'back' ? line.start : line.end + 1;
  }
  return runTo(null);
}

/** The cursor's offset, unless the file was rewritten and no line starts there any more. */
function offsetOf(path: string, cursor: string | undefined): number | undefined {
  const offset = Number.parseInt(cursor ?? '', 10);
  if (!Number.isSafeInteger(offset) || offset < 0) return undefined;
  const [previous] = linesBackward(path, { from: offset, maxLineBytes: 64 });
  const [next] = linesForward(path, { from: offset, maxLineBytes: 64 });
  return next && (!previous || previous.end < offset) ? offset : undefined;
}

/** Reads only the page's own lines. A cursor that no longer fits the file gives the latest page. */
export async function readPage(path: string, request: PageRequest): Promise<Omit<TranscriptPage, 'sessionId'>> {
  const cursorAt = (offset: number | null | undefined): string | null => offset?.toString() ?? null;
  const offset = offsetOf(path, request.around ?? request.after ?? request.before);
  if (offset === undefined || !(request.around ?? request.after)) {
    const back = await readRun(path, 'back', offset, request);
    return { items: back.items, earlier: cursorAt(back.next), later: cursorAt(offset) };
  }
  const limitBefore = request.around ? Math.floor(request.limit / 2) : 0;
  const back = await readRun(path, 'back', offset, { ...request, limit: limitBefore });
  const on = await readRun(path, 'on', offset, { ...request, limit: request.limit - limitBefore });
  return { items: [...back.items, ...on.items], earlier: cursorAt(back.next), later: cursorAt(on.next) };
}

/** `readPage`, with a file's fault put in words. */
export function readFilePage(path: string, request: PageRequest): ReturnType<typeof readPage> {
  return readPage(path, request).catch((error) => {
    throw new Failure('file-unreadable', unreadable(path, error));
  });
}
