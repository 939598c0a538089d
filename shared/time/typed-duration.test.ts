import { expect, it } from 'vitest';
import { typedDuration } from './typed-duration';

it.each([
  ['30m', '30m'],
  ['1h30m', '1h30m'],
  ['30', '30'],
  [' 30 min ', '30m'],
  ['30 Mins.', '30m'],
  ['every 2 hours', '2h'],
  ['1 hour, 30 minutes', '1h30m'],
  ['1 hr and 5 sec', '1h5s'],
  ['.5 h', '0.5h'],
  ['half an hour', '0.5h'],
  ['an hour', '1h'],
  ['2 weeks', '14d'],
  ['0 min', '0m'],
  ['３０　ｍｉｎ', '30m'],
  ['３０分钟', '30m'],
  ['1小时30分', '1h30m'],
  ['每隔 2 个小时', '2h'],
  ['每两小时一次', '2h'],
  ['半小时', '0.5h'],
  ['一个半小时', '1.5h'],
  ['四十五分钟', '45m'],
  ['十天', '10d'],
  ['一周', '7d'],
])('writes “%s” as %s', (typed, written) => {
  expect(typedDuration(typed)).toBe(written);
});

it.each([
  '',
  'often',
  'min',
  '-5m',
  '1 5 m',
  '1h30',
  '1,5 h',
  '1.2.3h',
  '2 months',
  '1个月',
  '一百分钟',
  '三五天',
  '5m or so',
])('does not guess at “%s”', (typed) => {
  expect(typedDuration(typed)).toBeUndefined();
});
