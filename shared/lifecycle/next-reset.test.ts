import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseConfig } from '../config/schema';
import vectors from '../testing/vectors/reset.json';
import { HOUR_MS, MINUTE_MS } from '../time/units';
import { namedZone, nextHourOfDay } from '../time/zone';
import { say } from '../words';
import { isFresh, nextReset } from './next-reset';
import { sessionTimes } from './times';

function judge({ tz = 'UTC', now, config = {}, generation, key = 'agent:main:main', row, headerTimestamp }) {
  const times = sessionTimes(row, now, () => headerTimestamp && Date.parse(headerTimestamp));
  const status = nextReset(parseConfig(config, generation), { key, row }, times, namedZone(tz));
  return { ...status, fresh: isFresh(status, now), estimated: times.estimated };
}

const vector = (name) => vectors.find((each) => each.name === name);
const at = (time) => Date.parse(`2026-06-10T${time}:00Z`);

describe('as OpenClaw 2026.7.35 judged it', () => {
  it.each(vectors.filter(({ differs }) => !differs))('$name', (each) => {
    expect(judge(each)).toMatchObject(each.expect);
  });
});

it('does not expire a session early on the day the clock skips', () => {
  const threeInTheMorning = Date.parse('2026-03-08T07:00:00Z');
  expect(judge(vector('quirk: gap day expires a session early'))).toMatchObject({
    fresh: true,
    dueAt: threeInTheMorning,
  });
});

it('keeps a modelProvider that has no model', () => {
  expect(judge(vector('quirk: modelProvider without model is dropped'))).toMatchObject({ fresh: true, dueAt: null });
});

it('names the built-in default, which newer gateways do not have', () => {
  const evening = { now: at('23:00'), row: { sessionStartedAt: at('22:00') } };
  expect(say(judge(evening).reason)).toBe('Daily at 04:00, from the built-in default');
  expect(judge({ ...evening, generation: 'sqlite' })).toMatchObject({ mode: 'none', dueAt: null, rule: 'default' });
});

it('names the rule that wins', () => {
  const config = { session: { reset: { atHour: 4 }, resetByType: { direct: { idleMinutes: 120 } } } };
  const lastAt = (time) =>
    judge({ config, now: at('03:50'), row: { sessionStartedAt: at('01:00'), lastInteractionAt: at(time) } });
  expect(lastAt('03:45')).toMatchObject({ cause: 'daily', rule: 'session.reset', dueAt: at('03:50') + 10 * MINUTE_MS });
  expect(lastAt('01:30')).toMatchObject({ cause: 'idle', rule: 'session.resetByType.direct', fresh: false });
});

it('is not kept alive by a heartbeat, and calls a start from updatedAt an estimate', () => {
  const row = { sessionStartedAt: at('12:00') - 72 * HOUR_MS, updatedAt: at('11:55') };
  expect(judge({ now: at('12:00'), row })).toMatchObject({ fresh: false, estimated: false });
  expect(judge({ now: at('12:00'), row: { updatedAt: at('11:55') } })).toMatchObject({ fresh: true, estimated: true });
});

it('has one boundary a day in every zone', () => {
  const zones = ['America/New_York', 'Australia/Lord_Howe', 'America/Santiago', 'Asia/Kathmandu'].map(namedZone);
  const instants = fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2027, 0) });
  const property = fc.property(instants, fc.nat(23), fc.constantFrom(...zones), (start, hour, zone) => {
    const first = nextHourOfDay(start, hour, zone);
    expect(first).toBeGreaterThan(start);
    expect(nextHourOfDay(first - 1, hour, zone)).toBe(first);
    expect(Math.abs(nextHourOfDay(first, hour, zone) - first - 24 * HOUR_MS)).toBeLessThanOrEqual(HOUR_MS);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
