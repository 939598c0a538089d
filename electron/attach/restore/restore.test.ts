import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../../shared/time/units';
import { say } from '../../../shared/words';
import { gatewayWhere } from '../testing/attached';
import { ANA } from '../testing/cast';

const PREVIOUS = { key: ANA, sessionId: 'previous' };
const REFUSED = { ok: false, error: { code: 'INVALID_REQUEST', message: 'session already exists' } };

/** Every other session: whether it is shelved, and what it holds. */
const forksOf = (gateway) =>
  [...gateway.sessions]
    .filter(([key]) => key !== ANA)
    .map(([key, { row }]) => [row.archivedAt ? 'shelved' : 'open', ...gateway.contextOf(key)]);
const replacesAna = ({ method, params }) => method === 'sessions.create' && params.key === ANA;

describe('a restore through OpenClaw', () => {
  it('keeps what it replaces in one shelved fork, however often it is undone and done again', async () => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'ferry');
    const backend = await open();
    for (const _ of [1, 2]) {
      const { undoId, keptAs } = await backend.call('archive.restore', PREVIOUS);
      expect([gateway.contextOf(ANA), forksOf(gateway)]).toEqual([['kayak'], [['shelved', 'ferry']]]);
      expect(gateway.sessions.get(keptAs).row.label).toMatch(/^Chat with 11 \(replaced \d{4}-/);
      expect(await backend.call('sessions.undo', { undoId })).toMatchObject({ archive: null });
      expect([gateway.contextOf(ANA), forksOf(gateway)]).toEqual([['ferry'], [['shelved', 'ferry']]]);
    }
  });

  it('cuts ahead of a heartbeat that history hides', async () => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'tick', 'ferry');
    await (await open()).call('archive.restore', PREVIOUS);
    expect(gateway.contextOf(ANA)).toEqual(['kayak']);
  });

  it('is undone where it replaced a conversation in which nobody had spoken', async () => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'tick');
    const backend = await open();
    await backend.call('sessions.undo', await backend.call('archive.restore', PREVIOUS));
    expect(gateway.contextOf(ANA)).toEqual(['tick']);
  });

  it('gives way to a message that comes just after it has reset the chat', async () => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'ferry');
    gateway.answers['config.get'] = { config: { session: { reset: { mode: 'idle', idleMinutes: 60 } } } };
    gateway.after = ({ method }) => void (method === 'sessions.reset' && gateway.converse(ANA, 'wait'));
    await expect((await open()).call('archive.restore', PREVIOUS)).rejects.toMatchObject({ code: 'conflict' });
    expect([gateway.contextOf(ANA), forksOf(gateway)]).toEqual([['wait'], [['shelved', 'ferry']]]);
  });

  it('is refused for a shelved session', async () => {
    const { gateway, open } = await gatewayWhere('kayak', '/new');
    gateway.change(ANA, { archivedAt: 1 });
    await expect((await open()).call('archive.restore', PREVIOUS)).rejects.toThrow('Unshelve it first');
  });

  it('leaves the chat its own model, whichever the copy had', async () => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'ferry');
    const backend = await open();
    const { undoId } = await backend.call('archive.restore', PREVIOUS);
    gateway.change(ANA, { providerOverride: 'mock', modelOverride: 'large' });
    await backend.call('sessions.undo', { undoId });
    expect(gateway.sessions.get(ANA).row.modelOverride).toBe('large');
  });

  it.each([
    ['an expired chat first, so that its next message does not end it again', 2 * DAY_MS, 1],
    ['no other', 0, 0],
  ])('resets %s', async (_, ageMs, resets) => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'ferry');
    const atHour = (new Date().getUTCHours() + 20) % 24;
    gateway.answers['config.get'] = { config: { session: { reset: { mode: 'daily', atHour } } } };
    gateway.change(ANA, { sessionStartedAt: Date.now() - 1000 - ageMs });
    await (await open()).call('archive.restore', PREVIOUS);
    expect(gateway.contextOf(ANA)).toEqual(['kayak']);
    expect(gateway.requests.filter(({ method }) => method === 'sessions.reset')).toHaveLength(resets);
  });

  it.each([
    ['a turn runs', (gateway) => gateway.change(ANA, { hasActiveRun: true }), 'A turn is running'],
    ['somebody writes', (gateway) => gateway.converse(ANA, 'wait'), 'moved on|changed'],
  ])('touches nothing if %s while the copy is made', async (_, happen, message) => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'ferry');
    gateway.after = ({ method }) => void (method === 'sessions.fork' && happen(gateway));
    await expect((await open()).call('archive.restore', PREVIOUS)).rejects.toThrow(new RegExp(message));
    expect(gateway.requests.filter(replacesAna)).toEqual([]);
    expect(forksOf(gateway).map(([state]) => state)).toEqual(['shelved']);
  });

  it('touches nothing if the copy does not hold the conversation', async () => {
    const { gateway, open } = await gatewayWhere('anybody?', '/new', 'ferry');
    await expect((await open()).call('archive.restore', PREVIOUS)).rejects.toThrow('left as it was');
    expect([gateway.contextOf(ANA), forksOf(gateway)]).toEqual([['ferry'], []]);
  });

  it.each([
    ['refuses', (gateway) => (frame) => (replacesAna(frame) ? REFUSED : gateway.answer(frame))],
    [
      'only claims',
      (gateway) => (frame) =>
        replacesAna(frame) ? { ok: true, payload: { entry: { sessionId: 'new' } } } : gateway.answer(frame),
    ],
    [
      'garbles',
      (gateway) => (frame) => {
        const isRestore = replacesAna(frame) && frame.params.parentSessionKey.includes('copy');
        return gateway.answer(isRestore ? { ...frame, params: { ...frame.params, parentSessionKey: 'none' } } : frame);
      },
    ],
  ])('opens it as a session of its own, and says so, where the gateway %s the replacement', async (_, intercept) => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'ferry');
    gateway.intercept = intercept(gateway);
    const outcome = await (await open()).call('archive.restore', PREVIOUS);
    expect(outcome).toMatchObject({ openedApart: true, warnings: [expect.anything()] });
    expect(say(outcome.warnings[0])).toMatch(/session of its own, “Chat with 11 \(restored/);
    expect([gateway.contextOf(outcome.sessionKey), gateway.contextOf(ANA), outcome.undoId]).toEqual([
      ['kayak'],
      ['ferry'],
      undefined,
    ]);
  });

  it.each([0, 1, 2, 3])('removes its temporary forks, and no other, after being cut off at fork %i', async (cutAt) => {
    const { gateway, open } = await gatewayWhere('kayak', '/new', 'ferry');
    const entryId = gateway.sessions.get(ANA).lines[3].id;
    const { sessionKey: operators } = gateway.answer({
      method: 'sessions.fork',
      params: { sessionKey: ANA, entryId },
    }).payload;
    const first = await open();
    let forks = 0;
    gateway.after = ({ method }) => void (/fork|create/.test(method) && forks++ === cutAt && gateway.stop());
    await expect(first.call('archive.restore', PREVIOUS)).rejects.toMatchObject({ code: 'unreachable' });
    await first.close();
    expect(forksOf(gateway).filter(([state]) => state === 'open').length).toBeGreaterThan(1);

    await gateway.start();
    await (await open()).close();
    const left = [...gateway.sessions].filter(([, { row }]) => !row.archivedAt);
    expect(left.map(([key]) => key)).toEqual([ANA, operators]);
    expect(gateway.contextOf(ANA)).toEqual([cutAt === 3 ? 'kayak' : 'ferry']);
  });

  it('warns of a release that it was not tested on', async () => {
    const { gateway, open } = await gatewayWhere('kayak', '/new');
    expect((await (await open()).call('archive.checkRestore', PREVIOUS)).warnings).toEqual([]);
    gateway.version = '2026.10.2';
    const { warnings } = await (await open()).call('archive.checkRestore', PREVIOUS);
    expect(say(warnings[0])).toContain('This is OpenClaw 2026.10.2');
  });
});

describe('Undo of a reset through OpenClaw', () => {
  it.each([
    [[], []],
    [['ferry'], [['shelved', 'ferry']]],
  ])('brings the conversation back after %j, and keeps that', async (since, forks) => {
    const { gateway, open } = await gatewayWhere('kayak');
    const backend = await open();
    const { undoId } = await backend.call('sessions.reset', { key: ANA });
    gateway.converse(ANA, ...since);
    await backend.call('sessions.undo', { undoId });
    expect([gateway.contextOf(ANA), forksOf(gateway)]).toEqual([['kayak'], forks]);
  });

  it('is refused after another reset, and is not offered for an empty conversation', async () => {
    const { open } = await gatewayWhere('kayak');
    const backend = await open();
    const { undoId } = await backend.call('sessions.reset', { key: ANA });
    expect((await backend.call('sessions.reset', { key: ANA })).undoId).toBeUndefined();
    await expect(backend.call('sessions.undo', { undoId })).rejects.toMatchObject({ code: 'conflict' });
  });
});
