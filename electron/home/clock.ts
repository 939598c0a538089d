import { MINUTE_MS } from '../../shared/time/units';
import type { Moment, Zone } from '../../shared/time/zone';

export type Clock = Readonly<{ nowMs(): number; zone: Zone }>;

export const systemClock: Clock = {
  nowMs: () => Date.now(),
  zone: (atMs) => 0 - new Date(atMs).getTimezoneOffset() * MINUTE_MS,
};

export function momentOf(clock: Clock): Moment {
  return { nowMs: clock.nowMs(), zone: clock.zone };
}
