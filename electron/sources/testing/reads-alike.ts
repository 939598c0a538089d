import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Backend, Input, OperationName } from '../../../shared/api';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time/units';
import { namedZone } from '../../../shared/time/zone';
import { say } from '../../../shared/words';
import type { Clock } from '../../home/clock';
import { CLUB, HOOK, MAIN, NOOR, NOTES, NOW, SAME_HOME_RULES } from './same-home';

const NOOR_EXPIRES_AT = NOW - HOUR_MS + (2 + 120) * MINUTE_MS + 1;

/** The reads, with the answers that every source must give on the home of `same-home.ts`. */
export function readsAlike(open: (clock: Clock) => Promise<Backend>): void {
  let backend: Backend;
  beforeAll(async () => {
    backend = await open({ nowMs: () => NOW, zone: namedZone('UTC') });
  });
  afterAll(() => backend?.close());

  const keysListed = async (query: Input<'sessions.listing'>): Promise<string[]> =>
    (await backend.call('sessions.listing', query)).sessions.map(({ key }) => key);
  const said = async (query: Partial<Input<'transcript.page'>>): Promise<string[]> => {
    const { items } = await backend.call('transcript.page', { conversation: { key: NOOR }, ...query });
    return items.flatMap((item) => (item.kind === 'message' ? `${item.speaker}: ${item.parts[0]?.text}` : []));
  };

  it('counts the sessions of each agent', async () => {
    const { stores, ...state } = await backend.call('home.state', {});
    expect(state).toMatchObject({ sessionsKnown: true, defaultAgentId: 'main', configProblem: null, zoneOffsetMs: 0 });
    expect(stores.map(({ agentId, sessions }) => [agentId, sessions])).toEqual([
      ['main', 4],
      ['work', 1],
    ]);
  });

  it('lists by agent, activity and limit, latest first', async () => {
    expect(await keysListed({ allAgents: true })).toEqual([NOOR, NOTES, MAIN, CLUB, HOOK]);
    expect(await keysListed({})).toEqual([NOOR, MAIN, CLUB, HOOK]);
    expect(await keysListed({ agentId: 'Work' })).toEqual([NOTES]);
    expect(await keysListed({ allAgents: true, activeMinutes: 120 })).toEqual([NOOR, NOTES]);
    expect(await backend.call('sessions.listing', { limit: 1 })).toMatchObject({
      count: 1,
      totalCount: 4,
      hasMore: true,
    });
    await expect(keysListed({ agentId: 'nobody' })).rejects.toThrow(/nobody.*main, work/);
  });

  it('gives each session its name, route, context and next reset', async () => {
    const { sessions } = await backend.call('sessions.listing', { allAgents: true });
    expect(sessions.slice(0, 4)).toMatchObject([
      {
        name: 'Noor',
        replyRoute: { channel: 'telegram', to: 'telegram:11' },
        context: { used: 60_000, window: 64_000 },
        reset: { rule: 'session.resetByType.direct', dueAt: NOOR_EXPIRES_AT, fresh: true },
      },
      { name: 'Notes', agentId: 'work', reset: { fresh: true } },
      { replyRoute: null, reset: { cause: 'idle', fresh: false } },
      { name: 'Book club', kind: 'group', reset: { dueAt: Date.parse('2026-06-10T04:00:00Z'), fresh: false } },
    ]);
    const views = await backend.call('sessions.list', {});
    expect(Object.fromEntries(views.map(({ key, reset }) => [key, reset?.dueAt]))).toEqual(
      Object.fromEntries(sessions.map(({ key, reset }) => [key, reset?.dueAt])),
    );
  });

  it("shows a session's growth and models, and says so where there is no such session", async () => {
    const { growth, models, defaultModel } = await backend.call('sessions.detail', { key: 'telegram:direct:11' });
    expect(growth.map(({ promptTokens }) => promptTokens)).toEqual([1000, 2000, 3000]);
    expect([defaultModel, ...models.map(({ ref }) => ref)]).toEqual(['mock/small', 'mock/small', 'mock/large']);
    await expect(backend.call('sessions.detail', { key: 'nobody' })).rejects.toMatchObject({ code: 'not-found' });
  });

  it('pages through a conversation in both directions, with no header among the words', async () => {
    const first = ['person: water the ferns', 'assistant: Noted.'];
    expect(await said({})).toEqual([...first, 'person: and the fig', first[1], 'person: thank you', first[1]]);
    const latest = await backend.call('transcript.page', { conversation: { key: NOOR }, limit: 4 });
    const earliest = await backend.call('transcript.page', {
      conversation: { key: NOOR },
      before: latest.earlier ?? '',
    });
    expect(earliest).toMatchObject({ earlier: null, items: [{ sender: 'Noor', atMs: NOW - HOUR_MS }, {}] });
    expect(await said({ after: earliest.later ?? '', limit: 2 })).toEqual(['person: and the fig', first[1]]);
    expect(await said({ around: earliest.items[0]?.id, limit: 2 })).toContain(first[0]);
  });

  it('routes a message, under the saved rules and under a draft', async () => {
    const address = { channel: 'telegram', chatType: 'direct', peerId: '11' } as const;
    const linked = await backend.call('sessions.route', address);
    expect(linked).toMatchObject({ sessionKey: 'agent:main:telegram:direct:noor', session: null });
    expect(linked.reset.dueAt).toBe(NOW + 120 * MINUTE_MS + 1);
    const edits = [{ path: ['session', 'identityLinks'], value: null }];
    expect(await backend.call('sessions.route', { ...address, edits })).toMatchObject({
      session: { key: NOOR },
      reset: { dueAt: NOOR_EXPIRES_AT },
    });
  });

  it('tells a session that no message reaches any more from one that messages do', async () => {
    const { stranded, instead } = await backend.call('sessions.reach', { key: NOOR });
    expect([Boolean(stranded), instead?.map(({ key }) => key)]).toEqual([true, ['agent:main:telegram:direct:noor']]);
    expect((await backend.call('sessions.reach', { key: CLUB })).stranded).toBeFalsy();
  });

  it('reads the rules, and previews a draft of them', async () => {
    expect(await backend.call('rules.read', {})).toMatchObject({
      session: SAME_HOME_RULES,
      peers: [{ channel: 'telegram', peerId: '11', name: 'Noor' }],
    });
    const edits = [
      { path: ['session', 'resetByType', 'direct', 'idleMinutes'], value: 75 },
      { path: ['session', 'maintenance', 'pruneAfter'], value: '60d' },
    ];
    const { expire, cleanup } = await backend.call('rules.preview', { edits });
    expect(expire.items.map(({ name }) => say(name))).toEqual(['Notes']);
    expect([cleanup.before.rows, cleanup.after.rows]).toEqual([1, 0]);
  });

  it('audits the sessions', async () => {
    // Noor was linked after this row was made, so her messages now go elsewhere, and its being full is no finding.
    const stranded = (await backend.call('sessions.list', {})).filter((view) => view.stranded);
    expect(stranded).toMatchObject([{ key: NOOR, context: { percent: 94 } }]);
    const { findings, sessionsChecked } = await backend.call('health.audit', {});
    expect(sessionsChecked).toBe(5);
    expect(findings.map(({ checkId }) => checkId).filter((id) => id.startsWith('session.'))).toEqual([
      'session.identity_links.not_shared',
    ]);
  });

  it('plans a cleanup, and applies no plan but one that it holds', async () => {
    const { plans } = await backend.call('cleanup.preview', { allAgents: true, detailed: true });
    expect(plans.flatMap(({ items }) => items)).toMatchObject([{ type: 'row', key: HOOK, action: 'remove' }]);
    expect(await backend.call('cleanup.due', {})).toEqual({ items: 1, unfinished: false });
    const spared = await backend.call('cleanup.preview', { activeKey: 'hook:deploys' });
    expect(spared.plans.flatMap(({ items }) => items)).toEqual([]);
    const code = (await backend.call('home.state', {})).refusals['cleanup.apply'] ? 'read-only' : 'plan-stale';
    await expect(backend.call('cleanup.apply', { planId: 'made-up' })).rejects.toMatchObject({ code });
  });

  it.each<[OperationName, object, object]>([
    ['search.run', { text: 'ferns' }, { hits: [{ sessionKey: NOOR, sender: 'Noor', snippet: 'water the ferns' }] }],
    ['archive.list', {}, { conversations: [], problems: [] }],
  ])('answers %s, or refuses it for the reason that its state gives', async (name, input, answer) => {
    const refusal = (await backend.call('home.state', {})).refusals[name];
    const outcome = await backend.call(name, input).catch((error) => ({ refusal: error.reason }));
    expect(outcome).toMatchObject(refusal ? { refusal } : answer);
  });
}
