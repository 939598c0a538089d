import type { TranscriptPage } from '../../../shared/api/transcript';
import { type TranscriptItem, viewEntry } from '../../../shared/transcript/item';
import { textOf } from '../../../shared/values';
import { MAX_LINE_BYTES } from '../../store/lines';
import type { PageRequest } from '../source';
import {
  entryAt,
  entryOf,
  itemId,
  lastMark,
  type Span,
  type StoredEvent,
  type Transcript,
  type Way,
  WHOLE,
} from './transcript';

/** A page of long events ends early. */
const PAGE_BYTES = 2 * 1024 * 1024;

/** What a reader is shown. The events before `keptBefore` are the tail that a reset kept. */
type View = Readonly<{ span: Span; keptBefore: number }>;

/** `items` are oldest first, and `next` is where the next run would begin. */
type Run = Readonly<{ items: TranscriptItem[]; next: number | null }>;

/** The conversation that begins after `from`, with the reset that closed it. By default, the transcript's last. */
export function ownSpan(transcript: Transcript, from: number | undefined): Span {
  const span = { ...WHOLE, after: from ?? lastMark(transcript, 'reset')?.seq ?? WHOLE.after };
  return { ...span, upTo: transcript.marks('reset', span, 'on', 1)[0]?.seq ?? span.upTo };
}

/** The first event that a reset or a compaction left in the model's context. */
function firstKeptBy(transcript: Transcript, seq: number): number {
  const id = textOf(entryAt(transcript, seq)?.firstKeptEntryId);
  return Math.min(seq, (id ? transcript.seqOf(id) : undefined) ?? seq);
}

/** A current conversation begins with its reset, and before that with what the model is still given. */
function currentView(transcript: Transcript): View {
  const span = ownSpan(transcript, undefined);
  const resetSeq = span.after;
  if (resetSeq === WHOLE.after) return { span, keptBefore: resetSeq };
  const compaction = lastMark(transcript, 'compaction', span);
  const firstKept = Math.max(
    firstKeptBy(transcript, resetSeq),
    compaction ? firstKeptBy(transcript, compaction.seq) : 0,
  );
  return { span: { ...span, after: Math.min(firstKept, resetSeq) - 1 }, keptBefore: resetSeq };
}

function itemOf(event: StoredEvent, { keptBefore }: View, whole: boolean): TranscriptItem | undefined {
  const entry = entryOf(event);
  const id = itemId(event.seq, entry);
  if (!entry && event.bytes > MAX_LINE_BYTES) return { id, atMs: null, kind: 'oversized', bytes: event.bytes };
  if (!entry) return { id, atMs: null, kind: 'damage', lines: 1 };
  const item = viewEntry(entry, id, whole ? Number.POSITIVE_INFINITY : undefined);
  if (event.seq >= keptBefore || item?.kind === 'reset') return item;
  return item?.kind === 'message' && entry.type === 'message' ? { ...item, kept: true } : undefined;
}

/** `from` lies between two events: just before the one of that number. */
function readRun(transcript: Transcript, view: View, way: Way, from: number | undefined, request: PageRequest): Run {
  const { after, upTo } = view.span;
  const edge = from === undefined ? upTo : Math.max(after, Math.min(upTo, from - 1));
  const items: TranscriptItem[] = [];
  let bytes = 0;
  let next: number | null = null;
  for (const event of transcript.events(way === 'back' ? { after, upTo: edge } : { after: edge, upTo }, way)) {
    const item = itemOf(event, view, request.whole);
    if (!item) continue;
    if (items.length >= request.limit || bytes > PAGE_BYTES) {
      next = way === 'back' ? event.seq + 1 : event.seq;
      break;
    }
    items.push(item);
    bytes += event.bytes;
  }
  return { items: way === 'back' ? items.reverse() : items, next };
}

/** Reads only the page's own events. A cursor that is not this conversation's gives its latest page. */
export function readPage(
  transcript: Transcript,
  from: number | undefined,
  request: PageRequest,
): Omit<TranscriptPage, 'sessionId'> {
  const view = from === undefined ? currentView(transcript) : { span: ownSpan(transcript, from), keptBefore: from };
  const stretch = `${view.span.after}/${view.keptBefore}`;
  const cursorAt = (seq: number | null | undefined): string | null => seq?.toString() ?? null;
  const named = Number.parseInt(request.around ?? request.after ?? request.before ?? '', 10);
  const place = named > view.span.after && named <= view.span.upTo ? named : undefined;
  if (place === undefined || !(request.around ?? request.after)) {
    const back = readRun(transcript, view, 'back', place, request);
    return { stretch, items: back.items, earlier: cursorAt(back.next), later: cursorAt(place) };
  }
  const limitBefore = request.around ? Math.floor(request.limit / 2) : 0;
  const back = readRun(transcript, view, 'back', place, { ...request, limit: limitBefore });
  const on = readRun(transcript, view, 'on', place, { ...request, limit: request.limit - limitBefore });
  return { stretch, items: [...back.items, ...on.items], earlier: cursorAt(back.next), later: cursorAt(on.next) };
}
