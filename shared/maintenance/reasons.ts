import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../time/units';
import { type Reason, reason } from '../words';
import type { FileFate } from './file-steps';
import type { CleanupPlan, Tally } from './items';
import type { MaintenancePolicy } from './policy';
import type { Protection } from './protection';
import { maxAgeMs, PROBE_LIFE_MS, type RowFate } from './row-steps';

export function periodText(ms: number): Reason {
  if (ms > DAY_MS && ms % DAY_MS === 0) return reason('cleanup.days', { amount: ms / DAY_MS });
  if (ms > 0 && ms % HOUR_MS === 0) return reason('cleanup.hours', { amount: ms / HOUR_MS });
  if (ms % MINUTE_MS === 0) return reason('cleanup.minutes', { amount: ms / MINUTE_MS });
  return reason('cleanup.seconds', { amount: ms / SECOND_MS });
}

export function rowReason(fate: RowFate, policy: MaintenancePolicy): Reason {
  switch (fate.cause) {
    case undefined:
      return reason('cleanup.why.repair', { file: fate.repairedTranscript ?? '' });
    case 'probe':
      return reason('cleanup.why.probe', { period: periodText(PROBE_LIFE_MS) });
    case 'age':
      return reason('cleanup.why.age', { period: periodText(maxAgeMs(fate, policy)) });
    case 'cap':
      return reason('cleanup.why.cap', { cap: policy.maxEntries });
    case 'cron-run':
      return reason('cleanup.why.cron-run', { period: periodText(policy.cronRunRetentionMs ?? 0) });
    default:
      return reason(`cleanup.why.${fate.cause}`);
  }
}

export function fileReason({ cause, what }: FileFate, policy: MaintenancePolicy): Reason {
  if (cause === 'disk' || cause === 'temp') return reason(`cleanup.why.${cause}`);
  const period = periodText(policy.pruneAfterMs);
  if (what.kind !== 'archive') return reason('cleanup.why.unreferenced', { period });
  if (what.archive === 'deleted') return reason('cleanup.why.deletedArchive', { period });
  return reason('cleanup.why.resetArchive', { period: periodText(policy.resetArchiveRetentionMs ?? 0) });
}

function listed(parts: readonly Reason[]): Reason | undefined {
  return parts.reduceRight<Reason | undefined>(
    (rest, first) => (rest ? reason('cleanup.list', { first, rest }) : first),
    undefined,
  );
}

/** "3 sessions removed, 2 files erased" */
export function tallyText(tally: Tally): Reason {
  const done = (['shelved', 'rows', 'repaired', 'archived', 'erased'] as const).filter((part) => tally[part]);
  return (
    listed(done.map((part) => reason(`cleanup.tally.${part}`, { amount: tally[part] ?? 0 }))) ??
    reason('cleanup.tally.none')
  );
}

/** "12 groups and rooms, 1 main session"; nothing if no session is protected. */
export function protectedText(counts: CleanupPlan['protectedCounts']): Reason | undefined {
  const groups = (Object.entries(counts) as [Protection, number][]).sort(([, a], [, b]) => b - a);
  return listed(groups.map(([protection, amount]) => reason(`cleanup.count.${protection}`, { amount })));
}

/** "The cap cannot be met", with how many sessions are protected and why; nothing if it can. */
export function capWarning({ shelved, ...counts }: CleanupPlan['protectedCounts'], cap: number): Reason | undefined {
  const total = Object.values(counts).reduce((sum, amount) => sum + amount, 0);
  const why = protectedText(counts);
  return why && total > cap ? reason('cleanup.capUnmet', { cap, total, why }) : undefined;
}
