import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import type { Moment, Zone } from '../../shared/time/zone';
import { uptimeMs } from '../store/breathe';

export type Clock = Readonly<{
  nowMs(): number;
  zone: Zone;
  /** The time has lately leapt ahead, so it may be wrong, and nothing should be erased for its age. */
  hasLeapt?(): boolean;
}>;

const LEAP_MS = DAY_MS;
const DISTRUST_MS = HOUR_MS;

/** Compares the time of day with the uptime. A long sleep looks the same, and costs only the wait. */
function leapWatch(): () => boolean {
  let lead = Date.now() - uptimeMs();
  let distrustUntil = 0;
  return () => {
    const before = lead;
    lead = Date.now() - uptimeMs();
    if (lead - before > LEAP_MS) distrustUntil = uptimeMs() + DISTRUST_MS;
    return uptimeMs() < distrustUntil;
  };
}

export const systemClock: Clock = {
  nowMs: () => Date.now(),
  zone: (atMs) => 0 - new Date(atMs).getTimezoneOffset() * MINUTE_MS,
  hasLeapt: leapWatch(),
};

export function momentOf(clock: Clock): Moment {
  return { nowMs: clock.nowMs(), zone: clock.zone };
}
