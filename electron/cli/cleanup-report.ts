import type { StorePlan } from '../../shared/api/cleanup';
import type { FileStep, PlanItem } from '../../shared/maintenance/items';
import type { MaintenanceMode } from '../../shared/maintenance/policy';
import { type CleanupCounts, cleanupCounts } from '../../shared/maintenance/summary';
import { say } from '../../shared/words';

type ReportedFile = Pick<FileStep, 'name' | 'action'>;

type ReportedItem = Readonly<{ cause: PlanItem['cause']; reason: string }> &
  (
    | Readonly<{ type: 'row'; key: string; sessionId: string | null; action: string; files: readonly ReportedFile[] }>
    | (Readonly<{ type: 'file'; bytes?: number }> & ReportedFile)
  );

type Heading = Readonly<{ mode: MaintenanceMode; dryRun: boolean }>;

export type StoreReport = Heading &
  CleanupCounts &
  Readonly<{
    agentId: string;
    storePath: string;
    applied?: true;
    appliedCount?: number;
    protected: StorePlan['protectedCounts'];
    warnings: readonly string[];
    items: readonly ReportedItem[];
  }>;

export type CleanupReport = StoreReport | (Heading & Readonly<{ allAgents: true; stores: readonly StoreReport[] }>);

export type ReportFlags = Readonly<{ dryRun?: boolean; enforce?: boolean }>;

function reportedFile({ name, action }: FileStep): ReportedFile {
  return { name, action };
}

function reportedItem(item: PlanItem): ReportedItem {
  const { cause } = item;
  const reason = say(item.reason);
  if (item.type === 'file')
    return { type: 'file', ...reportedFile(item.files[0]), bytes: item.files[0].bytes, cause, reason };
  const { key, sessionId, action } = item;
  return { type: 'row', key, sessionId, action, cause, reason, files: item.files.map(reportedFile) };
}

/** OpenClaw's JSON for `sessions cleanup`, with the plan's items added. */
export function cleanupReport(plans: readonly StorePlan[], several: boolean, flags: ReportFlags): CleanupReport {
  const heading = {
    mode: flags.enforce ? 'enforce' : (plans[0]?.policy.mode ?? 'enforce'),
    dryRun: Boolean(flags.dryRun),
  };
  const stores = plans.map((plan): StoreReport => {
    const counts = cleanupCounts(plan);
    return {
      agentId: plan.agentId,
      storePath: plan.storePath,
      ...heading,
      ...counts,
      ...(!flags.dryRun && { applied: true, appliedCount: counts.afterCount }),
      protected: plan.protectedCounts,
      warnings: plan.warnings.map((warning) => say(warning)),
      items: plan.items.map(reportedItem),
    };
  });
  return stores[0] && !several ? stores[0] : { allAgents: true, ...heading, stores };
}
