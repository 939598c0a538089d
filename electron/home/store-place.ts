import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configuredAgentIds } from '../../shared/config/agents';
import { normaliseAgentId } from '../../shared/routing/ids';
import { textOf } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { isInside, namesIn, realPath } from '../store/files';
import type { Home } from './home';
import { expandPath, isForeignPath, partWithinHome } from './location';

const USUAL_STORE = 'agents/{agentId}/sessions/sessions.json';

type Setting = Pick<Home, 'dir' | 'loaded' | 'presence' | 'settings' | 'storeFile'>;

/** Where a home's stores are read. */
export type StorePlace = Readonly<{
  pathOf(agentId: string): string;
  /** Set where `session.store` cannot be followed on this machine: the path that it gives. */
  unreachedPathOf?(agentId: string): string;
  /** Set where the home's own stores are shown for it. Nothing is then written, since they may be a stale copy. */
  standIn: Reason | null;
}>;

const forAgent = (pattern: string, agentId: string): string => pattern.replaceAll('{agentId}', agentId);

/** Those of the config, the default first, and then any other that has a folder of sessions. */
export function agentIdsIn({ dir, loaded }: Setting): string[] {
  const agentsDir = join(dir, 'agents');
  const onDisk = namesIn(agentsDir).filter(
    (id) => id === normaliseAgentId(id) && existsSync(join(agentsDir, id, 'sessions')),
  );
  return [...new Set([...configuredAgentIds(loaded.config), ...onDisk.sort()])];
}

/** Whether `session.store` leads into a folder that is missing, and is not the home's to make. */
export function lacksNamedFolder({ dir, loaded: { config, env } }: Setting): boolean {
  const named = textOf(config.session?.store);
  const folder = named && dirname(expandPath(named.replace(/\{agentId\}.*/s, 'any'), env));
  return Boolean(folder && !isInside(dir, folder) && !existsSync(folder));
}

/** A store that was seen, or confirmed, is on a disk that is away. No other stands in for it. */
function wasHere({ dir, presence, settings }: Setting, path: string): boolean {
  const { confirmedStores } = settings.readOrEmpty();
  return (
    presence.isAway(path) || confirmedStores.some((each) => each.home === realPath(dir) && each.path === realPath(path))
  );
}

/** A home that was copied from a container or from Windows still names its store by the path that it had there. */
export function findStorePlace(home: Setting): StorePlace {
  const { dir, storeFile, loaded } = home;
  const inHome = (pattern: string) => (agentId: string) => join(dir, forAgent(pattern, agentId));
  const named = storeFile ?? textOf(loaded.config.session?.store);
  if (!named) return { pathOf: inHome(USUAL_STORE), standIn: null };

  const isForeign = !storeFile && isForeignPath(named);
  const namedPathOf = (agentId: string): string =>
    isForeign ? forAgent(named, agentId) : expandPath(forAgent(named, agentId), loaded.env);
  const asNamed = { pathOf: namedPathOf, standIn: null };
  if (storeFile || !(isForeign || lacksNamedFolder(home))) return asNamed;

  const agentIds = loaded.config.generation === 'sqlite' ? [] : agentIdsIn(home);
  if (!isForeign && agentIds.some((agentId) => wasHere(home, namedPathOf(agentId)))) return asNamed;
  const ownPathOf = [partWithinHome(named) ?? USUAL_STORE, USUAL_STORE]
    .map(inHome)
    .find((pathOf) => agentIds.map(pathOf).some((path) => isInside(dir, path) && existsSync(path)));
  if (!ownPathOf && !isForeign) return asNamed;
  return {
    pathOf: ownPathOf ?? inHome(USUAL_STORE),
    unreachedPathOf: namedPathOf,
    standIn: ownPathOf ? reason('store.standIn', { file: named }) : null,
  };
}
