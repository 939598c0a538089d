import { expect, it } from 'vitest';
import { say } from '../words';
import { nextRun, typedSchedule } from './schedule';
import { scheduleWords } from './schedule-words';

const NOON = Date.UTC(2026, 5, 10, 12);

it.each([
  ['0 8 * * *', 'At 08:00, every day', '每天 08:00'],
  ['0 8,20 * * *', 'At 08:00 and 20:00, every day', '每天 08:00 和 20:00'],
  ['30 7 * * 1-5', 'At 07:30, Monday through Friday', '星期一至星期五 07:30'],
  ['*/15 * * * *', 'Every 15 minutes', '每隔 15 分钟'],
  ['0 9-17 * * *', 'Every hour, between 09:00 and 17:00', '每小时，在 09:00 和 17:00 之间'],
  ['on-exit', undefined, undefined],
])('puts %s into words', (expression, en, zh) => {
  expect([scheduleWords(expression, 'en'), scheduleWords(expression, 'zh')]).toEqual([en, zh]);
});

it.each([
  ['30 min', '*/30 * * * *'],
  ['60 minutes', '0 * * * *'],
  ['每 2 小时', '0 */2 * * *'],
  ['1 day', '0 0 * * *'],
  ['０ ８，２０ ＊ ＊ ＊', '0 8,20 * * *'],
  ['45 min', '45 min'],
  ['30', '30'],
])('takes the typed “%s” as %s', (typed, expression) => {
  expect(typedSchedule(typed)).toBe(expression);
});

it('tells a rare date from one that never comes', () => {
  expect(nextRun({ schedule: '0 8 29 2 *', timeZone: 'Asia/Shanghai' }, NOON)).toEqual({ atMs: Date.UTC(2028, 1, 29) });
  expect(nextRun({ schedule: '0 8 31 2 *' }, NOON)).toEqual({ atMs: null });
});

it.each([
  [{ schedule: '0 8 * * *', timeZone: 'Beijing' }, 'timeZone', '“Beijing” is not a time zone'],
  [{ schedule: '0 25 * * *', timeZone: 'UTC' }, 'schedule', '“0 25 * * *” is not a schedule'],
  [{ schedule: '08:00' }, 'schedule', '“08:00” is not a schedule'],
  [{ schedule: '45 min' }, 'schedule', '“45 min” does not'],
])('says in its own words what is wrong with %j', (timing, field, sentence) => {
  const { fault } = nextRun(timing, NOON);
  expect([fault?.field, fault && say(fault.why)]).toEqual([field, expect.stringContaining(sentence)]);
});
