import { type ReactNode, useMemo } from 'react';
import { type NextRun, nextRun, type Timing } from '../../shared/setup/schedule';
import { scheduleWords } from '../../shared/setup/schedule-words';
import { MINUTE_MS } from '../../shared/time/units';
import { language, useNow } from '../app';
import { Code } from '../ui';

export function useNextRun({ schedule, timeZone }: Timing): NextRun {
  const nowMs = useNow(MINUTE_MS);
  return useMemo(() => nextRun({ schedule, timeZone }, nowMs), [schedule, timeZone, nowMs]);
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
