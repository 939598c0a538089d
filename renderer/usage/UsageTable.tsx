import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import type { UsageGroup, UsageReport } from '../../shared/api/usage';
import type { Spending } from '../../shared/usage/totals';
import { formatNumber, formatTokens, say, t, useHome } from '../app';
import { Button, Card } from '../ui';
import { describeCost, describeDate } from './describe';

const ROWS_AT_FIRST = 12;
const ROWS_MORE = 200;
const FIGURE = 'whitespace-nowrap pl-5 text-right';
const DETAIL = '@max-[46rem]:hidden';

type Props = Readonly<{
  report: UsageReport;
  measure: keyof Spending;
  onGroup: (group: UsageGroup, name: string) => void;
}>;

export function UsageTable({ report: { by, groups, totals }, measure, onGroup }: Props): ReactNode {
  const [most, setMost] = useState(ROWS_AT_FIRST);
  const { defaultAgentId } = useHome();
  const rows = by === 'day' ? groups.toReversed() : groups;
  const more = Math.min(rows.length - most, ROWS_MORE);
  const parts = ['input', 'output', 'cache'] as const;
  return (
    <Card className="@container overflow-hidden">
      <table aria-label={t('usage.breakdown')} className="w-full">
        <thead className="text-muted text-sm">
          <tr className="h-7.5 *:font-medium">
            <th className="pl-3 text-left">{t(`usage.by.${by}`)}</th>
            <th className="pl-3 text-left">{t('usage.share')}</th>
            <th className={FIGURE}>{t('usage.calls')}</th>
            {parts.map((part) => (
              <th key={part} className={clsx(FIGURE, DETAIL)}>
                {t(`usage.${part}`)}
              </th>
            ))}
            <th className={FIGURE}>{t('usage.totalTokens')}</th>
            <th className={clsx(FIGURE, 'pr-3')}>{t('usage.cost')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, most).map((group) => {
            const { id, agentId = defaultAgentId } = group;
            const name = by === 'day' ? describeDate(id) : say(group.name);
            const share = totals[measure] > 0 ? group[measure] / totals[measure] : 0;
            const tokens = { ...group, cache: group.cacheRead + group.cacheWrite };
            return (
              <tr key={`${agentId}/${id}`} className="relative h-8 border-t hover:bg-sunken">
                <td className="w-full max-w-0 pl-3">
                  <button
                    type="button"
                    title={by === 'session' ? `${name}\n${id}` : undefined}
                    onClick={() => onGroup(group, name)}
                    className="flex w-full items-baseline gap-2 text-left outline-none -outline-offset-2 after:absolute after:inset-0 after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2"
                  >
                    <bdi className="excerpt font-medium">{name}</bdi>
                    {agentId !== defaultAgentId && (
                      <span className="max-w-24 shrink-0 excerpt text-muted text-xs">{agentId}</span>
                    )}
                  </button>
                </td>
                <td className="pl-3">
                  <span
                    role="img"
                    aria-label={`${Math.round(share * 100)}%`}
                    className="block h-1 w-16 rounded-full bg-ink/10"
                  >
                    <span
                      className="block h-full rounded-full bg-chart-1"
                      style={{ width: `${Math.min(share, 1) * 100}%`, minWidth: share > 0 ? 3 : 0 }}
                    />
                  </span>
                </td>
                <td className={clsx(FIGURE, 'text-muted')}>{formatNumber(group.calls)}</td>
                {parts.map((part) => (
                  <td key={part} className={clsx(FIGURE, DETAIL, 'text-muted')}>
                    {formatTokens(tokens[part])}
                  </td>
                ))}
                <td className={FIGURE}>{formatNumber(group.totalTokens)}</td>
                <td className={clsx(FIGURE, 'pr-3', group.cost > 0 ? 'font-medium' : 'text-muted')}>
                  {describeCost(group)}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {more > 0 && (
        <Button variant="ghost" onClick={() => setMost(most + more)} className="w-full rounded-none border-t">
          {t('usage.showAll', { amount: more })}
        </Button>
      )}
    </Card>
  );
}
