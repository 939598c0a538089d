import { type ReactNode, useMemo } from 'react';
import { type NextRun, nextRun, type Timing } from '../../shared/setup/schedule';
import { scheduleWords } from '../../shared/setup/schedule-words';
import { MINUTE_MS } from '../../shared/time/units';
import { formatMoment, language, t, useNow } from '../app';
import { Code } from '../ui';

export function useNextRun({ schedule, timeZone }: Timing): NextRun {
  const nowMs = useNow(MINUTE_MS);
  return useMemo(() => nextRun({ schedule, timeZone }, nowMs), [schedule, timeZone, nowMs]);
}

/** A job with a zone of its own runs at another hour here than its schedule names. */
export function formatRun(atMs: number, nowMs: number, timeZone: string | undefined): string {
  const when = formatMoment(atMs, nowMs);
  return timeZone ? t('schedule.yourTime', { when }) : when;
}

/** In words, with the expression after them. */
export function Schedule({ schedule, timeZone }: Timing): ReactNode {
  return (
    <p>
      <span className="mr-1.5 text-ink empty:hidden">
        {[scheduleWords(schedule, language()), timeZone].filter(Boolean).join(' · ')}
      </span>
      <span className="inline-block">
        <Code>{schedule}</Code>
      </span>
    </p>
  );
}
