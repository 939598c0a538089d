import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Generation } from '../../shared/config/schema';
import { namesIn } from '../store/files';
import { schemaVersion } from './schema-version';

const FIRST_AGENT_SCHEMA_WITH_SESSIONS = 4;
const FIRST_STATE_SCHEMA_WITH_SESSIONS = 2;

/** `unclearFile` is a database that is being made: it has a write-ahead log, and no version yet. */
export type HomeKind = Readonly<{ generation: Generation; unclearFile?: string }>;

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
    const version = schemaVersion(file);
    if (version >= newerFrom) return { generation: 'sqlite' };
    if (version === 0 && existsSync(`${file}-wal`)) unclearFile ??= file;
  }
  return { generation: 'json', unclearFile };
}
