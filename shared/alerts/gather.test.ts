import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MINUTE_MS } from '../time/units';
import { reason, say } from '../words';
import { ALERT_GAP_MS, firstMemory, gatherAlert } from './gather';
import { glanceAt } from './glance';

const NOON = Date.parse('2026-06-10T12:00:00Z');
const at = (minute) => NOON + minute * MINUTE_MS;
const ALL = { reset: true, context: true, delivery: true, longTurn: true };

function chat(name, { used = 0, due = 600, cause = 'daily', percent = 10, ...rest } = {}) {
  return {
    handle: name,
    name,
    sessionId: 'first',
    times: { lastInteractionAt: at(used) },
    reset: { dueAt: due === null ? null : at(due), cause },
    context: { used: percent * 1000, percent, compactsAt: 94_000, source: 'store' },
    ...rest,
  };
}

const failureIn = (name) => ({ kind: 'delivery-failed', session: { handle: name, name } });

/** Returns a way to look at a given minute, which gives the lines of the notification, if there is one. */
function watch(atOpening = []) {
  let memory = firstMemory(atOpening);
  return (minute, sessions, { failures = [], enabled = ALL, failedChannels = [], home = undefined } = {}) => {
    const next = gatherAlert(memory, { sessions, failures, enabled, failedChannels, home, nowMs: at(minute) });
    memory = next.memory;
    return next.alert?.lines.map((line) => say(line));
  };
}

it('warns once that a recently used chat is about to reset', () => {
  const look = watch();
  const chats = [chat('Garden', { due: 60 })];
  expect(look(44, chats)).toBeUndefined();
  expect(look(45, chats)).toEqual(['Garden resets in 15 min.']);
  expect(look(55, chats)).toBeUndefined();
});

const failing = (name, minute) => chat(name, { lastRun: { outcome: 'failed', atMs: at(minute), error: 'No credit' } });

it('tells once that turns are failing, though it has just told of a reset, and though each try seems to end that', () => {
  const look = watch();
  expect(look(0, [chat('Garden', { due: 10 })])).toEqual(['Garden resets in 10 min.']);
  expect(look(1, [failing('Ana', 1)])).toEqual(['Ana: No credit']);
  expect(look(10, [chat('Ana', { busy: true })])).toBeUndefined();
  const lookAt = (minute) => look(minute, [failing('Ana', 11), failing('Ben', minute)]);
  // It may be another outage, and so is not kept quiet for good.
  expect([11, 60, 61, 200].map(lookAt)).toEqual([undefined, undefined, ['Ben: No credit'], undefined]);
});

it('says nothing of a failure that is a day old, or that the model has since made good', () => {
  expect(watch()(1500, [failing('Ana', 1)])).toBeUndefined();
  expect(watch()(5, [failing('Ana', 1), chat('Ben', { lastRun: { outcome: 'done', atMs: at(2) } })])).toBeUndefined();
});

it('tells once that an OpenClaw which was attached has been gone for longer than a restart takes', () => {
  const look = watch();
  const [up, gone] = [{ mode: 'attached' }, { mode: 'embedded', modeReason: null }];
  const homes = [gone, gone, gone, up, gone, up, gone, gone, gone, gone];
  expect(homes.flatMap((home, minute) => look(minute, [], { home })?.map((line) => [minute, line]) ?? [])).toEqual([
    [8, 'It has stopped, and nothing serves this home.'],
  ]);
});

it('tells once of a failing cron job, with its reason', () => {
  const failedJobs = [{ id: 'j', name: 'Digest', handle: 'j', reason: 'No credit' }];
  const facts = { sessions: [], failures: [], failedJobs, enabled: ALL, nowMs: NOON };
  const { alert, memory } = gatherAlert(firstMemory([]), facts);
  expect([alert.title, ...alert.lines].map((line) => say(line))).toEqual([
    'A cron job is failing',
    'Digest: No credit',
  ]);
  expect(gatherAlert(memory, { ...facts, nowMs: at(200) }).alert).toBeNull();
});

it('never calls routine resets trouble', () => {
  const due = [chat('Garden', { due: 10 }), chat('Shed', { due: 10 })];
  const titleFor = (sessions) =>
    say(gatherAlert(firstMemory([]), { sessions, failures: [], enabled: ALL, nowMs: NOON }).alert.title);
  expect([titleFor(due), titleFor([...due, failing('Ana', 0)])]).toEqual([
    '2 chats are about to reset',
    'Turns are failing',
  ]);
});

it('tells once of a channel that is down, and again if it fails anew', () => {
  const look = watch();
  const why = reason('turn.notServing');
  const down = { failedChannels: [{ channel: 'telegram', accountId: 'default', reason: why }] };
  const lines = [`Telegram: ${say(why)}`];
  expect([look(0, [], down), look(30, [], down), look(60, []), look(90, [], down)]).toEqual([
    lines,
    undefined,
    undefined,
    lines,
  ]);
});

it.each([
  ['long unused', { due: 10, used: -400 }],
  ['expired', { due: 0 }],
  ['never reset', { due: null }],
  ['automated', { due: 10, percent: 99, automated: true }],
  ['empty', { due: 10, percent: 0 }],
  ['in use under a short idle time', { due: 10, used: -1, cause: 'idle' }],
])('says nothing of a chat that is %s', (_, fields) => {
  expect(watch()(0, [chat('Garden', fields)])).toBeUndefined();
});

it('tells of a context each time it nears compaction, but not of one that was full at opening', () => {
  const old = chat('Old', { percent: 95 });
  const look = watch([old]);
  const garden = (percent) => [old, chat('Garden', { percent })];
  expect(look(0, garden(84))).toBeUndefined();
  expect(look(10, garden(85))).toEqual(['Garden has used 85% of its context.']);
  expect(look(20, garden(95))).toBeUndefined();
  expect(look(30, garden(20))).toBeUndefined();
  expect(look(40, garden(90))).toEqual(['Garden has used 90% of its context.']);
});

it('gathers 5,000 resets into one short notification', () => {
  const chats = Array.from({ length: 5000 }, (_, index) => chat(`Chat ${index}`, { due: 10 }));
  expect(watch()(0, chats)?.slice(2)).toEqual(['Chat 2 resets in 10 min.', 'And 4997 more.']);
});

it('keeps a failure that falls in the gap, and repeats one chat’s only after an hour', () => {
  const look = watch();
  const fail = (minute, name) => look(minute, [], { failures: [failureIn(name)] });
  expect(fail(0, 'Garden')).toEqual(['A reply to Garden was not delivered.']);
  expect(fail(1, 'Recipes')).toBeUndefined();
  expect(fail(5, 'Garden')).toEqual(['A reply to Recipes was not delivered.']);
  expect(fail(59, 'Garden')).toBeUndefined();
  expect(fail(60, 'Garden')).toEqual(['A reply to Garden was not delivered.']);
});

it('brings no backlog when notifications are switched on again', () => {
  const look = watch();
  const chats = [chat('Garden', { due: 10, percent: 90 })];
  const enabled = { reset: false, context: false, delivery: false };
  expect(look(0, chats, { enabled, failures: [failureIn('Garden')] })).toBeUndefined();
  expect(look(1, chats)).toBeUndefined();
});

it('is not silenced by a clock that was set back', () => {
  const look = watch();
  look(0, [], { failures: [failureIn('Garden')] });
  expect(look(-600, [], { failures: [failureIn('Garden')] })).toHaveLength(1);
});

it('never notifies twice within the gap, whatever happens', () => {
  const step = fc.record({ minutes: fc.nat(7), percent: fc.nat(100), failed: fc.array(fc.string(), { maxLength: 3 }) });
  const property = fc.property(fc.array(step), (steps) => {
    const look = watch();
    let [minute, lastMinute] = [0, -Infinity];
    for (const { minutes, percent, failed } of steps) {
      minute += minutes;
      if (!look(minute, [chat('Garden', { percent })], { failures: failed.map(failureIn) })) continue;
      expect(at(minute) - at(lastMinute)).toBeGreaterThanOrEqual(ALERT_GAP_MS);
      lastMinute = minute;
    }
  });
  fc.assert(property, { seed: 1 });
});

it('gives the tray the soonest reset and the fullest context among people’s live chats', () => {
  const chats = [
    chat('Expired', { due: -1, percent: 99 }),
    chat('Cron', { due: 1, percent: 98, automated: true }),
    chat('Garden', { due: 30 }),
    chat('Recipes', { due: null, percent: 60 }),
  ];
  expect(glanceAt(chats, NOON)).toMatchObject({
    nextReset: { session: { name: 'Garden' }, dueAtMs: at(30) },
    fullest: { session: { name: 'Recipes' }, percent: 60 },
  });
  expect(glanceAt([], NOON)).toEqual({ nextReset: null, fullest: null });
});

const alertOf = (facts) =>
  gatherAlert(firstMemory([]), { sessions: [], failures: [], enabled: ALL, nowMs: NOON, ...facts }).alert;

it('leads from a coming reset to Keep, and offers that only where it can be done', () => {
  const one = [chat('Garden', { due: 10 })];
  expect(alertOf({ sessions: one, canKeep: true })).toMatchObject({
    handle: 'Garden',
    action: 'keep',
    lines: [{}, { code: 'alert.keepIt' }],
  });
  expect(alertOf({ sessions: one }).lines).toHaveLength(1);
  expect(alertOf({ sessions: [...one, chat('Ana', { due: 9 })], canKeep: true }).screen).toBe('schedule');
});

it('tells once of a long turn, without waiting behind other news, and leads to its session', () => {
  const look = watch();
  const running = chat('Digest', { automated: true, busy: true, busySince: at(-3) });
  expect(look(0, [running, chat('Garden', { due: 10 })])).toEqual(['Garden resets in 10 min.']);
  expect([2, 30].map((minute) => look(minute, [running]))).toEqual([
    ['Digest has been running for 5 min. Click to see it, or stop it.'],
    undefined,
  ]);
  expect(alertOf({ sessions: [chat('Garden', { due: 10 }), running], nowMs: at(2) }).handle).toBe('Digest');
  expect(alertOf({ sessions: [running], nowMs: at(2), enabled: { ...ALL, longTurn: false } })).toBeNull();
});

it('tells once a day that the budget is passed', () => {
  let memory = firstMemory([]);
  const look = (minute, date, cost) => {
    const facts = { sessions: [], failures: [], enabled: ALL, nowMs: at(minute), budget: { date, cost, limit: 2 } };
    const next = gatherAlert(memory, facts);
    memory = next.memory;
    return next.alert?.screen;
  };
  const told = [look(0, '06-10', 2), look(10, '06-10', 2.1), look(60, '06-10', 9), look(1500, '06-11', 3)];
  expect(told).toEqual([undefined, 'usage', undefined, 'usage']);
});
