import clsx from 'clsx';
import { ChevronsLeft } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isKept } from '../../shared/lifecycle/keep';
import type { SessionView } from '../../shared/sessions/view';
import { formatMoment, navigate, say, t } from '../app';
import { KeepButton } from '../sessions/actions/KeepButton';
import { describeChat, describeReset } from '../sessions/describe';
import { isExpired, resetsSoon } from '../sessions/filter';
import { KeptLine } from '../sessions/KeptLine';
import { SessionIcon } from '../sessions/SessionIcon';
import { SessionName } from '../sessions/SessionName';
import { percentAlong, type Span } from './timeline';

export const LANE_HEIGHT = 40;
export const LANE_GRID = 'grid grid-cols-[minmax(11rem,22%)_1fr_10rem]';

function Gridlines({
  span,
  ticks,
  nowMs,
}: Readonly<{ span: Span; ticks: readonly number[]; nowMs: number }>): ReactNode {
  return (
    <>
      {ticks.map((atMs) => (
        <span
          key={atMs}
          className="absolute inset-y-0 w-px bg-line/70"
          style={{ left: `${percentAlong(span, atMs)}%` }}
        />
      ))}
      <span className="absolute -inset-y-px z-1 w-px bg-ink" style={{ left: `${percentAlong(span, nowMs)}%` }} />
    </>
  );
}

type Props = Readonly<{ session: SessionView; span: Span; ticks: readonly number[]; nowMs: number; color: string }>;

export const Lane = memo(function Lane({ session, span, ticks, nowMs, color }: Props): ReactNode {
  const { times, handle, stranded } = session;
  // Only a message resets a chat, and none comes to a stranded one.
  const reset = stranded ? null : session.reset;
  const dueAt = reset?.dueAt ?? Infinity;
  const expired = isExpired(session, nowMs);
  const stretch = (fromMs: number, toMs: number): { left: string; right: string } => ({
    left: `${percentAlong(span, fromMs)}%`,
    right: `${100 - percentAlong(span, toMs)}%`,
  });
  const within = (atMs: number): boolean => atMs > span.fromMs && atMs < span.toMs;
  const story = [
    say(session.name),
    `${t('life.started')} ${formatMoment(times.startedAt, nowMs)}`,
    stranded ? t('next.stranded') : reset && say(reset.reason),
  ];
  const { keep } = times;
  const kept = isKept(keep, nowMs);
  return (
    <div className="relative">
      <button
        type="button"
        title={story.filter(Boolean).join('\n')}
        onClick={() => navigate('sessions', { handle, tab: 'lifecycle' })}
        style={{ height: LANE_HEIGHT }}
        className={clsx(
          LANE_GRID,
          'w-full items-center border-line/70 border-b text-left -outline-offset-2 hover:bg-sunken',
        )}
      >
        <span className="flex min-w-0 items-center gap-2.5 pr-2 pl-4">
          <SessionIcon session={session} />
          <span className="min-w-0 leading-4.5">
            <SessionName name={session.name} />
            <span className="block excerpt text-muted text-xs/3.5">{describeChat(session)}</span>
          </span>
        </span>
        <span className="relative h-full border-x" style={{ color }}>
          <Gridlines span={span} ticks={ticks} nowMs={nowMs} />
          <span
            className={clsx('absolute inset-y-3.5 bg-current/35', within(times.startedAt) && 'rounded-l-sm')}
            style={stretch(times.startedAt, stranded ? times.lastInteractionAt : Math.min(dueAt, nowMs))}
          />
          {reset && !expired && (
            <span
              className={clsx('absolute inset-y-3.5 bg-current', within(dueAt) && 'rounded-r-sm')}
              style={stretch(nowMs, dueAt)}
            />
          )}
          {kept && (
            <span className="absolute bottom-2 h-0.5 bg-accent" style={stretch(nowMs, keep.untilMs ?? Infinity)} />
          )}
          {dueAt <= span.fromMs && (
            <ChevronsLeft className="absolute top-1/2 left-1 size-3.5 -translate-y-1/2 text-faint" />
          )}
          {within(times.lastInteractionAt) && (
            <span
              className="absolute top-1/2 z-2 size-2 -translate-1/2 rounded-full border-2 border-ink bg-canvas"
              style={{ left: `${percentAlong(span, times.lastInteractionAt)}%` }}
            />
          )}
        </span>
        <span className="min-w-0 pr-8 pl-3 *:block *:truncate">
          <span
            className={clsx(
              'leading-4.5',
              stranded ? 'text-warn' : expired && 'text-muted',
              !session.automated && !stranded && resetsSoon(session, nowMs) && 'font-medium text-warn',
            )}
          >
            {describeReset(session, nowMs)}
          </span>
          {kept ? (
            <KeptLine keep={keep} nowMs={nowMs} />
          ) : (
            dueAt !== Infinity && <span className="text-muted text-xs/3.5">{formatMoment(dueAt, nowMs)}</span>
          )}
        </span>
      </button>
      {(dueAt !== Infinity || kept) && !session.automated && (
        <KeepButton session={session} size="sm" variant="ghost" className="absolute top-2 right-1.5" />
      )}
    </div>
  );
});
