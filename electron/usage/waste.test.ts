import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { header } from '../sources/sqlite/testing/events';
import { NOON, openHome } from '../testing/open-home';
import { waitFor } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';
import { asked, called, linesOf } from './testing/spending';

const MAIN = 'agent:main:main';
const BEAT = '[OpenClaw heartbeat poll]';
const FAILED = { input: 0, cost: 0, stopReason: 'error' };

/** One run an hour, the last of them `agoMs` ago. */
const hourly = (text, calls, agoMs = 0) =>
  calls.flatMap((call, index) => {
    const atMs = NOON - agoMs - (calls.length - 1 - index) * HOUR_MS;
    return [asked(atMs, text), called(atMs, call)];
  });
const layoutOf = (entries, key = MAIN) => ({
  rows: { [key]: { sessionId: 's', updatedAt: NOON } },
  files: { 'agents/main/sessions/s.jsonl': linesOf([header('s', 0), ...entries]) },
});
const findingsOf = async (backend, input = {}) => (await backend.call('usage.waste', input)).findings;
const large = (runs) => Array(runs).fill({ input: 50_000, cost: 0.15 });
const beating = (heartbeat, list) => ({ agents: { defaults: { heartbeat }, list } });

it('finds a heartbeat that carries a large context, and its fix empties the next run', async () => {
  const history = [asked(NOON - DAY_MS, 'The whole catalogue'), called(NOON - DAY_MS), ...hourly(BEAT, large(6))];
  const chained = history.map((entry, index) => ({ ...entry, parentId: history[index - 1]?.id ?? null }));
  const { backend, model, clock } = await serveHome({
    ...layoutOf(chained),
    agentDefaults: { heartbeat: { every: '1h' } },
  });
  model.always(() => ({ reply: 'HEARTBEAT_OK', usage: { input: 50_000, output: 1 } }));
  const nextRun = async () => {
    const runs = model.requests.length + 1;
    await waitFor(() => {
      if (model.requests.length < runs) clock.time += HOUR_MS / 4;
      return model.requests.length;
    }).toBeGreaterThanOrEqual(runs);
    return model.requests[runs - 1].messages.map(({ text }) => text);
  };
  const [finding] = await findingsOf(backend);
  expect([finding.title, ...finding.evidence, finding.projection].map((line) => say(line))).toEqual([
    'The heartbeat carries a large context into every run',
    'Its last 5 runs each began with about 50,000 tokens, in Main session.',
    'In the last 30 days: 6 runs, 300,000 tokens, $0.90.',
    'About $108.00 a month at this rate, for 720 runs.',
  ]);
  expect(await backend.call('usage.turns', finding.turns)).toHaveLength(6);

  const { edits } = finding.fix;
  const { files, fingerprint } = await backend.call('rules.diff', { edits });
  expect(JSON.stringify(files)).toContain('isolatedSession');
  await backend.call('rules.save', { edits, fingerprint });
  expect(await findingsOf(backend)).toEqual([]);
  expect(await nextRun()).toEqual([expect.stringContaining('[Heartbeat, ')]);
});

it.each([
  ['small runs', hourly(BEAT, Array(6).fill({ input: 9000 })), {}],
  ['two runs', hourly(BEAT, large(2)), {}],
  ['a context that has just been emptied', hourly(BEAT, [...large(6), { input: 3000 }]), {}],
  ['runs that stopped two days ago', hourly(BEAT, large(6), 2 * DAY_MS), {}],
  ['a heartbeat that is off', hourly(BEAT, large(6)), beating({ every: '0m' })],
  ['failures that have passed', hourly(BEAT, [FAILED, FAILED, FAILED, {}]), {}],
  ["a person's long chat", hourly('Hello', large(6)), {}],
])('finds no waste in %s', async (_, entries, config) => {
  expect(await findingsOf((await openHome({ ...layoutOf(entries), config })).backend)).toEqual([]);
});

it.each([
  ['slows one that is isolated already', `${MAIN}:heartbeat`, large(3), beating({ isolatedSession: true }), '2h'],
  ['turns off one that keeps failing', MAIN, [{}, FAILED, FAILED, FAILED], {}, '0m'],
  [
    "leaves an agent's own setting to be changed by hand",
    MAIN,
    large(3),
    beating({}, [{ id: 'main', heartbeat: { isolatedSession: false } }]),
    undefined,
  ],
])('for a heartbeat, %s', async (_, key, calls, config, every) => {
  const [finding, ...more] = await findingsOf(
    (await openHome({ ...layoutOf(hourly(BEAT, calls), key), config })).backend,
  );
  expect([finding.fix?.edits[0].value, more]).toEqual([every, []]);
  expect(say(finding.remedy).includes('set isolatedSession to true there')).toBe(every === undefined);
});

it('finds a cron job that keeps failing, shows its failures, and pauses it', async () => {
  const { backend, model, clock } = await serveHome();
  const { id } = await backend.call('cron.save', { name: 'Digest', schedule: '0 0 1 1 *', message: 'Sum up' });
  model.always(() => ({ fail: 402, reply: 'No credit' }));
  for (let run = 0; run < 3; run++) {
    clock.time += HOUR_MS;
    await expect(backend.call('cron.run', { id })).rejects.toThrow('No credit');
  }
  const [finding] = await findingsOf(backend);
  expect([finding.title, finding.projection].map((line) => say(line))).toEqual([
    'Cron runs of Digest keep failing',
    'About 720 failed runs a month at this rate. No cost is recorded for them.',
  ]);
  expect(await backend.call('usage.turns', finding.turns)).toHaveLength(3);
  await backend.call('cron.pause', { id: finding.fix.jobId, paused: true });
  expect([await findingsOf(backend), await backend.call('cron.list', {})]).toMatchObject([
    [],
    [{ enabled: false, nextRunAt: null, message: 'Sum up' }],
  ]);
});

/** The last of the costs is today's. */
const daily = (costs) => costs.flatMap((cost, day) => hourly('Hello', [{ cost }], (costs.length - 1 - day) * DAY_MS));

it('finds a day far above the usual, and offers a budget that would have told of it', async () => {
  const { backend } = await openHome(layoutOf(daily([1, 1.2, 0.8, 1, 3, 9, 1])));
  const [finding] = await findingsOf(backend);
  expect([finding.title, ...finding.evidence].map((line) => say(line))).toEqual([
    'Jun 9 was far above the usual day',
    'It came to $9.00, and the usual day to $1.00.',
    'Main session took the most: $9.00.',
  ]);
  expect(finding.fix).toEqual({ kind: 'budget', usd: 2, daysOver: 2 });
  expect((await findingsOf(backend, { dailyBudget: 2 })).map(({ fix }) => fix)).toEqual([undefined]);
});

it.each([
  ['too few days to know the usual', [1, 1, 9]],
  ['cents', [0.01, 0.01, 0.01, 0.01, 0.01, 0.5]],
  ['a peak of over a week ago', [9, 1, 1, 1, 1, 1, 1, 1]],
])('makes nothing of %s', async (_, costs) => {
  expect(await findingsOf((await openHome(layoutOf(daily(costs)))).backend)).toEqual([]);
});

it('finds a day over the budget, and leads to the chat that spent most', async () => {
  const { backend } = await openHome(layoutOf(daily([5, 2.5])));
  expect(await findingsOf(backend, { dailyBudget: 2.5 })).toEqual([]);
  expect(await findingsOf(backend, { dailyBudget: 2 })).toMatchObject([
    { id: 'budget 2026-06-10', fix: { kind: 'reset', handle: `main/${MAIN}` } },
  ]);
});
