import { rowSize } from '../../shared/maintenance/disk-use';
import { classifyFile, type Folder, transcriptsNamedBy } from '../../shared/maintenance/files';
import type { CleanupPlan } from '../../shared/maintenance/items';
import { type PlanRequest, planCleanupInSteps } from '../../shared/maintenance/plan';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import type { SessionRow } from '../../shared/sessions/row';
import type { Home } from '../home/home';
import { readFolder, type StoreFolder } from '../sources/json/store-folder';
import { breather } from '../store/breathe';
import type { SessionStore } from '../store/session-store';

export type PlanOptions = Pick<PlanRequest, 'scope' | 'fixMissing' | 'fixDmScope' | 'detailed' | 'namesOnly'> &
  Readonly<{
    activeKeys?: readonly string[];
    /** Files that the plan of another store in this folder already takes. */
    withoutFiles?: ReadonlySet<string>;
  }>;

export type PlannedStore = Readonly<{ store: SessionStore; plan: CleanupPlan; basis: string }>;

/** Sessions with a turn in flight, here or in a process that holds their lock, and those with something in a queue. */
export function keysInUse(home: Home, store: SessionStore, { locked }: StoreFolder): string[] {
  const keys: string[] = [];
  for (const [key, row] of store.rows) {
    const agentId = key.startsWith('agent:') ? key.slice('agent:'.length, key.indexOf(':', 6)) : store.agentId;
    const isLocked = locked.size > 0 && transcriptsNamedBy(row).some((name) => locked.has(name));
    if (isLocked || home.isBusy({ agentId, key }) || home.backlog.countsOf({ agentId, key })) keys.push(key);
  }
  return keys;
}

/** What a plan rests on besides its own items. If this changes, the plan is stale as a whole. */
export function basisOf({ config }: Home, store: SessionStore, folder: Folder): string {
  const { names, storeName, unreadableNeighbour, hasJunkRows } = folder;
  const setAside = names.filter(
    (name) => name.includes('.damaged.') && classifyFile(name, storeName).kind === 'damaged-store',
  );
  const routing = [config.session?.dmScope, config.bindings];
  return JSON.stringify([store.path, maintenancePolicy(config), routing, setAside, unreadableNeighbour, hasJunkRows]);
}

/** Planning pauses only between its passes, so what is slow is done beforehand, in slices. */
export async function measureAhead(folder: Folder, rows: readonly SessionRow[]): Promise<void> {
  const breathe = breather();
  for (const name of folder.names) {
    folder.facts(name);
    await breathe();
  }
  for (const row of rows) {
    rowSize(row);
    await breathe();
  }
}

export async function planStore(home: Home, store: SessionStore, options: PlanOptions): Promise<PlannedStore> {
  const config = home.requireConfig();
  const { activeKeys = [], withoutFiles, ...request } = options;
  const found = await readFolder(store, home.stores.all());
  const folder = withoutFiles?.size
    ? { ...found, names: found.names.filter((name) => !withoutFiles.has(name)) }
    : found;
  const needsRowSizes = request.detailed || maintenancePolicy(config).disk;
  if (!request.namesOnly) await measureAhead(folder, needsRowSizes ? [...store.rows.values()] : []);

  // Read last: a file that was listed is then never mistaken for a stray because its row is newer.
  await store.refresh();
  store.assertReadable();
  const basis = basisOf(home, store, folder);
  const plan = await planCleanupInSteps(
    {
      ...request,
      config,
      agentId: store.agentId,
      rows: store.rows,
      nowMs: home.clock.nowMs(),
      folder,
      activeKeys: new Set([...activeKeys, ...keysInUse(home, store, folder)]),
    },
    breather(),
  );
  return { store, plan, basis };
}
