import { type ReactNode, useEffect } from 'react';
import type { UsageGroup, UsageReport } from '../../../shared/api/usage';
import type { SessionView } from '../../../shared/sessions/view';
import { call, live, onStartOver, say, t } from '../../app';
import { describeCost } from '../../usage/describe';
import { useRecount } from '../../usage/use-recount';
import type { CellProps } from './cells';

/** A session that spent nothing is not in `byHandle`. */
type Costs = Pick<UsageReport, 'countedBy'> & Readonly<{ byHandle: ReadonlyMap<string, UsageGroup> }>;

/** Of the last 30 days. */
export const liveCosts = live<Costs>('usage.report', async () => {
  const { groups, countedBy } = await call('usage.report', { by: 'session' });
  return { countedBy, byHandle: new Map(groups.flatMap((group) => (group.handle ? [[group.handle, group]] : []))) };
});

export function costOf({ handle }: SessionView): number | undefined {
  return liveCosts.now().data?.byHandle.get(handle)?.cost;
}

/** Keeps the costs up to date while it is mounted. */
export function CostFollower(): ReactNode {
  const data = liveCosts.usePart((answer) => answer.data);
  useRecount({ data, loading: liveCosts.useLoading() }, liveCosts.load);
  useEffect(() => {
    void liveCosts.load();
    return onStartOver((cause) => cause === 'reloaded' && liveCosts.load());
  }, []);
  return null;
}

export function CostCell({ session: { handle } }: CellProps): ReactNode {
  const { data, error } = liveCosts.usePart((answer) => answer);
  const group = data?.byHandle.get(handle);
  const meaning =
    data?.countedBy === 'openclaw'
      ? t('usage.note.openclaw')
      : t('usage.columnMeaning', { tokens: group?.totalTokens ?? 0 });
  return (
    <div
      title={error ? say(error.reason) : meaning}
      className={group?.totalTokens ? 'truncate' : 'truncate text-muted'}
    >
      {group ? describeCost(group) : data ? '–' : error && t('sessions.unknown')}
    </div>
  );
}
