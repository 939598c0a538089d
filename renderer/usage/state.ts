import { create } from 'zustand';
import type { TurnsQuery, UsageGrouping } from '../../shared/api/usage';
import { dateOf, USUAL_DAYS } from '../../shared/usage/days';
import type { Spending } from '../../shared/usage/totals';
import { onStartOver } from '../app';

export const PERIODS = ['today', 'week', 'month', 'custom'] as const;
export type Period = (typeof PERIODS)[number];
export type Dates = Readonly<{ since: string; until: string }>;

/** The turns that are listed, and what to call them. */
export type Drill = Readonly<{ what: string; query: TurnsQuery }>;

type UsageView = Readonly<{
  period: Period;
  custom: Dates | null;
  by: UsageGrouping;
  /** Null shows the cost, unless nothing has a price. */
  measure: keyof Spending | null;
  drill: Drill | null;
}>;

export const useUsageView = create<UsageView>(() => ({
  period: 'month',
  custom: null,
  by: 'session',
  measure: null,
  drill: null,
}));

onStartOver((cause) => {
  if (cause === 'opened') useUsageView.setState(useUsageView.getInitialState());
});

const DAYS_IN = { today: 1, week: 7, month: USUAL_DAYS, custom: USUAL_DAYS };

export function datesOf({ period, custom }: Pick<UsageView, 'period' | 'custom'>, today: number): Dates {
  return (period === 'custom' && custom) || { since: dateOf(today - DAYS_IN[period] + 1), until: dateOf(today) };
}
