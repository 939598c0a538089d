import { type CleanupPlan, type DiskBudgetReport, type RowCause, selectItems, totalBytes } from './items';

/** The counts of OpenClaw's `sessions cleanup --json`. */
export type CleanupCounts = Readonly<{
  beforeCount: number;
  afterCount: number;
  repaired: number;
  missing: number;
  dmScopeRetired: number;
  modelRunPruned: number;
  pruned: number;
  capped: number;
  unreferencedArtifacts: Readonly<{
    scannedFiles: number;
    removedFiles: number;
    freedBytes: number;
    olderThanMs: number;
  }>;
  diskBudget: DiskBudgetReport | null;
  wouldMutate: boolean;
}>;

export function cleanupCounts(plan: CleanupPlan): CleanupCounts {
  const { rows, files } = selectItems(plan.items);
  const taken = (cause: RowCause): number => rows.filter((item) => item.cause === cause).length;
  const strays = files.filter(({ cause }) => cause === 'unreferenced' || cause === 'temp');
  return {
    beforeCount: plan.rowCount,
    afterCount: plan.rowCount - rows.filter((item) => item.action === 'remove').length,
    repaired: taken('repair'),
    missing: taken('missing'),
    dmScopeRetired: taken('dm-scope'),
    modelRunPruned: taken('probe'),
    pruned: taken('age'),
    capped: taken('cap'),
    unreferencedArtifacts: {
      scannedFiles: plan.fileCount,
      removedFiles: strays.length,
      freedBytes: totalBytes(strays),
      olderThanMs: plan.policy.pruneAfterMs,
    },
    diskBudget: plan.diskBudget,
    wouldMutate: plan.items.length > 0,
  };
}
