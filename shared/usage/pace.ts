import type { UsageReport } from '../api/usage';
import { MINUTE_MS, SECOND_MS } from '../time/units';

const RESTS_TIMES = 20;

/** How long to wait before counting again, so that a busy home is not counted all the time. OpenClaw asks not to be polled. */
export function restAfterCounting(tookMs: number, countedBy: UsageReport['countedBy'] | undefined): number {
  return countedBy === 'openclaw' ? MINUTE_MS : Math.min(MINUTE_MS, Math.max(2 * SECOND_MS, RESTS_TIMES * tookMs));
}
