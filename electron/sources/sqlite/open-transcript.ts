import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Failure } from '../../../shared/failure';
import { reason } from '../../../shared/words';
import { errorCode, namesIn } from '../../store/files';
import { unreadable } from '../json/unreadable';
import { archiveTag, parsePackedName } from './archive-names';
import type { Connection } from './connection';
import { LiveTranscript } from './live-transcript';
import { PackedTranscript } from './packed-transcript';
import { unpackZstd } from './runtime';
import type { Opening, Transcript, TranscriptName } from './transcript';

const MAX_UNPACKED_BYTES = 512 * 2 ** 20;

const COLD = 'SELECT archive_name, archive_blob FROM session_transcript_cold_archives WHERE session_id = ?';
const ARCHIVES = 'SELECT archive_name, archive_blob, encoding FROM session_transcript_archives WHERE session_id = ?';

/** From the file, unless the database holds it. */
function unpack(file: string, packed: Uint8Array | null): Buffer {
  try {
    return unpackZstd(packed ?? readFileSync(file), MAX_UNPACKED_BYTES);
  } catch (error) {
    const tooLarge = reason('database.tooLarge', { file, megabytes: MAX_UNPACKED_BYTES / 2 ** 20 });
    throw new Failure(
      'file-unreadable',
      errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : unreadable(file, error),
    );
  }
}

function archiveText(connection: Connection, { sessionId, archive }: TranscriptName): Buffer {
  const { folder } = connection.address;
  const rows = connection.all<[string, Uint8Array, string]>(ARCHIVES, sessionId);
  const [name, blob, encoding] = rows.find(([each]) => archiveTag(each) === archive) ?? [];
  if (name && blob) return encoding === 'zstd' ? unpack(join(folder, name), blob) : Buffer.from(blob);
  const file = namesIn(folder).find(
    (each) =>
      each.includes(sessionId) && parsePackedName(each)?.sessionId === sessionId && archiveTag(each) === archive,
  );
  if (!file) throw new Failure('not-found', reason('transcript.gone', { file: sessionId }));
  return unpack(join(folder, file), null);
}

/** A session that has not spoken yet has no events, which is not an error. */
export function openTranscript(connection: Connection, name: Opening): Transcript {
  if (name.archive) return PackedTranscript.ofArchive(archiveText(connection, name));
  const [cold] = connection.layout.hasColdStorage
    ? connection.all<[string, Uint8Array | null]>(COLD, name.sessionId)
    : [];
  if (!cold) return new LiveTranscript(connection, name);
  const text = unpack(join(connection.address.folder, 'cold', basename(cold[0])), cold[1]);
  return PackedTranscript.ofColdRows(text, name.everyBranch);
}
