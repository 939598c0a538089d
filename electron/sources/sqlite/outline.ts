import type { Mark, Stretch } from '../../../shared/archive/stretches';
import { entryTimeMs, type TranscriptEntry } from '../../../shared/transcript/entry';
import { type Glance, glanceOver, lastHumanTurnIn } from '../../../shared/transcript/glance';
import { readReset } from '../../../shared/transcript/reset';
import {
  entryAt,
  entryOf,
  lastMark,
  type Span,
  type StoredEvent,
  type Transcript,
  type Way,
  WHOLE,
} from './transcript';

const HEAD_BYTES = 256 * 1024;
const RECENT_BYTES = 2 * 1024 * 1024;

/** `headerAt` is known only for an archive, whose database no longer says when it was made. */
export type Outline = Readonly<{ firstMessage?: Mark; headerAt?: number; stretches: readonly Stretch[] }>;

export type Description = Glance & Readonly<{ lastInteractionAt: number | null; bytes: number }>;

export function spanOf({ from, closedBy }: Stretch): Span {
  return { after: from, upTo: closedBy?.seq ?? WHOLE.upTo };
}

/** Cuts a transcript at its resets. It unpacks no event but those. */
export function outlineOf(transcript: Transcript, isArchive: boolean): Outline {
  const [firstMessage] = transcript.marks('message', WHOLE, 'on', 1);
  const resets = transcript.marks('reset', WHOLE, 'on', WHOLE.upTo);
  const stretches = [undefined, ...resets].map((opened, index): Stretch => {
    const closed = resets[index];
    const stretch = {
      from: opened?.seq ?? WHOLE.after,
      startedAt: (opened ?? firstMessage)?.atMs ?? null,
      closedBy: closed && { ...closed, ...readReset(entryAt(transcript, closed.seq) ?? { type: 'reset' }) },
    };
    const span = spanOf(stretch);
    const firstMessageAt = closed && transcript.marks('message', span, 'on', 1)[0]?.atMs;
    return { ...stretch, firstMessageAt, lastMessage: lastMark(transcript, 'message', span) };
  });
  const header = isArchive ? entryAt(transcript, 0) : undefined;
  return { firstMessage, headerAt: header && entryTimeMs(header), stretches };
}

function* upTo(maxBytes: number, transcript: Transcript, span: Span, way: Way): Generator<StoredEvent | 'cut'> {
  let room = maxBytes;
  for (const event of transcript.events(span, way)) {
    yield event;
    room -= event.bytes;
    if (room < 0) return yield 'cut';
  }
}

/** The last 2 MiB, newest first: for figures that are not worth a long read. */
export function* recentEvents(transcript: Transcript, span: Span): Generator<StoredEvent> {
  for (const event of upTo(RECENT_BYTES, transcript, span, 'back')) if (event !== 'cut') yield event;
}

export function* recentEntriesIn(transcript: Transcript, span: Span): Generator<TranscriptEntry> {
  for (const event of recentEvents(transcript, span)) {
    const entry = entryOf(event);
    if (entry) yield entry;
  }
}

function* headOf(transcript: Transcript, span: Span): Generator<TranscriptEntry | 'damaged' | 'cut'> {
  for (const event of upTo(HEAD_BYTES, transcript, span, 'on'))
    yield event === 'cut' ? event : (entryOf(event) ?? 'damaged');
}

export function describeSpan(transcript: Transcript, span: Span): Description {
  return {
    ...glanceOver(headOf(transcript, span)),
    lastInteractionAt: lastHumanTurnIn(recentEntriesIn(transcript, span)),
    bytes: transcript.bytesIn(span),
  };
}
