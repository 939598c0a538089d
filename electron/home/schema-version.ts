import { closeSync, openSync, readSync } from 'node:fs';
import { fileSignature, unlessMissing } from '../store/files';

// From SQLite's file format. These few bytes are read by hand, since Node 20 has no SQLite.
const USER_VERSION_AT = 60;
const LOG = { headerBytes: 32, pageSizeAt: 8, saltAt: 16 };
const FRAME = { headerBytes: 24, saltAt: 8 };
const SALT_BYTES = 8;

/** Short, where the file ends sooner. */
type ReadAt = (position: number, length: number) => Buffer;

function reading<Value>(file: string, read: (readAt: ReadAt) => Value): Value {
  const fd = openSync(file, 'r');
  try {
    return read((position, length) => {
      const bytes = Buffer.alloc(length);
      return bytes.subarray(0, readSync(fd, bytes, 0, length, position));
    });
  } finally {
    closeSync(fd);
  }
}

function versionInPageAt(readAt: ReadAt, position: number): number {
  const bytes = readAt(position + USER_VERSION_AT, 4);
  return bytes.length === 4 ? bytes.readUInt32BE() : 0;
}

/** That of the log's last copy of page 1. Frames with another salt are left over from before a checkpoint. */
function versionInLog(readAt: ReadAt): number {
  const header = readAt(0, LOG.headerBytes);
  if (header.length < LOG.headerBytes) return 0;
  const salt = header.subarray(LOG.saltAt, LOG.saltAt + SALT_BYTES);
  const frameBytes = FRAME.headerBytes + header.readUInt32BE(LOG.pageSizeAt);
  let version = 0;
  for (let at = LOG.headerBytes; ; at += frameBytes) {
    const frame = readAt(at, FRAME.headerBytes);
    if (!frame.subarray(FRAME.saltAt, FRAME.saltAt + SALT_BYTES).equals(salt)) return version;
    if (frame.readUInt32BE() === 1) version = versionInPageAt(readAt, at + FRAME.headerBytes);
  }
}

const inLogs = new Map<string, Readonly<{ signature: string; version: number }>>();

/** A new database has its version only in its write-ahead log, until the first checkpoint. 0 where neither has one. */
export function schemaVersion(database: string): number {
  const stored = reading(database, (readAt) => versionInPageAt(readAt, 0));
  if (stored > 0) return stored;
  const log = `${database}-wal`;
  const signature = fileSignature(log);
  if (inLogs.get(log)?.signature !== signature) {
    inLogs.set(log, { signature, version: unlessMissing(() => reading(log, versionInLog), 0) });
  }
  return inLogs.get(log)?.version ?? 0;
}
