import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../shared/time/units';
import { backendOn, NOON, openHome } from '../testing/open-home';
import { troublesOf, viewOf, waitFor } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';
import { transcriptText } from '../testing/temp-home';

const ANA = 'agent:main:direct:48100';

async function chatUnder(reset, dmScope = 'per-peer') {
  const home = await serveHome({ config: { session: { dmScope, reset } } });
  const { sessionKey: key, sessionId } = await home.send('My bicycle is green');
  /** Whether the next message still reaches the model with the first. */
  const remembers = async () => {
    await home.send('Which colour?');
    return home.model.requests.at(-1).messages.some(({ text }) => text === 'My bicycle is green');
  };
  return { ...home, key, sessionId, remembers };
}

it.each([
  ['daily', { mode: 'daily' }, 'per-peer'],
  ['idle', { mode: 'idle', idleMinutes: 30 }, 'per-peer'],
  ['daily, in a shared main session,', { mode: 'daily' }, 'main'],
])('holds off a %s reset until its time, and no longer', async (_, reset, dmScope) => {
  const { backend, clock, key, remembers } = await chatUnder(reset, dmScope);
  const until = NOON + 2 * DAY_MS;
  expect(await backend.call('sessions.keep', { key, forMs: 2 * DAY_MS })).toMatchObject({
    keptUntil: until,
    dueAt: until,
  });
  clock.time = until - HOUR_MS;
  expect(await remembers()).toBe(true);
  expect((await backend.call('sessions.listing', {})).sessions[0].reset).toMatchObject({
    dueAt: until,
    fresh: true,
    keptUntil: until,
  });
  clock.time = until;
  expect(await remembers()).toBe(false);
  expect((await viewOf(backend, key)).times.keep).toBeUndefined();
});

it('never brings a reset forward', async () => {
  const { backend, key } = await chatUnder({ mode: 'daily' });
  expect((await backend.call('sessions.keep', { key, forMs: HOUR_MS })).dueAt).toBe(NOON + 16 * HOUR_MS);
});

it('brings back an expired chat until it is released, and /status says so', async () => {
  const { backend, clock, key, remembers, send } = await chatUnder({ mode: 'daily' });
  clock.time += 9 * DAY_MS;
  expect(await backend.call('sessions.keep', { key })).toMatchObject({ keptUntil: null, dueAt: null });
  expect((await send('/status')).reply.text).toContain('Kept: until released');
  expect(await remembers()).toBe(true);
  expect(await backend.call('sessions.keep', { key, release: true })).toMatchObject({
    kept: false,
    dueAt: NOON + 16 * HOUR_MS,
  });
  expect(await remembers()).toBe(false);
});

it('ends with a manual reset, comes back with its Undo, and not with a restore', async () => {
  const { backend, key, sessionId, send } = await chatUnder({ mode: 'daily' });
  const keepNow = async () => (await viewOf(backend, key)).times.keep;
  await backend.call('sessions.keep', { key });
  const { undoId } = await backend.call('sessions.reset', { key });
  expect(await keepNow()).toBeUndefined();
  await backend.call('sessions.undo', { undoId });
  expect(await keepNow()).toEqual({ untilMs: null });
  await send('/new');
  await backend.call('archive.restore', { key, sessionId });
  expect(await keepNow()).toBeUndefined();
});

const OLD = NOON - 60 * DAY_MS;
const AGED = {
  rows: { [ANA]: { sessionId: 'a', updatedAt: OLD } },
  files: { 'agents/main/sessions/a.jsonl': transcriptText('a', OLD, ['Hello']) },
};

it('is spared by cleanup while it lasts, also by one that was previewed before it, and leaves the row alone', async () => {
  const { backend, files, clock } = await openHome(AGED);
  const preview = () => backend.call('cleanup.preview', { enforce: true, detailed: true });
  const [earlier, rows] = [await preview(), files.rows()];
  await backend.call('sessions.keep', { key: ANA, forMs: HOUR_MS });
  await expect(backend.call('cleanup.apply', { planId: earlier.planId })).rejects.toMatchObject({
    code: 'plan-stale',
  });
  expect([(await preview()).plans[0], files.rows()]).toMatchObject([
    { items: [], kept: [{ protection: 'kept' }] },
    rows,
  ]);
  clock.time += HOUR_MS;
  expect((await preview()).plans[0].items).toHaveLength(1);
});

it('shows in an open window when another process sets it', async () => {
  const { backend, files, clock } = await openHome(AGED);
  const changed = [];
  backend.subscribe(({ name, payload }) => name === 'sessions.changed' && changed.push(...payload.changed));
  await backend.call('sessions.list', {});
  await (await backendOn(files, { clock })).call('sessions.keep', { key: ANA });
  await waitFor(() => changed.at(-1)?.reset.dueAt).toBeNull();
});

it('names its damaged file, leaves it alone, and lets no cleanup go ahead without it', async () => {
  const { backend, files } = await openHome({ ...AGED, files: { ...AGED.files, 'tidewatch/keeps.json': '{"cut' } });
  const troubles = troublesOf(backend);
  expect(await backend.call('sessions.list', {})).toHaveLength(1);
  await expect(backend.call('sessions.keep', { key: ANA })).rejects.toThrow('keeps.json');
  await expect(backend.call('cleanup.preview', { enforce: true })).rejects.toThrow('keeps.json');
  expect([troubles, files.snapshot()['tidewatch/keeps.json']]).toEqual([
    [expect.stringContaining('keeps.json')],
    '{"cut',
  ]);
});

it('is refused for a cron job, whose every run starts anew', async () => {
  const { backend } = await openHome({ rows: { 'agent:main:cron:j': { sessionId: 'c', updatedAt: NOON } } });
  await expect(backend.call('sessions.keep', { key: 'cron:j' })).rejects.toThrow('none to keep');
});
