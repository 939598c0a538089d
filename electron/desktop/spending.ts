import type { SpentToday } from '../../shared/alerts/gather';
import { dateOf, dayAt } from '../../shared/usage/days';
import { restAfterCounting } from '../../shared/usage/pace';
import { uptimeMs } from '../store/breathe';
import { log } from './log';
import type { Overview } from './overview';

/** Gives what the open home has spent today, as last counted. `onCounted` hears when that has changed. */
export function followSpending(onCounted: () => void): (overview: Overview) => SpentToday | undefined {
  let known: (SpentToday & Readonly<{ homeId: number }>) | undefined;
  let notBeforeMs = 0;

  async function count({ home }: Overview, date: string): Promise<void> {
    const startMs = uptimeMs();
    notBeforeMs = Infinity;
    const report = await home.backend.call('usage.report', { since: date, until: date }).catch((error) => {
      log.warn('The daily budget could not be checked:', error.message);
    });
    notBeforeMs = uptimeMs() + restAfterCounting(uptimeMs() - startMs, report?.countedBy ?? 'openclaw');
    const before = known;
    if (report) known = { homeId: home.id, date, cost: report.totals.cost };
    if (JSON.stringify(known) !== JSON.stringify(before)) onCounted();
  }

  return (overview) => {
    const date = dateOf(dayAt(Date.now(), () => overview.state.zoneOffsetMs));
    if (uptimeMs() >= notBeforeMs) void count(overview, date);
    return known?.homeId === overview.home.id && known.date === date ? known : undefined;
  };
}
