import { Failure } from '../failure';
import { DAY_MS, MINUTE_MS } from '../time/units';
import type { Moment, Zone } from '../time/zone';
import { reason } from '../words';

export const USUAL_DAYS = 30;
/** No zone changes its offset, or its date, within one of these. */
const STEADY_MS = 15 * MINUTE_MS;

/** Local calendar days by their number, both ends included. */
export type DayRange = Readonly<{ first: number; last: number }>;

export function dayAt(atMs: number, zone: Zone): number {
  return Math.floor((atMs + zone(atMs)) / DAY_MS);
}

/** `dayAt`, for many times: a zone is slow to ask. */
export function dayFinder(zone: Zone): (atMs: number) => number {
  const days = new Map<number, number>();
  return (atMs) => {
    const slot = Math.floor(atMs / STEADY_MS);
    if (!days.has(slot)) days.set(slot, dayAt(atMs, zone));
    return days.get(slot) as number;
  };
}

/** `2026-06-10` */
export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function dayOfDate(date: string): number {
  return Date.parse(date) / DAY_MS;
}

/** Without `since` it is 30 days long, and without `until` it ends today. */
export function rangeOf({ since, until }: Readonly<{ since?: string; until?: string }>, moment: Moment): DayRange {
  const today = dayAt(moment.nowMs, moment.zone);
  const last = until ? dayOfDate(until) : Math.max(today, since ? dayOfDate(since) : today);
  const first = since ? dayOfDate(since) : last - USUAL_DAYS + 1;
  if (first > last)
    throw new Failure('invalid-input', reason('usage.backwards', { since: dateOf(first), until: dateOf(last) }));
  return { first, last };
}
