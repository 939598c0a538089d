import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { UsageReport } from '../../shared/api/usage';
import { dateOf, dayOfDate } from '../../shared/usage/days';
import { dollars, type Spending } from '../../shared/usage/totals';
import { formatTokens, say, t } from '../app';
import { describeDate } from './describe';

const COLORS = [1, 2, 4, 5, 3, 6].map((index) => `var(--color-chart-${index})`);
/** In a longer range, only the days with calls get a bar. */
const MOST_DAYS = 400;
const TICK = { fill: 'var(--color-muted)', fontSize: 11 };

type Day = Readonly<{ date: string; values: readonly number[] }>;
type Props = Readonly<{ report: UsageReport; measure: keyof Spending; onDay: (date: string) => void }>;

function daysOf({ report: { since, until, chart }, measure }: Props): Day[] {
  const known = new Map(chart.days.map((day) => [day.date, day[measure]]));
  const length = dayOfDate(until) - dayOfDate(since) + 1;
  const dates =
    length > MOST_DAYS ? [...known.keys()] : Array.from({ length }, (_, at) => dateOf(dayOfDate(since) + at));
  return dates.map((date) => ({ date, values: known.get(date) ?? [] }));
}

function Swatch({ index }: Readonly<{ index: number }>): ReactNode {
  return <span className="size-2 shrink-0 rounded-xs" style={{ background: COLORS[index] }} />;
}

type DetailProps = Readonly<{ day: Day | undefined; names: readonly string[]; format: (value: number) => string }>;

function DayDetail({ day, names, format }: DetailProps): ReactNode {
  if (!day?.values.length) return null;
  return (
    <div className="floating w-56 px-2.5 py-2 text-sm">
      <p className="mb-1 flex justify-between font-medium">
        {describeDate(day.date)}
        <span>{format(day.values.reduce((sum, value) => sum + value, 0))}</span>
      </p>
      {day.values.map(
        (value, index) =>
          value > 0 && (
            <p key={COLORS[index]} className="flex items-center gap-1.5">
              <Swatch index={index} />
              <bdi className="min-w-0 flex-1 excerpt text-muted">{names[index]}</bdi>
              {format(value)}
            </p>
          ),
      )}
    </div>
  );
}

export function UsageChart(props: Props): ReactNode {
  const { report, measure, onDay } = props;
  const days = daysOf(props);
  const names = report.chart.parts.map(({ name }) => say(name));
  const format = measure === 'cost' ? dollars : formatTokens;
  // Costs are drawn in cents: a line between two cents could not be labelled truly.
  const scale = measure === 'cost' ? 100 : 1;
  const dayNamed = (date: unknown): Day | undefined => days.find((day) => day.date === date);
  return (
    <div className="flex flex-col gap-2">
      <BarChart
        responsive
        data={days}
        title={t('usage.chart')}
        margin={{ top: 6, right: 14, bottom: 0, left: 0 }}
        barCategoryGap="18%"
        onClick={({ activeLabel }) => dayNamed(activeLabel)?.values.length && onDay(String(activeLabel))}
        className="h-44 w-full select-none **:outline-none has-focus-visible:outline-2 has-focus-visible:outline-accent"
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="date"
          tick={TICK}
          tickLine={false}
          minTickGap={24}
          interval="equidistantPreserveEnd"
          stroke="var(--color-edge)"
          height={22}
          tickFormatter={(date) => describeDate(date, true)}
        />
        <YAxis
          tick={TICK}
          tickLine={false}
          axisLine={false}
          width="auto"
          tickCount={4}
          allowDecimals={false}
          tickFormatter={(height) => format(height / scale)}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: 'var(--color-hover)', stroke: 'none' }}
          content={({ label }) => <DayDetail day={dayNamed(label)} names={names} format={format} />}
        />
        {names.map((name, index) => (
          <Bar
            key={COLORS[index]}
            name={name}
            dataKey={({ values }: Day) => (values[index] ?? 0) * scale}
            stackId="day"
            fill={COLORS[index]}
            maxBarSize={56}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
      <ul aria-label={t('usage.legend')} className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-sm">
        {names.map((name, index) => (
          <li key={COLORS[index]} className="flex max-w-52 items-center gap-1.5">
            <Swatch index={index} />
            <bdi className="excerpt">{name}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}
