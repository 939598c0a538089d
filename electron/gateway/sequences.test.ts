import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import { Ledger } from '../testing/sequences/ledger';
import * as steps from '../testing/sequences/steps';
import { CHANNELS, PEOPLE, World } from '../testing/sequences/world';

const RUNS = Number(process.env.TIDEWATCH_SEQUENCES ?? 12);
const SEED = Number(process.env.TIDEWATCH_SEED ?? 1);

const person = fc.constantFrom(...Object.keys(PEOPLE));
const channel = fc.constantFrom(...CHANNELS);
const index = fc.nat(11);
const rules = fc.record({
  dmScope: fc.constantFrom('main', 'per-peer', 'per-channel-peer'),
  reset: fc.constantFrom({ mode: 'daily' }, { mode: 'idle', idleMinutes: 60 }, { mode: 'idle', idleMinutes: 4320 }),
  tomLinked: fc.constantFrom(true, true, true, false),
});

const taken = new Map();

/** `weight` copies of a step with these arguments, each followed by the invariants. */
function step(act, weight, ...parameters) {
  const { name } = act;
  const command = fc.tuple(...parameters).map((values) => ({
    check: () => true,
    async run(ledger, world) {
      taken.set(name, (taken.get(name) ?? 0) + 1);
      world.clock.time += 1000;
      await act(ledger, world, ...values);
      await ledger.check(world);
    },
    toString: () => `${name}(${values.map((value) => JSON.stringify(value))})`,
  }));
  return Array(weight).fill(command);
}

const commands = [
  ...step(steps.write, 10, person, channel),
  ...step(steps.compose, 1, index),
  ...step(steps.passTime, 3, fc.constantFrom(20 * MINUTE_MS, 3 * HOUR_MS, DAY_MS, 31 * DAY_MS)),
  ...step(steps.reset, 2, index),
  ...step(steps.dock, 4, index, fc.constantFrom(...CHANNELS, null)),
  ...step(steps.restore, 2, index),
  ...step(steps.rewind, 2, index),
  ...step(steps.keep, 1, index),
  ...step(steps.undo, 3),
  ...step(steps.changeRules, 1, rules),
  ...step(steps.callWebhook, 2, fc.record({ person, channel }, { requiredKeys: [] })),
  ...step(steps.cleanUp, 1, fc.boolean()),
  ...step(steps.setChannel, 2, channel, fc.boolean()),
  ...step(steps.writeWhileAway, 1, person, fc.constantFrom('config', 'store', 'home')),
  ...step(steps.restart, 1),
];

it(`keeps its promises and loses nothing, in ${RUNS} sequences`, { timeout: 120_000 + RUNS * 20_000 }, async () => {
  const sequences = fc.asyncProperty(
    rules,
    fc.commands(commands, { maxCommands: 80, size: 'max' }),
    async (first, sequence) => {
      const [ledger, world] = [new Ledger(first), await World.create(first)];
      try {
        await fc.asyncModelRun(() => ({ model: ledger, real: world }), sequence);
        for (const each of CHANNELS) await steps.setChannel(ledger, world, each, false);
        await ledger.check(world);
      } finally {
        await world.close();
      }
    },
  );
  // Shrinking replays a real home many times over, so it is left to those who have a failure to look into.
  await fc.assert(sequences, {
    seed: SEED,
    numRuns: RUNS,
    unbiased: true,
    endOnFailure: !process.env.TIDEWATCH_SHRINK,
  });
  expect([...taken.keys()].sort(), 'the kinds of step that were taken').toEqual(Object.keys(steps).sort());
  if (process.env.TIDEWATCH_SEQUENCES) console.log({ sequences: RUNS, seed: SEED, ...Object.fromEntries(taken) });
});
