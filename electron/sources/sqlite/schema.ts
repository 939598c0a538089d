import { Failure } from '../../../shared/failure';
import { reason } from '../../../shared/words';

/** The schema is OpenClaw's own, and its version moves with tables that we never read. So these are what is checked. */
const NEEDED = {
  session_nodes: ['session_key', 'entry_json'],
  session_windows: ['session_id', 'session_key', 'created_at'],
  transcript_events: ['session_id', 'seq', 'event_json'],
  transcript_event_identities: ['session_id', 'event_id', 'seq', 'event_type', 'created_at'],
  session_transcript_active_events: ['session_id', 'event_seq'],
  session_transcript_index_state: ['session_id', 'indexed_seq', 'needs_rebuild', 'updated_at'],
  session_transcript_archives: [
    'session_id',
    'session_key',
    'reason',
    'encoding',
    'archive_blob',
    'archive_name',
    'created_at',
  ],
};
const COMPRESSED = ['event_zstd', 'event_utf8_bytes'];
const COLD = ['session_id', 'archive_name', 'archive_blob'];
const NAMED_AT_MOST = 3;

/** 2026.8.1 has neither. */
export type Layout = Readonly<{ compresses: boolean; hasColdStorage: boolean }>;

export function checkLayout(file: string, columnsOf: (table: string) => string[]): Layout {
  const cold = columnsOf('session_transcript_cold_archives');
  const events = columnsOf('transcript_events');
  const layout = { compresses: COMPRESSED.some((column) => events.includes(column)), hasColdStorage: cold.length > 0 };
  const needed = {
    ...NEEDED,
    ...(layout.compresses && { transcript_events: [...NEEDED.transcript_events, ...COMPRESSED] }),
    ...(layout.hasColdStorage && { session_transcript_cold_archives: COLD }),
  };
  const lacking = Object.entries(needed).flatMap(([table, columns]) => {
    const present = columnsOf(table);
    if (present.length === 0) return table;
    return columns.flatMap((column) => (present.includes(column) ? [] : `${table}.${column}`));
  });
  if (lacking.length === 0) return layout;
  const lacks = lacking.slice(0, NAMED_AT_MOST).join(', ') + (lacking.length > NAMED_AT_MOST ? ', …' : '');
  throw new Failure('store-unreadable', reason('database.differs', { file, lacks }));
}
