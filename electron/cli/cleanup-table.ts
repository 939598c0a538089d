import type { StorePlan } from '../../shared/api/cleanup';
import { type PlanItem, selectItems, tally } from '../../shared/maintenance/items';
import { protectedText, tallyText } from '../../shared/maintenance/reasons';
import type { Text } from '../../shared/words';
import { count } from '../../shared/words/word';
import type { ReportFlags } from './cleanup-report';
import { printable } from './output';
import { table } from './table';

function cellsOf(item: PlanItem): Text[][] {
  if (item.type === 'file') return [['erase', item.name, item.reason]];
  const files = item.files.map((step) => [`  ${step.action}`, `  ${step.name}`]);
  return [[item.action, item.key, item.reason], ...files];
}

function storeLines(plan: StorePlan, { dryRun }: ReportFlags): string[] {
  const kept = protectedText(plan.protectedCounts);
  const total = printable(tallyText(tally(selectItems(plan.items))));
  return [
    printable(`${plan.storePath} (agent ${plan.agentId}, ${count(plan.rowCount, 'session')})`),
    ...(plan.items.length === 0
      ? ['Nothing to clean up.']
      : [
          '',
          ...table(['ACTION', 'SESSION OR FILE', 'WHY'], plan.items.flatMap(cellsOf)),
          '',
          `${dryRun ? 'Planned' : 'Done'}: ${total}.`,
        ]),
    ...(kept ? [`Protected: ${printable(kept)}.`] : []),
    ...plan.warnings.map(printable),
    '',
  ];
}

export function cleanupLines(plans: readonly StorePlan[], flags: ReportFlags, undoable: boolean): string[] {
  const warnsOnly = !flags.enforce && plans.some(({ policy }) => policy.mode === 'warn');
  const shelves = plans.some(({ items }) => tally(selectItems(items)).shelved);
  const undo = shelves ? 'To bring back those that were shelved' : 'To take this back within 7 days';
  return [
    ...plans.flatMap((plan) => storeLines(plan, flags)),
    ...(flags.dryRun ? ['This was a dry run: nothing was changed.'] : []),
    ...(warnsOnly ? ['session.maintenance.mode is "warn": without --enforce, a run makes only the repairs.'] : []),
    ...(undoable ? [`${undo}: tidewatch sessions cleanup --undo`] : []),
  ];
}
