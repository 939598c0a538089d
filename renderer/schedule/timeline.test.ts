import { expect, it } from 'vitest';
import { namedZone, wallTime } from '../../shared/time/zone';
import { inResetOrder, percentAlong, spanAround, ticksIn } from './timeline';

function tickTimes(now, range, zoneName) {
  const zone = namedZone(zoneName);
  return ticksIn(spanAround(Date.parse(now), range), range, zone).map((atMs) => wallTime(atMs, zone).slice(11, 16));
}

it('puts ticks on round local hours in a zone that is 45 minutes off', () => {
  expect(tickTimes('2026-06-10T07:07:00Z', 'day', 'Asia/Kathmandu').slice(0, 3)).toEqual(['09:00', '12:00', '15:00']);
});

it('keeps the ticks of a week on midnight across a change of the clocks', () => {
  expect(tickTimes('2026-03-28T12:00:00Z', 'week', 'Europe/Berlin')).toEqual(Array(7).fill('00:00'));
});

it('holds a time outside the span on its edge', () => {
  const span = { fromMs: 100, toMs: 300 };
  expect([0, 150, Infinity].map((atMs) => percentAlong(span, atMs))).toEqual([0, 25, 100]);
});

it('orders lanes by next reset, then those that never reset, then the latest to expire', () => {
  const sessions = [10, null, 900, 100, 200].map((dueAt) => ({ reset: { dueAt } }));
  expect(inResetOrder(sessions, 100).map(({ reset }) => reset.dueAt)).toEqual([200, 900, null, 100, 10]);
});

it('puts a stranded chat last, however soon its rule would reset it', () => {
  const sessions = [{ reset: { dueAt: 101 }, stranded: true }, { reset: { dueAt: 10 } }, { reset: { dueAt: 900 } }];
  expect(inResetOrder(sessions, 100).map(({ reset }) => reset.dueAt)).toEqual([900, 10, 101]);
});
