import { DAY_MS, HOUR_MS, MINUTE_MS } from './units';

/** A time zone, as its distance from UTC at a given instant. */
export type Zone = (atMs: number) => number;

/** The time and zone that a rule is asked about. */
export type Moment = Readonly<{ nowMs: number; zone: Zone }>;

export function namedZone(timeZone: string): Zone {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  return (atMs) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(atMs)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
  };
}

/** A repeated wall time counts at its first pass; a skipped one moves later by the size of the jump. */
function instantOf(wallMs: number, zone: Zone): number {
  const before = zone(wallMs - DAY_MS);
  const after = zone(wallMs + DAY_MS);
  if (before === after || zone(wallMs - before) === before) return wallMs - before;
  return zone(wallMs - after) === after ? wallMs - after : wallMs - before;
}

/** The first time after `afterMs` at which the zone's clocks read `hour`:00. */
export function nextHourOfDay(afterMs: number, hour: number, zone: Zone): number {
  for (let day = Math.floor((afterMs + zone(afterMs)) / DAY_MS); ; day++) {
    const instant = instantOf(day * DAY_MS + hour * HOUR_MS, zone);
    if (instant > afterMs) return instant;
  }
}

/** `UTC`, `GMT+2` or `GMT-3:30`. */
export function offsetName(offsetMs: number): string {
  const offset = Math.abs(offsetMs);
  const minutes = (offset % HOUR_MS) / MINUTE_MS;
  const distance = `${Math.floor(offset / HOUR_MS)}${minutes ? `:${String(minutes).padStart(2, '0')}` : ''}`;
  return offset === 0 ? 'UTC' : `GMT${offsetMs < 0 ? '-' : '+'}${distance}`;
}

/** `2026-06-10 04:00:00 GMT+2`, for text that goes to a chat or a model. */
export function wallTime(atMs: number, zone: Zone): string {
  return `${new Date(atMs + zone(atMs)).toISOString().slice(0, 19).replace('T', ' ')} ${offsetName(zone(atMs))}`;
}
