import type { Mark } from '../../../shared/archive/stretches';
import { parseEntry, type TranscriptEntry } from '../../../shared/transcript/entry';

/** With an `archive` tag it is one that OpenClaw packed away when its session was deleted. */
export type TranscriptName = Readonly<{ sessionId: string; archive?: string }>;

/** With `everyBranch`, it is opened with the events that a rewind has left behind. */
export type Opening = TranscriptName & Readonly<{ everyBranch?: boolean }>;

export type Span = Readonly<{ after: number; upTo: number }>;
export type Way = 'on' | 'back';

export const WHOLE: Span = { after: -1, upTo: Number.MAX_SAFE_INTEGER };

/** `json` is null where it cannot be unpacked. `bytes` is its size as text. */
export type StoredEvent = Readonly<{ seq: number; bytes: number; json: Buffer | null }>;

/** The events on a transcript's branch in force, wherever they are kept. */
export interface Transcript {
  /** Finds events of one type without reading the others. */
  marks(type: 'message' | 'reset' | 'compaction', span: Span, way: Way, most: number): Mark[];
  events(span: Span, way: Way): Iterable<StoredEvent>;
  /** Oldest first, and perhaps without the events whose text, joined by line breaks, `mayHold` has turned down. */
  screened(span: Span, mayHold: (lines: Buffer) => boolean): Iterable<StoredEvent>;
  seqOf(eventId: string): number | undefined;
  bytesIn(span: Span): number;
}

/** Nothing, for a damaged one. */
export function entryOf(event: StoredEvent | undefined): TranscriptEntry | undefined {
  return parseEntry(event?.json?.toString() ?? '');
}

export function entryAt(transcript: Transcript, seq: number): TranscriptEntry | undefined {
  const [event] = transcript.events({ after: seq - 1, upTo: seq }, 'on');
  return entryOf(event);
}

export function lastMark(
  transcript: Transcript,
  type: 'message' | 'reset' | 'compaction',
  span = WHOLE,
): Mark | undefined {
  return transcript.marks(type, span, 'back', 1)[0];
}

/** The length of an event's id is OpenClaw's to choose, and a cursor's is limited. */
export function itemId(seq: number, entry: TranscriptEntry | undefined): string {
  return `${seq}:${String(entry?.id ?? '').slice(0, 8)}`;
}
