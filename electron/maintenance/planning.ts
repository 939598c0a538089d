import { rowSize } from '../../shared/maintenance/disk-use';
import { classifyFile, type Folder, transcriptsNamedBy } from '../../shared/maintenance/files';
import type { CleanupPlan } from '../../shared/maintenance/items';
import { type PlanRequest, planCleanupInSteps } from '../../shared/maintenance/plan';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { isRunning, type SessionRow } from '../../shared/sessions/row';
import { reason } from '../../shared/words/index';
import type { Home } from '../home/home';
import type { SessionRecords } from '../records/records';
import { readFolder, type StoreFolder } from '../sources/json/store-folder';
import type { SessionSource, SourceStore } from '../sources/source';
import { requireRules } from '../sources/views';
import { breather } from '../store/breathe';
import type { SessionStore } from '../store/session-store';

export type PlanOptions = Pick<PlanRequest, 'scope' | 'fixMissing' | 'fixDmScope' | 'detailed' | 'namesOnly'> &
  Readonly<{
    activeKeys?: readonly string[];
    /** Files that the plan of another store in this folder already takes. */
    withoutFiles?: ReadonlySet<string>;
  }>;

/** Without `files`, a plan covers rows alone: they are all that OpenClaw's socket can remove. */
export type Planner = Readonly<{ source: SessionSource; files?: SessionRecords }>;

export type PlannedStore = Readonly<{ store: SourceStore; plan: CleanupPlan; basis?: string }>;

/** Sessions with a turn in flight, here or in a process that holds their lock, and those with something in a queue. */
export function keysInUse(records: SessionRecords, store: SessionStore, { locked }: StoreFolder): string[] {
  const keys: string[] = [];
  for (const [key, row] of store.rows) {
    const agentId = key.startsWith('agent:') ? key.slice('agent:'.length, key.indexOf(':', 6)) : store.agentId;
    const isLocked = locked.size > 0 && transcriptsNamedBy(row).some((name) => locked.has(name));
    if (isLocked || records.isBusy({ agentId, key }) || records.backlog.countsOf({ agentId, key })) keys.push(key);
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

/** The disk budget is worked out in one pass, so the rows are measured beforehand, in slices. */
export async function measureRows({ rows }: SourceStore): Promise<void> {
  const breathe = breather();
  for (const row of [...rows.values()]) {
    rowSize(row);
    await breathe();
  }
}

type OnDisk = Readonly<{ folder: Folder; basis: string; inUse: readonly string[] }>;

async function lookAtFiles(records: SessionRecords, agentId: string, options: PlanOptions): Promise<OnDisk> {
  const { withoutFiles, namesOnly, fixMissing, detailed } = options;
  const store = records.stores.of(agentId);
  const ahead = fixMissing ? 'mayHoldMessages' : 'size';
  const found = await readFolder(store, records.stores.all(), namesOnly ? undefined : ahead);
  const folder = withoutFiles?.size
    ? { ...found, names: found.names.filter((name) => !withoutFiles.has(name)) }
    : found;
  if (!namesOnly && (detailed || maintenancePolicy(records.home.config).disk)) await measureRows(store);

  // Read last: a file that was listed is then never mistaken for a stray because its row is newer.
  await store.refresh();
  store.assertReadable();
  return { folder, basis: basisOf(records.home, store, folder), inUse: keysInUse(records, store, folder) };
}

export async function planStore(
  { source, files }: Planner,
  store: SourceStore,
  options: PlanOptions,
): Promise<PlannedStore> {
  const { agentId } = store;
  const { activeKeys = [], withoutFiles, ...request } = options;
  const onDisk = files && (await lookAtFiles(files, agentId, options));
  // A `sessions.json` beside OpenClaw has only its rows to go by. Other sources know when a row's word is stale.
  const isBusy = (key: string, row: SessionRow): boolean =>
    isRunning(row) && (source.records !== undefined || source.factsOf(store.session(key, row)).busy);
  const inUse = onDisk?.inUse ?? [...store.rows].flatMap(([key, row]) => (isBusy(key, row) ? key : []));
  const plan = await planCleanupInSteps(
    {
      ...request,
      config: requireRules(source),
      agentId,
      rows: store.rows,
      nowMs: source.clock.nowMs(),
      folder: onDisk?.folder,
      activeKeys: new Set([...activeKeys, ...inUse]),
      keptIds: source.records?.keeps.sessionIds(),
    },
    breather(),
  );
  if (onDisk) return { store, plan, basis: onDisk.basis };
  return { store, plan: { ...plan, warnings: [reason('attach.rowsOnly'), ...plan.warnings] } };
}
