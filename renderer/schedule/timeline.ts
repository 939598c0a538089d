import type { SessionView } from '../../shared/sessions/view';
import { DAY_MS, HOUR_MS } from '../../shared/time/units';
import type { Zone } from '../../shared/time/zone';

export type Range = 'day' | 'week';
export type Span = Readonly<{ fromMs: number; toMs: number }>;

const RANGES: Record<Range, Readonly<{ pastMs: number; lengthMs: number; tickHours: number }>> = {
  day: { pastMs: 6 * HOUR_MS, lengthMs: DAY_MS, tickHours: 3 },
  week: { pastMs: 2 * DAY_MS, lengthMs: 7 * DAY_MS, tickHours: 24 },
};

/** Most of the span lies ahead, since that is where the resets are. */
export function spanAround(nowMs: number, range: Range): Span {
  const { pastMs, lengthMs } = RANGES[range];
  return { fromMs: nowMs - pastMs, toMs: nowMs - pastMs + lengthMs };
}

/** From 0 to 100; a time outside the span sits on its edge. */
export function percentAlong({ fromMs, toMs }: Span, atMs: number): number {
  return Math.min(100, Math.max(0, ((atMs - fromMs) / (toMs - fromMs)) * 100));
}

/** Every zone in use is a whole number of these from UTC. */
const QUARTER_HOUR_MS = HOUR_MS / 4;

/** The instants at which the zone's clocks show a round hour, or midnight for a week. */
export function ticksIn({ fromMs, toMs }: Span, range: Range, zone: Zone): number[] {
  const ticks: number[] = [];
  for (let atMs = Math.ceil(fromMs / QUARTER_HOUR_MS) * QUARTER_HOUR_MS; atMs < toMs; atMs += QUARTER_HOUR_MS) {
    if ((atMs + zone(atMs)) % (RANGES[range].tickHours * HOUR_MS) === 0) ticks.push(atMs);
  }
  return ticks;
}

/** The next to reset first, then those that never do, then the expired, latest first, and last the stranded. */
export function inResetOrder(sessions: readonly SessionView[], nowMs: number): SessionView[] {
  const due = (session: SessionView): number => session.reset?.dueAt ?? Number.MAX_SAFE_INTEGER;
  const reached = sessions.filter(({ stranded }) => !stranded);
  const live = reached.filter((session) => due(session) > nowMs).sort((a, b) => due(a) - due(b));
  const expired = reached.filter((session) => due(session) <= nowMs).sort((a, b) => due(b) - due(a));
  return [...live, ...expired, ...sessions.filter(({ stranded }) => stranded)];
}
