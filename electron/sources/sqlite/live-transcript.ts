import type { Mark } from '../../../shared/archive/stretches';
import { MAX_LINE_BYTES } from '../../store/lines';
import type { Connection } from './connection';
import { unpackZstd } from './runtime';
import type { Opening, Span, StoredEvent, Transcript, Way } from './transcript';

/** A glance needs few events and a search all of them, so each query asks for more than the last. */
const EVENTS_AT_ONCE = { first: 8, most: 512 };

/** Takes the transcript, and the last event that OpenClaw has placed on or off the branch. */
const ACTIVE = `e.session_id = ? AND (e.seq > ? OR EXISTS (
  SELECT 1 FROM session_transcript_active_events a WHERE a.session_id = e.session_id AND a.event_seq = e.seq))`;
const IN_SPAN = `${ACTIVE} AND e.seq > ? AND e.seq <= ?`;
const ORDER = { on: 'ORDER BY e.seq LIMIT ?', back: 'ORDER BY e.seq DESC LIMIT ?' };

const IS_SHORT = 'coalesce(octet_length(e.event_json) < 32768, false)';

const byWay = (sql: string): Record<Way, string> => ({ on: `${sql} ${ORDER.on}`, back: `${sql} ${ORDER.back}` });
const eventsWith = (packed: string): Record<Way, string> =>
  byWay(`SELECT e.seq, CAST(e.event_json AS BLOB), ${packed} FROM transcript_events e
    WHERE (? OR NOT ${IS_SHORT}) AND ${IN_SPAN}`);

const marksWith = (id: string, time: string): Record<Way, string> =>
  byWay(`SELECT e.seq, ${id}, ${time} FROM transcript_event_identities e WHERE ${IN_SPAN} AND e.event_type = ?`);
const lookedUp = (column: string): string => `(SELECT ${column} FROM transcript_event_identities
  WHERE session_id = e.session_id AND event_type = e.event_type AND seq = e.seq)`;

/** For columns that the index by type lacks, SQLite walks the events in order. That soon finds a message, but no reset. */
const MARKS = {
  common: marksWith('e.event_id', 'e.created_at'),
  rare: marksWith(lookedUp('event_id'), lookedUp('created_at')),
};
const EVENTS = {
  plain: eventsWith('NULL, NULL'),
  compressed: eventsWith('e.event_zstd, iif(e.event_json IS NULL, e.event_utf8_bytes, NULL)'),
};
const SHORT_ONES_JOINED = `SELECT CAST(group_concat(e.event_json, char(10)) AS BLOB) FROM transcript_events e
  WHERE e.session_id = ? AND e.seq > ? AND e.seq <= ? AND ${IS_SHORT}`;
const SEQ_OF = `SELECT e.seq FROM transcript_event_identities e WHERE ${ACTIVE} AND e.event_id = ?`;
const INDEXED = 'SELECT indexed_seq FROM session_transcript_index_state WHERE session_id = ? AND NOT needs_rebuild';

type EventRow = [seq: number, json: Uint8Array | null, packed: Uint8Array | null, bytes: number | null];

function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function eventOf([seq, json, packed, bytes]: EventRow): StoredEvent {
  if (json) return { seq, bytes: json.length, json: bufferOf(json) };
  try {
    return { seq, bytes: bytes ?? 0, json: packed && unpackZstd(packed, MAX_LINE_BYTES) };
  } catch {
    return { seq, bytes: bytes ?? 0, json: null };
  }
}

/** A transcript whose events are rows. While OpenClaw is yet to work out its branch, every event counts. */
export class LiveTranscript implements Transcript {
  private readonly scope: readonly [sessionId: string, indexedSeq: number];

  constructor(
    private readonly connection: Connection,
    { sessionId, everyBranch }: Opening,
  ) {
    const indexedSeq = everyBranch ? undefined : connection.all<[number]>(INDEXED, sessionId)[0]?.[0];
    this.scope = [sessionId, indexedSeq ?? -1];
  }

  marks(type: string, { after, upTo }: Span, way: Way, most: number): Mark[] {
    const sql = MARKS[type === 'message' ? 'common' : 'rare'][way];
    return this.connection
      .all<[number, string, number]>(sql, ...this.scope, after, upTo, type, most)
      .map(([seq, id, atMs]) => ({ seq, id, atMs }));
  }

  *events({ after, upTo }: Span, way: Way, shortOnesToo = true): Generator<StoredEvent> {
    const { connection } = this;
    const sql = EVENTS[connection.layout.compresses ? 'compressed' : 'plain'][way];
    for (let most = EVENTS_AT_ONCE.first; after < upTo; most = Math.min(most * 8, EVENTS_AT_ONCE.most)) {
      const rows = connection.all<EventRow>(sql, Number(shortOnesToo), ...this.scope, after, upTo, most);
      for (const row of rows) yield eventOf(row);
      const reached = rows[most - 1]?.[0];
      if (reached === undefined) return;
      if (way === 'on') after = reached;
      else upTo = reached - 1;
    }
  }

  /** Short events are read three times as fast in one piece as row by row. `span` must have an end. */
  *screened({ after, upTo }: Span, mayHold: (lines: Buffer) => boolean): Generator<StoredEvent> {
    for (let from = after; from < upTo; from += EVENTS_AT_ONCE.most) {
      const part = { after: from, upTo: Math.min(upTo, from + EVENTS_AT_ONCE.most) };
      const lines = this.connection.all<[Uint8Array | null]>(SHORT_ONES_JOINED, this.scope[0], from, part.upTo)[0]?.[0];
      yield* this.events(part, 'on', Boolean(lines && mayHold(bufferOf(lines))));
    }
  }

  seqOf(eventId: string): number | undefined {
    return this.connection.all<[number]>(SEQ_OF, ...this.scope, eventId)[0]?.[0];
  }

  bytesIn({ after, upTo }: Span): number {
    const packed = this.connection.layout.compresses ? 'e.event_utf8_bytes' : '0';
    const sql = `SELECT total(coalesce(octet_length(e.event_json), ${packed})) FROM transcript_events e WHERE ${IN_SPAN}`;
    return this.connection.all<[number]>(sql, ...this.scope, after, upTo)[0]?.[0] ?? 0;
  }
}
