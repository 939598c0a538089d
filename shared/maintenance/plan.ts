import type { Config } from '../config/schema';
import { isAutomated, parseKey } from '../routing/keys';
import { sessionName } from '../sessions/name';
import type { SessionRow } from '../sessions/row';
import { mapInSteps, type Pause, runWithPauses, type Steps } from '../time/pause';
import { amountOf, isRecord } from '../values';
import { reason } from '../words';
import { measureDisk, rowSize, storedBytes } from './disk-use';
import { diskKindOf, FileSteps, fileFates } from './file-steps';
import type { Folder } from './files';
import {
  type CleanupPlan,
  type DiskUse,
  type FileItem,
  type FileStep,
  fileItemId,
  type RowItem,
  rowItemId,
} from './items';
import { type MaintenancePolicy, maintenancePolicy } from './policy';
import { type Protection, protectionOf } from './protection';
import { capWarning, fileReason, rowReason } from './reasons';
import {
  isShelved,
  markCronRuns,
  markIfMissing,
  markOverLimits,
  markStrandedDms,
  type RowFate,
  staying,
} from './row-steps';

export type PlanRequest = Readonly<{
  config: Config;
  agentId: string;
  /** In the order of the store's file, which breaks ties. */
  rows: Iterable<readonly [key: string, row: SessionRow]>;
  nowMs: number;
  /** Without it the plan covers rows alone: no missing transcripts, archives, strays or disk budget. */
  folder?: Folder;
  /**
   * `full` is an operator's cleanup, and the default. `repairs` is what is left of that in warn mode.
   * `batch` is a gateway's, after a write. `cron-runs` applies `cron.sessionRetention` alone.
   */
  scope?: 'full' | 'repairs' | 'batch' | 'cron-runs';
  fixMissing?: boolean;
  fixDmScope?: boolean;
  activeKeys?: ReadonlySet<string>;
  keptIds?: ReadonlySet<string>;
  /** Adds the rows that stay and the disk use, at the cost of measuring every row and file. */
  detailed?: boolean;
  /** Does not measure the files of the rows that go. Such a plan is quicker to make, and cannot be applied. */
  namesOnly?: boolean;
}>;

function rowItem(
  fate: RowFate,
  agentId: string,
  policy: MaintenancePolicy,
  files: FileStep[],
  disk?: DiskUse,
): RowItem {
  const { key, row, parsed, cause } = fate;
  const taken = isShelved(fate, policy) ? 'shelve' : 'remove';
  return {
    type: 'row',
    id: rowItemId(agentId, key),
    key,
    name: sessionName(key, row, parsed),
    action: cause ? taken : 'repair',
    transcript: fate.repairedTranscript,
    cause: cause ?? 'repair',
    reason: rowReason(fate, policy),
    automated: isAutomated(parsed.kind),
    sessionId: typeof row.sessionId === 'string' ? row.sessionId : null,
    updatedAt: fate.updatedAt ?? null,
    files,
    size: disk && {
      bytes: storedBytes(key, row),
      fieldBytes: disk.fields.map(({ name }) => rowSize(row).fields.get(name) ?? 0),
    },
  };
}

function* fileItems(files: FileSteps, agentId: string, policy: MaintenancePolicy): Steps<FileItem[]> {
  const items = yield* mapInSteps(files.files, (file): FileItem | [] => {
    const step = file.action && file.owners.length === 0 ? files.stepOf(file) : undefined;
    if (!step) return [];
    const { name, cause } = step;
    return {
      type: 'file',
      id: fileItemId(agentId, name),
      name,
      cause,
      reason: fileReason(file, policy),
      files: [step],
    };
  });
  return items.flat();
}

function* diskUse(files: FileSteps, folder: Folder, fates: readonly RowFate[]): Steps<DiskUse> {
  const counted = yield* mapInSteps(files.files, (file) => ({
    kind: diskKindOf(file),
    files: 1,
    bytes: folder.facts(file.name)?.bytes ?? 0,
  }));
  return yield* measureDisk([...counted, { kind: 'other', files: 0, bytes: folder.promptBytes() }], fates);
}

/** The rows are all read before the first yield, so the store may change after it. */
export function* planning(request: PlanRequest): Steps<CleanupPlan> {
  const { config, agentId, nowMs, folder, scope = 'full', detailed, namesOnly = false } = request;
  const policy = maintenancePolicy(config);
  const context = { policy, nowMs, activeKeys: request.activeKeys, keptIds: request.keptIds };
  const rows = [...request.rows].filter(([, row]) => isRecord(row));
  const fates = yield* mapInSteps(rows, ([key, row]): RowFate => {
    const parsed = parseKey(key);
    const protection = protectionOf(key, row, context, parsed);
    return { key, row, parsed, protection, updatedAt: amountOf(row.updatedAt), files: [] };
  });

  const enforcing = scope === 'full' || scope === 'batch';
  if (request.fixMissing && folder) yield* mapInSteps(fates, (fate) => markIfMissing(fate, folder));
  if (request.fixDmScope) markStrandedDms(fates, config, agentId);
  if (enforcing) markOverLimits(fates, policy, nowMs, scope === 'batch');
  if (scope === 'cron-runs') markCronRuns(fates, policy, nowMs);

  yield;
  const files = folder && new FileSteps(fates, yield* fileFates(fates, folder), folder, policy, nowMs);
  yield;
  files?.markFilesOfRows();
  yield;
  if (enforcing) files?.markOldArchives();
  yield;
  const diskBudget = (enforcing && files?.markOverBudget()) || null;
  if (scope === 'full') files?.markStrays();

  yield;
  const kept = staying(fates);
  const protectedCounts: Partial<Record<Protection, number>> = {};
  for (const { protection } of kept)
    if (protection) protectedCounts[protection] = (protectedCounts[protection] ?? 0) + 1;
  const budgetUnmet = diskBudget && diskBudget.totalBytesAfter > diskBudget.maxBytes;
  const disk = detailed && files && folder ? yield* diskUse(files, folder, fates) : undefined;
  const rowItems: RowItem[] = [];
  for (const fate of fates.filter((each) => each.cause || each.repairedTranscript)) {
    yield;
    rowItems.push(rowItem(fate, agentId, policy, files?.stepsOfRow(fate, namesOnly) ?? [], disk));
  }

  yield;
  return {
    agentId,
    policy,
    rowCount: fates.length,
    fileCount: folder?.names.length ?? 0,
    items: [...rowItems, ...(files ? yield* fileItems(files, agentId, policy) : [])],
    protectedCounts,
    warnings: [
      capWarning(protectedCounts, policy.maxEntries) ?? [],
      budgetUnmet ? reason('cleanup.budgetUnmet') : [],
      files?.warnings ?? [],
    ].flat(),
    diskBudget,
    kept: detailed
      ? kept.map(({ key, row, parsed, protection = null, updatedAt = null }) => ({
          key,
          name: sessionName(key, row, parsed),
          protection,
          updatedAt,
        }))
      : undefined,
    disk,
  };
}

/** Everything that a cleanup of one store would do, with the reason for each row and file. It changes nothing. */
export function planCleanupInSteps(request: PlanRequest, pause?: Pause): Promise<CleanupPlan> {
  return runWithPauses(planning(request), pause);
}
