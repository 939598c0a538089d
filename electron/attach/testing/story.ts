import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import type { ApiEvent, Backend, Input } from '../../../shared/api';
import type { Generation } from '../../../shared/config/schema';
import type { SessionView } from '../../../shared/sessions/view';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time/units';
import { openGateway } from '../../backend/attached';
import { TempHome } from '../../testing/temp-home';
import { ANA, type Happening, HOOK, MAIN, NOTES, SCRAP, TOMAS } from './cast';
import { AS_FUTURE, AS_REMOTE, RECORDED_TOKEN } from './recording';

/** A gateway in Shanghai's zone, holding the sessions of `cast.ts`. */
export type Stage = Readonly<{ url: string; methodsCalled(): string[]; play(happening: Happening): Promise<unknown> }>;

const PATIENTLY = { timeout: 50_000 };

/**
 * What Tidewatch does over a socket alone, in order. `npm run test:compat` runs it on the real gateways, and can record
 * it; `npm test` runs it on the recordings.
 */
export function tellStory(generation: Generation, stage: () => Stage): void {
  const newer = generation === 'sqlite';
  const data = new TempHome();
  const events: ApiEvent[] = [];
  let backend: Backend;

  const open = (token?: string, path = ''): Promise<Backend> =>
    openGateway({ url: stage().url + path, token, dataDir: data.dir });
  const listed = async (key: string): Promise<SessionView | undefined> =>
    (await backend.call('sessions.list', {})).find((view) => view.key === key);
  const said = async (key: string, query: Partial<Input<'transcript.page'>> = {}): Promise<string[]> => {
    const { items } = await backend.call('transcript.page', { conversation: { key }, ...query });
    return items
      .flatMap((item) => (item.kind === 'message' && item.speaker === 'person' ? item.parts : []))
      .map(({ text }) => text);
  };
  const changes = (): string[] =>
    stage()
      .methodsCalled()
      .filter((method) => /patch|reset|delete|compact|cleanup|send/.test(method));

  beforeAll(async () => {
    backend = await open(RECORDED_TOKEN);
    backend.subscribe((event) => events.push(event));
  });
  afterAll(async () => {
    await backend?.close();
    data.remove();
  });

  it.each([
    ['a wrong token', 'not-the-token', '', 'attach.wrongSecret'],
    ['no token', undefined, '', 'attach.needsToken'],
    ['an unknown protocol', RECORDED_TOKEN, AS_FUTURE, 'attach.protocol'],
  ])('names the cause when it is turned away for %s', async (_, token, path, code) => {
    await expect(open(token, path)).rejects.toMatchObject({ reason: { code } });
  });

  it('gives the command that approves a new device on another machine', async () => {
    const target = { url: stage().url + AS_REMOTE, token: RECORDED_TOKEN, dataDir: `${data.dir}/other` };
    await expect(openGateway(target)).rejects.toThrow(/openclaw devices approve [0-9a-f-]{36}/);
  });

  it("shows the gateway's generation and zone, and what cannot be done there", async () => {
    const state = await backend.call('home.state', {});
    expect(state).toMatchObject({ mode: 'attached', generation, zoneOffsetMs: 8 * HOUR_MS, configProblem: null });
    for (const name of ['search.run', 'archive.restore', 'cleanup.undo']) expect(name in state.refusals).toBe(!newer);
    await expect(backend.call('sessions.dock', { key: ANA, channel: 'discord' })).rejects.toThrow('no call that moves');
  });

  it("lists every agent's sessions by that generation's defaults, with times marked as estimates", async () => {
    const { sessions } = await backend.call('sessions.listing', { allAgents: true, limit: null });
    expect(sessions.map(({ key }) => key).sort()).toEqual([ANA, HOOK, MAIN, NOTES, SCRAP].sort());
    expect(sessions.find(({ key }) => key === ANA)).toMatchObject({
      context: { used: 16_000, window: 64_000, percent: 25 },
      reset: { mode: newer ? 'none' : 'daily', rule: 'default', estimated: true },
    });
    const dueAt = (await listed(ANA))?.reset?.dueAt;
    // 04:00 in Shanghai.
    expect(dueAt && new Date(dueAt).getUTCHours()).toBe(newer ? null : 20);
    expect((await backend.call('sessions.listing', { agentId: 'work' })).totalCount).toBe(2);
  });

  it('reads a conversation backwards, with its context, and changes nothing by looking', async () => {
    for (const key of [MAIN, NOTES, SCRAP, HOOK]) await backend.call('sessions.detail', { key });
    const before = await listed(ANA);
    const detail = await backend.call('sessions.detail', { key: ANA });
    expect(detail.growth.map(({ promptTokens }) => promptTokens)).toEqual([16_000, 16_000]);
    expect(detail.breakdown?.systemPrompt).toBeGreaterThan(1000);
    expect(detail.models.map(({ ref }) => ref)).toEqual(['mock/small', 'mock/large']);

    expect(await said(ANA)).toEqual(['My cat is called Fig', 'She is three']);
    const latest = await backend.call('transcript.page', { conversation: { key: ANA }, limit: 2 });
    const first = await backend.call('transcript.page', {
      conversation: { key: ANA },
      limit: 2,
      before: latest.earlier ?? '',
    });
    expect(first).toMatchObject({
      earlier: null,
      items: [{ parts: [{ text: 'My cat is called Fig' }] }, { speaker: 'assistant' }],
    });
    expect(await said(ANA, { limit: 2, around: first.items[0]?.id })).toContain('My cat is called Fig');
    expect(await said(ANA, { limit: 2, after: first.later ?? '' })).toEqual(['She is three']);

    const after = await listed(ANA);
    expect(after?.updatedAt).toBe(before?.updatedAt);
    expect(after?.times.startedAt).toBe(first.items[0]?.atMs);
    expect(changes()).toEqual([]);
  });

  it('announces a new message without being asked', async () => {
    await stage().play('Tomás writes');
    await vi.waitFor(() => {
      const changed = events.flatMap((event) => (event.name === 'sessions.changed' ? event.payload.changed : []));
      expect(changed.findLast(({ key }) => key === TOMAS)).toMatchObject({ context: { used: 16_000 }, busy: false });
    }, PATIENTLY);
    expect(await said(TOMAS)).toEqual(['Is the ferry running?']);
    await backend.call('sessions.detail', { key: TOMAS });
  });

  it('refuses what the gateway would wrongly accept: an unknown key or model, or a conversation that moved on', async () => {
    await expect(backend.call('sessions.rename', { key: 'nobody', label: 'x' })).rejects.toMatchObject({
      code: 'not-found',
    });
    await expect(backend.call('sessions.reset', { key: ANA, model: 'huge' })).rejects.toMatchObject({
      code: 'invalid-input',
    });
    await expect(backend.call('sessions.reset', { key: ANA, expectedSessionId: 'old' })).rejects.toMatchObject({
      code: 'conflict',
    });
    await expect(backend.call('sessions.delete', { sessions: [{ key: SCRAP }, { key: MAIN }] })).rejects.toThrow(
      'main session',
    );
    expect(changes()).toEqual([]);
  });

  it('renames and pins, and passes on a refusal', async () => {
    await backend.call('sessions.rename', { key: ANA, label: 'Ana' });
    await backend.call('sessions.pin', { sessions: [{ key: ANA }], pinned: true });
    expect(await listed(ANA)).toMatchObject({ name: 'Ana', pinned: true });
    await expect(backend.call('sessions.rename', { key: MAIN, label: 'Ana' })).rejects.toThrow('already in use');
  });

  it('compacts', async () => {
    expect((await backend.call('chat.compact', { key: ANA })).tokensBefore).toBeGreaterThan(0);
    const { items } = await backend.call('transcript.page', { conversation: { key: ANA } });
    const sizes = newer && { tokensBefore: expect.any(Number), tokensAfter: expect.any(Number) };
    expect(items.find(({ kind }) => kind === 'compaction')).toMatchObject({ parts: [], ...sizes });
    expect((await listed(ANA))?.context.percent).toBeNull();
  });

  it('resets, and starts anew on another model without running a turn', async () => {
    await backend.call('sessions.reset', { key: TOMAS });
    expect(await listed(TOMAS)).toMatchObject({ context: { used: 0 } });
    expect(await said(TOMAS)).toEqual([]);
    await backend.call('sessions.detail', { key: TOMAS });

    const before = await listed(ANA);
    expect(await backend.call('sessions.reset', { key: ANA, model: 'large' })).toMatchObject({ model: 'mock/large' });
    const after = await listed(ANA);
    expect(after).toMatchObject({ name: 'Ana', model: 'mock/large', context: { used: 0, window: 200_000 } });
    expect(after?.times.startedAt).toBeGreaterThan(before?.times.lastInteractionAt ?? Number.NaN);
    expect(changes()).not.toContain('chat.send');
  });

  it.runIf(newer)("finds what was said before a reset with the gateway's search, and opens it there", async () => {
    const { hits } = await backend.call('search.run', { text: 'ferry' });
    expect(hits).toMatchObject([{ sessionKey: TOMAS, snippet: 'Is the ferry running?', match: [7, 12] }]);
    const around = { conversation: { key: TOMAS }, around: hits[0]?.itemId };
    expect(await backend.call('transcript.page', around)).toMatchObject({ ended: true });
    expect(await said(TOMAS, { around: hits[0]?.itemId })).toEqual(['Is the ferry running?']);
  });

  it('deletes', async () => {
    expect(await backend.call('sessions.delete', { sessions: [{ key: SCRAP }] })).toEqual({ deleted: 1 });
    expect(await listed(SCRAP)).toBeUndefined();
  });

  it('previews and saves rules, shortening a list, and refuses a diff that is out of date', async () => {
    const edits = [
      { path: ['session', 'reset'], value: { mode: 'idle', idleMinutes: 90 } },
      { path: ['session', 'identityLinks', 'ana'], value: ['telegram:11'] },
      { path: ['session', 'resetTriggers'], value: null },
    ];
    const { move, revive } = await backend.call('rules.preview', { edits });
    expect(move.count + revive.count).toBeGreaterThan(0);
    const { files, fingerprint } = await backend.call('rules.diff', { edits });
    expect(files[0]?.hunks.flat()).toContainEqual(
      expect.objectContaining({ kind: 'added', text: '      "idleMinutes": 90' }),
    );
    await backend.call('rules.save', { edits, fingerprint });

    const { session } = await backend.call('rules.read', {});
    expect([session.identityLinks, session.resetTriggers]).toEqual([{ ana: ['telegram:11'] }, undefined]);
    const main = await listed(MAIN);
    expect(main?.reset?.dueAt).toBe((main?.times.lastInteractionAt ?? 0) + 90 * MINUTE_MS + 1);
    await expect(backend.call('rules.save', { edits, fingerprint })).rejects.toMatchObject({ code: 'conflict' });
  });

  it('audits the rules and sessions, and says that no file was checked', async () => {
    expect(await backend.call('health.audit', {})).toMatchObject({ sessionsChecked: 5, filesChecked: false });
  });

  it('refuses a cleanup that a message has overtaken', async () => {
    const { planId } = await backend.call('cleanup.preview', { allAgents: true });
    const before = changes();
    await stage().play('a note is added');
    await expect(backend.call('cleanup.apply', { planId })).rejects.toMatchObject({ code: 'plan-stale' });
    expect(changes()).toEqual(before);
  });

  it('applies a previewed cleanup row by row, sparing the main, pinned and unticked sessions', async () => {
    const { planId, plans } = await backend.call('cleanup.preview', { allAgents: true });
    const rows = plans.flatMap(({ items }) => items).filter((item) => item.type === 'row');
    expect(Object.fromEntries(rows.map(({ key, action }) => [key, action]))).toEqual(
      newer ? { [HOOK]: 'remove', [NOTES]: 'shelve' } : { [HOOK]: 'remove', [NOTES]: 'remove', [TOMAS]: 'remove' },
    );
    const unticked = rows.filter(({ key }) => key === TOMAS).map(({ id }) => id);
    expect(await backend.call('cleanup.apply', { planId, unticked })).toMatchObject({
      tally: newer ? { rows: 1, shelved: 1 } : { rows: 2 },
      failures: [],
    });

    const left = await backend.call('sessions.list', {});
    expect(
      left
        .filter(({ archived }) => !archived)
        .map(({ key }) => key)
        .sort(),
    ).toEqual([ANA, MAIN, TOMAS].sort());
    expect(left.filter(({ archived }) => archived).map(({ key }) => key)).toEqual(newer ? [NOTES] : []);
    expect(changes()).not.toContain('sessions.cleanup');
  });

  it.runIf(newer)('takes back what that cleanup only archived, from another process too', async () => {
    const another = await open(RECORDED_TOKEN);
    expect(await another.call('cleanup.undo', {})).toMatchObject({ restoredRows: 1, stillRemoved: 1, failures: [] });
    expect((await another.call('sessions.list', {})).filter(({ archived }) => archived)).toEqual([]);
    await another.close();
    await expect(backend.call('cleanup.undo', {})).rejects.toMatchObject({ reason: { code: 'attach.nothingToUndo' } });
  });

  it("changes to one of the gateway's own models, and to no other", async () => {
    const { model, offers } = await backend.call('sessions.models', { key: MAIN });
    expect([model, offers.find(({ id }) => id === 'large')?.contextWindow]).toEqual(['mock/small', 200_000]);
    for (const wrong of [{ model: 'huge' }, { thinkingLevel: 'high' }])
      await expect(backend.call('sessions.setModel', { key: MAIN, ...wrong })).rejects.toMatchObject({
        code: 'invalid-input',
      });
    expect(await backend.call('sessions.setModel', { key: MAIN, model: 'large' })).toMatchObject({
      model: 'mock/large',
    });
    expect(await listed(MAIN)).toMatchObject({ model: 'mock/large', context: { used: 16_000, window: 200_000 } });
  });
}
