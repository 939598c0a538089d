import clsx from 'clsx';
import { CalendarClock } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { create } from 'zustand';
import { isKept } from '../../shared/lifecycle/keep';
import type { SessionView } from '../../shared/sessions/view';
import {
  formatCountdown,
  formatDayName,
  formatTime,
  localDay,
  localOffsetMs,
  say,
  t,
  useClock,
  useSessions,
} from '../app';
import { SessionDialogs } from '../sessions/actions/SessionDialogs';
import { isExpired } from '../sessions/filter';
import { NoSessions } from '../sessions/NoSessions';
import { EmptyState, ScreenHeader, Segmented, Switch, VirtualList } from '../ui';
import { LANE_GRID, LANE_HEIGHT, Lane } from './Lane';
import { inResetOrder, percentAlong, type Range, spanAround, ticksIn } from './timeline';

const useChoices = create<{ range: Range; automated: boolean }>(() => ({ range: 'day', automated: false }));

const RULE_COLORS = [1, 2, 4, 5, 3].map((index) => `var(--color-chart-${index})`);
const NO_RULE_COLOR = 'var(--color-chart-6)';

function ruleId({ reset }: SessionView): string {
  return `${reset?.cause} ${reset?.rule} ${reset?.reason.code === 'reset.keptForGood'}`;
}

/** Each rule in force, with its colour. They go in the order of their names, so that traffic does not recolour them. */
function legendOf(sessions: Iterable<SessionView>): Map<string, Readonly<{ text: string; color: string }>> {
  const examples = new Map<string, SessionView['reset']>();
  for (const session of sessions) if (!session.stranded) examples.set(ruleId(session), session.reset);
  return new Map(
    [...examples.keys()].sort().map((id, index) => {
      const reset = examples.get(id);
      const color = (reset?.cause && RULE_COLORS[index % RULE_COLORS.length]) || NO_RULE_COLOR;
      return [id, { text: reset ? say(reset.ruleReason ?? reset.reason) : t('life.rulesUnknown'), color }];
    }),
  );
}

/** A tick's label gives way to the present time when it is within this many percent of it. */
const LABEL_ROOM = 10;

function Timeline({ lanes, nowMs }: Readonly<{ lanes: readonly SessionView[]; nowMs: number }>): ReactNode {
  const range = useChoices((choices) => choices.range);
  const legend = useMemo(() => legendOf(lanes), [lanes]);
  const span = useMemo(() => spanAround(nowMs, range), [nowMs, range]);
  const ticks = useMemo(() => ticksIn(span, range, localOffsetMs), [span, range]);
  const nowAt = percentAlong(span, nowMs);
  const hasRoom = (at: number): boolean => Math.abs(at - nowAt) > LABEL_ROOM && Math.min(at, 100 - at) > LABEL_ROOM / 2;
  const label = (atMs: number): string =>
    localDay(atMs) === localDay(atMs - 1) ? formatTime(atMs) : formatDayName(atMs);
  return (
    <>
      <div
        className={clsx(
          LANE_GRID,
          'h-7.5 shrink-0 items-center overflow-hidden border-b font-medium text-muted text-sm [scrollbar-gutter:stable]',
        )}
      >
        <span className="pl-4">{t('sessions.column.name')}</span>
        <span className="relative h-full font-normal text-xs *:absolute *:top-1/2 *:-translate-1/2 *:whitespace-nowrap">
          {ticks.map(
            (atMs) =>
              hasRoom(percentAlong(span, atMs)) && (
                <span key={atMs} style={{ left: `${percentAlong(span, atMs)}%` }}>
                  {label(atMs)}
                </span>
              ),
          )}
          <span className="rounded-sm bg-ink px-1.5 font-medium text-canvas" style={{ left: `${nowAt}%` }}>
            {formatTime(nowMs)}
          </span>
        </span>
        <span className="pl-3">{t('sessions.column.reset')}</span>
      </div>
      <VirtualList
        label={t('screen.schedule')}
        items={lanes}
        keyOf={(lane) => lane.handle}
        rowHeight={LANE_HEIGHT}
        className="flex-1 [scrollbar-gutter:stable]"
      >
        {(session) => (
          <Lane
            session={session}
            span={span}
            ticks={ticks}
            nowMs={nowMs}
            color={(!session.stranded && legend.get(ruleId(session))?.color) || NO_RULE_COLOR}
          />
        )}
      </VirtualList>
      <ul
        aria-label={t('schedule.legend')}
        className="flex shrink-0 flex-wrap gap-x-4 gap-y-1 border-t px-4 py-2 text-muted text-sm *:flex *:items-center *:gap-1.5"
      >
        {[...legend].map(([id, { text, color }]) => (
          <li key={id}>
            <span className="size-2 rounded-xs" style={{ background: color }} />
            {text}
          </li>
        ))}
        {lanes.some(({ times }) => isKept(times.keep, nowMs)) && (
          <li>
            <span className="h-0.5 w-3 bg-accent" />
            {t('keep.kept')}
          </li>
        )}
        <li>
          <span className="size-2 rounded-full border-2 border-ink" />
          {t('life.lastMessage')}
        </li>
      </ul>
    </>
  );
}

export default function ScheduleScreen(): ReactNode {
  const byHandle = useSessions();
  const { range, automated } = useChoices();
  const nowMs = useClock((clock) => clock.nowMs);
  const lanes = inResetOrder(
    [...(byHandle?.values() ?? [])].filter((session) => !session.archived && (automated || !session.automated)),
    nowMs,
  );
  const next = lanes.find((session) => !session.stranded && !isExpired(session, nowMs));
  const dueAt = next?.reset?.dueAt;
  const ranges = (['day', 'week'] as const).map((value) => ({ value, label: t(`schedule.${value}`) }));
  return (
    <>
      <ScreenHeader
        title={t('screen.schedule')}
        summary={
          next &&
          dueAt && (
            <span className="block excerpt">
              {t('schedule.next', { name: say(next.name), when: formatCountdown(dueAt, nowMs) })}
            </span>
          )
        }
      >
        <Switch
          label={t('schedule.automated')}
          checked={automated}
          onChange={(on) => useChoices.setState({ automated: on })}
          className="mr-2"
        />
        <Segmented
          label={t('schedule.range')}
          value={range}
          options={ranges}
          onChange={(value) => useChoices.setState({ range: value })}
        />
      </ScreenHeader>
      {!byHandle?.size && <NoSessions />}
      {!!byHandle?.size && lanes.length === 0 && (
        <EmptyState icon={CalendarClock} title={t('schedule.onlyAutomated')} />
      )}
      {lanes.length > 0 && <Timeline lanes={lanes} nowMs={nowMs} />}
      <SessionDialogs />
    </>
  );
}
