import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configuredAgentIds } from '../../../shared/config/agents';
import { normaliseAgentId } from '../../../shared/routing/ids';
import { type Reason, reason } from '../../../shared/words';
import type { Home } from '../../home/home';
import { lacksNamedFolder } from '../../home/store-place';
import { namesIn } from '../../store/files';

/** `legacyStore` is where 2026.7 kept the rows, and what `session.store` still names. */
export type Place = Readonly<{ file: string; legacyStore: string; problem: Reason | null }>;

function databaseIn(agentDir: string): string {
  return join(agentDir, 'agent', 'openclaw-agent.sqlite');
}

/** Those of the config, the default first, and then any other that has a database. */
export function databaseAgentIds({ dir, config }: Home): string[] {
  const agentsDir = join(dir, 'agents');
  const onDisk = namesIn(agentsDir).filter(
    (id) => id === normaliseAgentId(id) && existsSync(databaseIn(join(agentsDir, id))),
  );
  return [...new Set([...configuredAgentIds(config), ...onDisk.sort()])];
}

/** Only a store that is laid out as in a home tells its database by its path. */
export function placeOf(home: Home, agentId: string): Place {
  const { storePlace, config } = home;
  const legacyStore = storePlace.pathOf(agentId);
  const agentDir = dirname(dirname(legacyStore));
  const usual = join(dirname(dirname(agentDir)), 'agents', agentId, 'sessions', 'sessions.json');
  if (legacyStore === usual && !storePlace.unreachedPathOf && !lacksNamedFolder(home)) {
    return { file: databaseIn(agentDir), legacyStore, problem: null };
  }
  const problem = reason('database.elsewhere', { store: config.session?.store ?? legacyStore });
  return { file: legacyStore, legacyStore, problem };
}
