import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/units';
import { type Reason, reason } from '../words';
import type { FileFate } from './file-steps';
import type { CleanupPlan } from './items';
import type { MaintenancePolicy } from './policy';
import type { Protection } from './protection';
import { maxAgeMs, PROBE_LIFE_MS, type RowFate } from './row-steps';

export function periodText(ms: number): Reason {
  if (ms > DAY_MS && ms % DAY_MS === 0) return reason('cleanup.days', { amount: ms / DAY_MS });
  if (ms > 0 && ms % HOUR_MS === 0) return reason('cleanup.hours', { amount: ms / HOUR_MS });
  return reason('cleanup.minutes', { amount: ms / MINUTE_MS });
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

/** "The cap cannot be met", with how many sessions are protected and why; nothing if it can. */
export function capWarning(counts: CleanupPlan['protectedCounts'], cap: number): Reason | undefined {
  const groups = (Object.entries(counts) as [Protection, number][])
    .filter(([protection]) => protection !== 'shelved')
    .sort(([, a], [, b]) => a - b);
  const total = groups.reduce((sum, [, amount]) => sum + amount, 0);
  if (total <= cap) return undefined;
  const why = groups
    .map(([protection, amount]) => reason(`cleanup.count.${protection}`, { amount }))
    .reduce((rest, first) => reason('cleanup.list', { first, rest }));
  return reason('cleanup.capUnmet', { cap, total, why });
}
