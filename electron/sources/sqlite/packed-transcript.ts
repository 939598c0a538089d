import type { Mark } from '../../../shared/archive/stretches';
import { entryTimeMs } from '../../../shared/transcript/entry';
import { isRecord, jsonOf, textOf } from '../../../shared/values';
import { entryOf, type Span, type StoredEvent, type Transcript, type Way } from './transcript';

const NEWLINE = 0x0a;

function* linesIn(text: Buffer): Generator<Buffer> {
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf(NEWLINE, start);
    const end = found < 0 ? text.length : found;
    if (end > start) yield text.subarray(start, end);
    start = end + 1;
  }
}

/** A transcript that was packed into one piece, and is held whole while it is read. */
export class PackedTranscript implements Transcript {
  private constructor(private readonly all: readonly StoredEvent[]) {}

  /** An archive does not say which branch was in force, so every line counts, as in a 2026.7 file. */
  static ofArchive(text: Buffer): PackedTranscript {
    return new PackedTranscript(Array.from(linesIn(text), (json, seq) => ({ seq, bytes: json.length, json })));
  }

  /** Cold storage holds the rows that were taken out of the tables, one to a line. */
  static ofColdRows(text: Buffer, everyBranch = false): PackedTranscript {
    const events: StoredEvent[] = [];
    const active = new Set<unknown>();
    for (const line of linesIn(text)) {
      const record = jsonOf(line.toString());
      if (!isRecord(record) || !isRecord(record.row)) continue;
      const { seq, event_json: text, event_seq: activeSeq } = record.row;
      if (record.kind === 'active') active.add(activeSeq);
      if (record.kind !== 'event' || typeof seq !== 'number') continue;
      const json = typeof text === 'string' ? Buffer.from(text) : null;
      events.push({ seq, bytes: json?.length ?? 0, json });
    }
    const onBranch = events.filter(({ seq }) => everyBranch || active.size === 0 || active.has(seq));
    return new PackedTranscript(onBranch.sort((a, b) => a.seq - b.seq));
  }

  marks(type: string, span: Span, way: Way, most: number): Mark[] {
    const marks: Mark[] = [];
    for (const event of this.events(span, way)) {
      const entry = event.json?.includes(`"${type}"`) ? entryOf(event) : undefined;
      if (entry?.type !== type) continue;
      const mark = { seq: event.seq, id: textOf(entry.id) ?? '', atMs: entryTimeMs(entry) ?? 0 };
      if (marks.push(mark) === most) break;
    }
    return marks;
  }

  events({ after, upTo }: Span, way: Way): StoredEvent[] {
    const events = this.all.filter(({ seq }) => seq > after && seq <= upTo);
    return way === 'on' ? events : events.reverse();
  }

  screened(span: Span): StoredEvent[] {
    return this.events(span, 'on');
  }

  seqOf(eventId: string): number | undefined {
    return this.all.find((event) => event.json?.includes(eventId) && entryOf(event)?.id === eventId)?.seq;
  }

  bytesIn(span: Span): number {
    return this.events(span, 'on').reduce((sum, { bytes }) => sum + bytes, 0);
  }
}
