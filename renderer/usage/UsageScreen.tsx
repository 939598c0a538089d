import clsx from 'clsx';
import { Coins, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { UsageGroup, UsageReport } from '../../shared/api/usage';
import { MINUTE_MS } from '../../shared/time/units';
import { dateOf, dayAt } from '../../shared/usage/days';
import { call, navigate, say, t, useAction, useDesktop, useEvent, useHome, useNow, useRead, useRefusal } from '../app';
import {
  Banner,
  Button,
  EmptyState,
  ErrorState,
  Input,
  LoadingState,
  notify,
  orNotify,
  ScreenBody,
  ScreenHeader,
  Section,
  Segmented,
} from '../ui';
import { describeDate } from './describe';
import { type Dates, datesOf, PERIODS, useUsageView } from './state';
import { Totals } from './Totals';
import { TurnsDialog } from './TurnsDialog';
import { UsageChart } from './UsageChart';
import { UsageTable } from './UsageTable';
import { useRecount } from './use-recount';
import { Waste } from './Waste';

function DateField({ dates, end }: Readonly<{ dates: Dates; end: keyof Dates }>): ReactNode {
  // A date that is half typed has no value, and the figures stay as they were.
  const [isUnfinished, setUnfinished] = useState(false);
  return (
    <Input
      type="date"
      max="9999-12-31"
      aria-label={t(`usage.${end}`)}
      value={isUnfinished ? '' : dates[end]}
      onChange={({ target: { value } }) => {
        setUnfinished(!value);
        if (value) useUsageView.setState({ custom: { ...dates, [end]: value } });
      }}
      onBlur={() => setUnfinished(false)}
      className="w-31 text-sm"
    />
  );
}

function Counting(): ReactNode {
  const [fraction, setFraction] = useState(0);
  useEvent('usage.progress', (progress) => setFraction(progress.fraction));
  const label = t(useRefusal('usage.turns') ? 'usage.waiting' : 'usage.counting');
  return <LoadingState label={fraction > 0 ? `${label} ${Math.round(fraction * 100)}%` : label} />;
}

function Figures({ report, waste }: Readonly<{ report: UsageReport; waste: ReactNode }>): ReactNode {
  const { by, measure: chosen } = useUsageView();
  const { since, until, totals, countedBy, notes } = report;
  const measure = chosen ?? (totals.cost > 0 ? 'cost' : 'totalTokens');
  const isCounted = countedBy === 'tidewatch';
  const onDay = (date: string): void => {
    const day = { since: date, until: date };
    useUsageView.setState(
      isCounted
        ? { drill: { what: describeDate(date), query: day } }
        : { period: 'custom', custom: day, by: 'session' },
    );
  };
  const onGroup = ({ id, agentId, handle }: UsageGroup, what: string): void => {
    if (report.by === 'day') onDay(id);
    else if (isCounted)
      useUsageView.setState({ drill: { what, query: { since, until, only: [{ by: report.by, id, agentId }] } } });
    else if (handle) navigate('sessions', { handle });
    else notify(t('usage.no.turns'), { tone: 'warning' });
  };
  const measures = (['cost', 'totalTokens'] as const).map((value) => ({ value, label: t(`usage.${value}`) }));
  const groupings = (['session', 'model', 'source', 'day'] as const).map((value) => ({
    ...{ value, label: t(`usage.by.${value}`) },
    disabled: value === 'source' && !isCounted,
  }));
  return (
    <div className="grid items-start gap-6 @5xl:grid-cols-[minmax(0,1fr)_22rem] @5xl:grid-rows-[auto_1fr]">
      <Section
        title={t('usage.chart')}
        actions={
          <Segmented
            label={t('usage.measure')}
            value={measure}
            options={measures}
            onChange={(next) => useUsageView.setState({ measure: next })}
          />
        }
      >
        {report.groups.length > 0 ? (
          <UsageChart report={report} measure={measure} onDay={onDay} />
        ) : (
          <EmptyState icon={Coins} title={t('usage.none')} />
        )}
      </Section>
      {waste}
      <Section
        title={t('usage.breakdown')}
        actions={
          <Segmented
            label={t('usage.by')}
            value={by}
            options={groupings}
            onChange={(next) => useUsageView.setState({ by: next })}
          />
        }
      >
        {report.groups.length > 0 && <UsageTable key={report.by} report={report} measure={measure} onGroup={onGroup} />}
        <div className="flex flex-col gap-1 text-muted text-sm">
          {notes.map((note) => (
            <p key={note.code}>{say(note)}</p>
          ))}
          {!isCounted && <p>{t('usage.no.source')}</p>}
        </div>
      </Section>
    </div>
  );
}

export default function UsageScreen(): ReactNode {
  const view = useUsageView();
  const { zoneOffsetMs } = useHome();
  const today = dayAt(useNow(MINUTE_MS), () => zoneOffsetMs);
  const dates = datesOf(view, today);
  const by = useRefusal('usage.turns') && view.by === 'source' ? 'session' : view.by;
  const report = useRead('usage.report', { ...dates, by }, { keepPrevious: true, remember: true });
  const waste = useRead(
    'usage.waste',
    { dailyBudget: useDesktop().preferences.dailyBudget ?? undefined },
    { keepPrevious: true },
  );
  useRecount(report, () => {
    report.reload();
    waste.reload();
  });
  const exporting = useAction(async () => {
    const path = await orNotify(() => call('desktop.exportUsage', { ...dates, by }));
    if (path) notify(t('usage.exported'), { detail: path });
  });

  const { data, error } = report;
  const isStale = data?.since !== dates.since || data.until !== dates.until || data.by !== by;
  const periods = PERIODS.map((value) => ({ value, label: t(`usage.range.${value}`) }));
  return (
    <>
      <ScreenHeader
        title={t('screen.usage')}
        summary={
          view.period !== 'custom' &&
          [...new Set([dates.since, dates.until])].map((date) => describeDate(date, true)).join(' – ')
        }
      >
        {view.period === 'custom' &&
          (['since', 'until'] as const).map((end) => <DateField key={end} dates={dates} end={end} />)}
        <Segmented
          label={t('usage.range')}
          value={view.period}
          options={periods}
          onChange={(period) => useUsageView.setState({ period, custom: dates })}
        />
        <Button
          icon={Download}
          label={t('usage.export')}
          busy={exporting.busy}
          refusal={error?.reason}
          onClick={exporting.run}
        />
      </ScreenHeader>
      {error && <ErrorState error={error} onRetry={report.reload} />}
      {!error && !data && <Counting />}
      {!error && data && (
        <ScreenBody
          className={clsx('@container max-w-7xl! gap-5!', isStale && 'opacity-60 transition-opacity delay-200')}
        >
          {data.problems.length > 0 && (
            <Banner tone="warn" title={t('usage.incomplete')}>
              {data.problems.length > 1
                ? t('archive.moreProblems', { first: data.problems[0] ?? '', more: data.problems.length - 1 })
                : say(data.problems[0] ?? '')}
            </Banner>
          )}
          {data.countedBy === 'openclaw' && <Banner>{t('usage.fromOpenClaw')}</Banner>}
          <Totals report={data} today={dateOf(today)} />
          <Figures report={data} waste={<Waste waste={waste} className="@5xl:row-span-2 @5xl:pt-2" />} />
        </ScreenBody>
      )}
      {view.drill && <TurnsDialog {...view.drill} />}
    </>
  );
}
