import { expect, it } from 'vitest';
import { parseConfig } from '../config/schema';
import { contextUsage, isNearLimit } from './usage';

const usage = (row, last, config = {}) =>
  contextUsage(parseConfig(config), { agentId: 'main', key: 'k', row }, () => last);

it('gives way to the transcript when the stored figure is above the window', () => {
  const row = { totalTokens: 1_821_240, contextTokens: 800_000 };
  expect(usage(row, { promptTokens: 88_000, estimated: false })).toMatchObject({ percent: 11, source: 'transcript' });
  expect(usage(row)).toMatchObject({ used: null, percent: null, source: null });
  expect(usage(row, { promptTokens: 80_000_000, estimated: false }).percent).toBeNull();
});

it('has no percentage for an absent or a stale figure', () => {
  expect(usage({})).toEqual({
    used: null,
    window: 200_000,
    windowGuessed: true,
    compactsAt: 180_000,
    percent: null,
    source: null,
    stale: false,
  });
  expect(usage({ totalTokens: 900, totalTokensFresh: false })).toMatchObject({ used: 900, percent: null, stale: true });
});

it('calls a figure stale until a turn has ended after the latest compaction', () => {
  const endedAt = (time) => usage({ totalTokens: 900, endedAt: time, compactionCheckpoints: [{ createdAt: 5 }] }).stale;
  expect([endedAt(4), endedAt(6)]).toEqual([true, false]);
});

it('marks an estimate until another program stores a figure, and never rounds it to nothing', () => {
  expect(usage({ totalTokens: 9, estimatedTotalTokens: 9 })).toMatchObject({ source: 'estimate', percent: 1 });
  expect(usage({ totalTokens: 50_000, estimatedTotalTokens: 9 })).toMatchObject({ source: 'store', percent: 25 });
});

it("takes the window from the row, the defaults, or the session's model", () => {
  const models = {
    providers: {
      p: {
        models: [
          { id: 'a', contextWindow: 1000 },
          { id: 'b', contextWindow: 2000 },
        ],
      },
    },
  };
  const config = { models, agents: { defaults: { model: 'p/a' } } };
  expect(usage({}, undefined, config).window).toBe(1000);
  expect(usage({ providerOverride: 'p', modelOverride: 'b' }, undefined, config).window).toBe(2000);
  expect(usage({}, undefined, { models, agents: { defaults: { contextTokens: 500 } } }).window).toBe(500);
  expect(usage({ contextTokens: 3000 }, undefined, config).window).toBe(3000);
});

it('does not call a conversation empty after its first turn failed', () => {
  expect(usage({ totalTokens: 0, status: 'failed' })).toMatchObject({ used: null, percent: null });
  expect(usage({ totalTokens: 0 })).toMatchObject({ used: 0 });
});

const NOTED = { contextBudgetStatus: { contextTokenBudget: 64_000, promptBudgetBeforeReserve: 44_000 } };

it.each([
  ['as OpenClaw noted it', 'sqlite', false, NOTED, 44_000],
  ['by default on 2026.9', 'sqlite', false, {}, 48_000],
  ['by default once the window has changed', 'sqlite', false, { ...NOTED, contextTokens: 200_000 }, 180_000],
  ['by default on 2026.7', 'json', false, {}, 44_000],
  ['for a small window on 2026.7', 'json', false, { contextTokens: 16_000 }, 8000],
  ['by our own gateway, whatever OpenClaw once noted', 'json', true, NOTED, 56_000],
])('finds where compaction starts %s', (_, generation, isOurs, fields, expected) => {
  const session = { agentId: 'main', key: 'k', row: { contextTokens: 64_000, ...fields } };
  expect(contextUsage(parseConfig({}, generation), session, () => undefined, isOurs).compactsAt).toBe(expected);
});

it('calls a 64K chat on 2026.9 nearly full at 74%, since its next turn compacts', () => {
  const filled = (totalTokens) =>
    contextUsage(parseConfig({}, 'sqlite'), { agentId: 'main', row: { contextTokens: 64_000, totalTokens } }, () => {});
  expect([filled(47_277).percent, isNearLimit(filled(47_277)), isNearLimit(filled(40_000))]).toEqual([74, true, false]);
});
