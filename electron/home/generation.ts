import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Generation } from '../../shared/config/schema';
import { namesIn } from '../store/files';

const USER_VERSION_OFFSET = 60;
const FIRST_AGENT_SCHEMA_WITH_SESSIONS = 4;
const FIRST_STATE_SCHEMA_WITH_SESSIONS = 2;

/** `unclearFile` is a database whose version is still in its write-ahead log, where we cannot see it. */
export type HomeKind = Readonly<{ generation: Generation; unclearFile?: string }>;

function userVersion(database: string): number {
  const header = Buffer.alloc(4);
  const fd = openSync(database, 'r');
  try {
    readSync(fd, header, 0, header.length, USER_VERSION_OFFSET);
  } finally {
    closeSync(fd);
  }
  return header.readUInt32BE();
}

/** A SQLite file alone proves nothing, since 2026.7 has some too. Their schema versions tell. */
export function homeKind(dir: string): HomeKind {
  const databases = [
    { file: join(dir, 'state', 'openclaw.sqlite'), newerFrom: FIRST_STATE_SCHEMA_WITH_SESSIONS },
    ...namesIn(join(dir, 'agents')).map((agentId) => ({
      file: join(dir, 'agents', agentId, 'agent', 'openclaw-agent.sqlite'),
      newerFrom: FIRST_AGENT_SCHEMA_WITH_SESSIONS,
    })),
  ]
    .filter(({ file }) => existsSync(file))
    .map((database) => ({ ...database, version: userVersion(database.file) }));
  if (databases.some(({ version, newerFrom }) => version >= newerFrom)) return { generation: 'sqlite' };
  const unclear = databases.find(({ file, version }) => version === 0 && existsSync(`${file}-wal`));
  return { generation: 'json', unclearFile: unclear?.file };
}
