import { type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import type { UsageGroup } from '../../../shared/api/usage';
import type { SessionView } from '../../../shared/sessions/view';
import { onStartOver, say, t, useLoad } from '../../app';
import { describeCost } from '../../usage/describe';
import { useRecount } from '../../usage/use-recount';
import type { CellProps } from './cells';

type Costs = Readonly<{
  /** Null until they have been counted. A session that spent nothing is not in it. */
  byHandle: ReadonlyMap<string, UsageGroup> | null;
  /** Why they are unknown, or whose figures they are. */
  note: string | null;
}>;

export const useCosts = create<Costs>(() => ({ byHandle: null, note: null }));

onStartOver((cause) => {
  if (cause === 'opened') useCosts.setState(useCosts.getInitialState());
});

export function costOf({ handle }: SessionView): number | undefined {
  return useCosts.getState().byHandle?.get(handle)?.cost;
}

/** Keeps the last 30 days' costs up to date while it is mounted. */
export function CostFollower(): ReactNode {
  const report = useLoad('usage.report', { by: 'session' });
  useRecount(report, report.reload);
  const { data, error } = report;
  useEffect(() => {
    if (error) useCosts.setState({ byHandle: null, note: say(error.reason) });
    if (!data) return;
    const byHandle = new Map(data.groups.flatMap((group) => (group.handle ? [[group.handle, group] as const] : [])));
    useCosts.setState({ byHandle, note: data.countedBy === 'openclaw' ? t('usage.note.openclaw') : null });
  }, [data, error]);
  return null;
}

export function CostCell({ session: { handle } }: CellProps): ReactNode {
  const text = useCosts(({ byHandle, note }) => {
    const group = byHandle?.get(handle);
    return group ? describeCost(group) : byHandle ? '–' : note && t('sessions.unknown');
  });
  const tokens = useCosts(({ byHandle }) => byHandle?.get(handle)?.totalTokens);
  const note = useCosts((costs) => costs.note);
  return (
    <div
      title={note ?? t('usage.columnMeaning', { tokens: tokens ?? 0 })}
      className={tokens ? 'truncate' : 'truncate text-muted'}
    >
      {text}
    </div>
  );
}
