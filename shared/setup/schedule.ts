import { Cron } from 'croner';
import type { CronJob } from '../api/cron';
import { parseDurationMs } from '../config/quantities';
import { typedDuration } from '../time/typed-duration';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/units';
import { namedZone } from '../time/zone';
import { type Reason, reason } from '../words';

export type Timing = Pick<CronJob, 'schedule' | 'timeZone'>;

/** `atMs` is null for a schedule that never comes. With a `fault` in one of its fields it cannot be read at all. */
export type NextRun = Readonly<{ atMs: number | null; fault?: Readonly<{ field: keyof Timing; why: Reason }> }>;

function intervalMs(typed: string): number | undefined {
  const duration = typedDuration(typed);
  return duration && /\D$/.test(duration) ? parseDurationMs(duration, 'm') : undefined;
}

/** Cron counts from the full hour or from midnight, so only what divides those repeats evenly. */
function repeating(everyMs: number): string | undefined {
  const fits = (unitMs: number, withinMs: number): boolean => everyMs % unitMs === 0 && withinMs % everyMs === 0;
  const step = (unitMs: number): string => (everyMs === unitMs ? '*' : `*/${everyMs / unitMs}`);
  if (everyMs === DAY_MS) return '0 0 * * *';
  if (fits(HOUR_MS, DAY_MS)) return `0 ${step(HOUR_MS)} * * *`;
  return fits(MINUTE_MS, HOUR_MS) ? `${step(MINUTE_MS)} * * * *` : undefined;
}

/** The expression for what was typed: itself in plain characters, or that of an interval such as "30 min". */
export function typedSchedule(typed: string): string {
  const everyMs = intervalMs(typed);
  return (everyMs && repeating(everyMs)) || typed.normalize('NFKC').trim();
}

function isKnownZone(timeZone: string): boolean {
  try {
    namedZone(timeZone);
    return true;
  } catch {
    return false;
  }
}

export function nextRun({ schedule, timeZone }: Timing, afterMs: number): NextRun {
  try {
    return { atMs: new Cron(schedule, { timezone: timeZone }).nextRun(new Date(afterMs))?.getTime() ?? null };
  } catch {
    if (timeZone && !isKnownZone(timeZone))
      return { atMs: null, fault: { field: 'timeZone', why: reason('schedule.unknownZone', { timeZone }) } };
    const why = reason(intervalMs(schedule) ? 'schedule.uneven' : 'schedule.unreadable', { schedule });
    return { atMs: null, fault: { field: 'schedule', why } };
  }
}
