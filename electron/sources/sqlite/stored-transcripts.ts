import type { ArchiveKind } from '../../../shared/sessions/file-names';
import { listFolder } from '../../store/files';
import { archiveTag, parsePackedName } from './archive-names';
import type { Connection } from './connection';
import type { Database } from './database';
import { eachRow } from './rows';
import type { TranscriptName } from './transcript';

export type StoredTranscript = TranscriptName &
  Readonly<{
    /** Null for an archive whose row in the database is gone. */
    key: string | null;
    /** For an archive, when it was packed. */
    createdAt: number;
    /** Changes whenever its events or its branch do. */
    version: string;
    /** Null where its events are packed together. */
    lastSeq: number | null;
    packed?: Readonly<{ kind: ArchiveKind; name: string }>;
  }>;

const WINDOWS = `SELECT w.session_id, w.session_key, w.created_at,
    (SELECT max(seq) FROM transcript_events e WHERE e.session_id = w.session_id),
    (SELECT indexed_seq || ' ' || needs_rebuild || ' ' || updated_at
      FROM session_transcript_index_state s WHERE s.session_id = w.session_id)
  FROM session_windows w WHERE true`;
const ARCHIVES =
  'SELECT archive_name, session_id, session_key, reason, created_at FROM session_transcript_archives WHERE true';

type WindowRow = [sessionId: string, key: string, createdAt: number, lastSeq: number | null, index: string | null];
type ArchiveRow = [name: string, sessionId: string, key: string | null, reason: string, createdAt: number];

function archiveOf([name, sessionId, key, why, createdAt]: ArchiveRow): StoredTranscript {
  const packed = { kind: why === 'reset' || why === 'bak' ? why : 'deleted', name } as const;
  return { sessionId, archive: archiveTag(name), key, createdAt, version: name, lastSeq: null, packed };
}

async function inDatabase(connection: Connection): Promise<StoredTranscript[]> {
  const transcripts: StoredTranscript[] = [];
  await eachRow<WindowRow>(connection, WINDOWS, 'w.session_id', ([sessionId, key, createdAt, lastSeq, index]) =>
    transcripts.push({ sessionId, key, createdAt, lastSeq, version: `${lastSeq} ${index}` }),
  );
  await eachRow<ArchiveRow>(connection, ARCHIVES, 'archive_name', (row) => transcripts.push(archiveOf(row)));
  return transcripts;
}

/** Every transcript of an agent that OpenClaw wrote since its upgrade. None is opened. */
export async function listTranscripts(database: Database): Promise<StoredTranscript[]> {
  // Listed first, so that no file is taken for a stray because its row is newer. The leftovers report a bad folder.
  const files = await listFolder(database.folder).catch(() => []);
  const transcripts = await database.read(inDatabase);
  const named = new Set(transcripts.map(({ packed }) => packed?.name));
  for (const { name } of files) {
    const stray = named.has(name) ? undefined : parsePackedName(name);
    if (stray) transcripts.push(archiveOf([name, stray.sessionId, null, stray.kind, stray.atMs]));
  }
  return transcripts;
}
