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
  ];
  let unclearFile: string | undefined;
  // Closing a file drops this process's locks on it, so an agent's database is opened only if the state's does not tell.
  for (const { file, newerFrom } of databases.filter((each) => existsSync(each.file))) {
    const version = userVersion(file);
    if (version >= newerFrom) return { generation: 'sqlite' };
    if (version === 0 && existsSync(`${file}-wal`)) unclearFile ??= file;
  }
  return { generation: 'json', unclearFile };
}
