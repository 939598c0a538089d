import { type ReactNode, useState } from 'react';
import type { UsageReport } from '../../shared/api/usage';
import { dollars } from '../../shared/usage/totals';
import { formatNumber, formatTokens, t, useDesktop } from '../app';
import { Button, Card } from '../ui';
import { BudgetDialog } from './BudgetDialog';
import { describeCost } from './describe';

type FigureProps = Readonly<{ label: string; value: string; action?: ReactNode; children?: ReactNode }>;

function Figure({ label, value, action, children }: FigureProps): ReactNode {
  return (
    <div className="min-w-0 px-4 py-2.5">
      <dt className="flex h-4.5 items-center justify-between text-muted text-sm">
        {label}
        {action}
      </dt>
      <dd className="truncate font-semibold text-xl">{value}</dd>
      <dd className="min-h-4 text-muted text-xs">{children}</dd>
    </div>
  );
}

export function Totals({
  report: { totals, chart },
  today,
}: Readonly<{ report: UsageReport; today: string }>): ReactNode {
  const [budgeting, setBudgeting] = useState(false);
  const { dailyBudget } = useDesktop().preferences;
  const spentToday = chart.days.find(({ date }) => date === today)?.cost.reduce((sum, cost) => sum + cost, 0);
  const kinds = { input: totals.input, output: totals.output, cache: totals.cacheRead + totals.cacheWrite };
  const setBudget = (
    <Button size="sm" variant="ghost" onClick={() => setBudgeting(true)} className="-mr-2">
      {t('usage.budget.set')}
    </Button>
  );
  return (
    <Card role="group" aria-label={t('usage.totals')}>
      <dl className="grid grid-cols-[1fr_1.4fr_1fr] divide-x">
        <Figure label={t('usage.cost')} value={describeCost(totals)}>
          {t('usage.callsAmount', { amount: totals.calls })}
          {totals.unpricedCalls > 0 && ` · ${t('usage.unpricedAmount', { amount: totals.unpricedCalls })}`}
        </Figure>
        <Figure label={t('usage.totalTokens')} value={formatNumber(totals.totalTokens)}>
          {(['input', 'output', 'cache'] as const)
            .map((kind) => `${t(`usage.${kind}`)} ${formatTokens(kinds[kind])}`)
            .join(' · ')}
        </Figure>
        <Figure
          label={t('usage.budget')}
          value={dailyBudget ? dollars(dailyBudget) : t('usage.budget.none')}
          action={setBudget}
        >
          {!!spentToday && t('usage.budget.today', { cost: dollars(spentToday) })}
        </Figure>
      </dl>
      {budgeting && <BudgetDialog onClose={() => setBudgeting(false)} />}
    </Card>
  );
}
