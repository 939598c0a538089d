import { create } from 'zustand';
import { MINUTE_MS, SECOND_MS } from '../../shared/time/units';

type Clock = Readonly<{ nowMs: number; zoneOffsetMs: number }>;

export function localOffsetMs(atMs: number): number {
  return -new Date(atMs).getTimezoneOffset() * MINUTE_MS;
}

function readClock(): Clock {
  const nowMs = Date.now();
  return { nowMs, zoneOffsetMs: localOffsetMs(nowMs) };
}

/** Read afresh on each tick and never counted up, so it is right after sleep and after a change of zone. */
export const useClock = create<Clock>(readClock);

const tick = (): void => useClock.setState(readClock());
setInterval(tick, SECOND_MS);
document.addEventListener('visibilitychange', tick);

/** The time, renewed every `stepMs` and when the zone changes. */
export function useNow(stepMs = SECOND_MS): number {
  useClock((clock) => `${Math.floor(clock.nowMs / stepMs)} ${clock.zoneOffsetMs}`);
  return Date.now();
}
