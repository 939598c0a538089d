import { expect, it } from 'vitest';
import { HOUR_MS } from '../../shared/time/units';
import { reason } from '../../shared/words';
import { concerns, isOfConcern, textMatcher } from './filter';

const chat = { name: 'Tomás (a.b)', key: 'agent:main:direct:7', channel: 'telegram', route: { channel: 'discord' } };

it.each([
  ['TOMAS', true],
  ['  discord   tomás ', true],
  ['ｔｏｍ', true],
  ['(a.b', true],
  ['t.m', false],
  ['tomas slack', false],
])('takes the filter %j literally, in any case or width', (text, found) => {
  expect(textMatcher(text, 'en')(chat)).toBe(found);
});

it("matches a made-up name in the window's language", () => {
  const main = { name: reason('name.main'), key: 'global' };
  expect([textMatcher('主会话', 'en')(main), textMatcher('主会话', 'zh')(main)]).toEqual([false, true]);
});

it.each([
  [{ reset: { dueAt: HOUR_MS } }, ['soon', 'full']],
  [{ reset: { dueAt: HOUR_MS + 1 } }, ['full']],
  [{ reset: { dueAt: null } }, ['full']],
  [{ reset: null }, ['full']],
  [{ reset: { dueAt: 0 } }, ['expired']],
  [{ reset: { dueAt: 1 }, automated: true }, []],
])('counts a 90 percent full session with %j under %j', (fields, expected) => {
  const session = { context: { percent: 90, used: 90, compactsAt: 95 }, ...fields };
  expect(concerns.filter((concern) => isOfConcern(session, concern, 0))).toEqual(expected);
});
