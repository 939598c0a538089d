/** Only the columns that a row needs in OpenClaw's own schema, so the same inserts fill a database that it made. */
export function tablesOf(release: '2026.8' | '2026.9'): string[] {
  const isNewer = release === '2026.9';
  return [
    `PRAGMA user_version = ${isNewer ? 23 : 19}`,
    'CREATE TABLE session_nodes (session_key TEXT PRIMARY KEY, current_session_id, entry_json, updated_at)',
    'CREATE TABLE session_windows (session_id TEXT PRIMARY KEY, session_key, created_at, updated_at)',
    `CREATE TABLE transcript_events (session_id TEXT, seq INTEGER, event_json, created_at,
      ${isNewer ? 'event_zstd, event_utf8_bytes, navigation_json,' : ''} PRIMARY KEY (session_id, seq))`,
    `CREATE TABLE transcript_event_identities (session_id TEXT, event_id TEXT, seq INTEGER, event_type TEXT,
      created_at INTEGER, PRIMARY KEY (session_id, event_id))`,
    'CREATE INDEX events_by_type ON transcript_event_identities (session_id, event_type, seq DESC)',
    `CREATE TABLE session_transcript_active_events (session_id TEXT, active_position, event_seq INTEGER,
      PRIMARY KEY (session_id, event_seq))`,
    `CREATE TABLE session_transcript_index_state (session_id TEXT PRIMARY KEY, indexed_seq INTEGER,
      needs_rebuild INTEGER DEFAULT 0, updated_at INTEGER)`,
    `CREATE TABLE session_transcript_archives (session_id, generation, session_key, reason, encoding, archive_blob,
      archive_sha256, archive_name TEXT UNIQUE, created_at)`,
    ...(isNewer ? ['CREATE TABLE session_transcript_cold_archives (session_id, archive_name, archive_blob)'] : []),
  ];
}
