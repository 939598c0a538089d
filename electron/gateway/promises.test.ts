import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { NOON, openHome } from '../testing/open-home';
import { findingsOf, serveChats, waitFor } from '../testing/served-chats';

const MAIN = 'agent:main:main';
const TOM = 'agent:main:direct:tom';
const identityLinks = { tom: ['telegram:111', 'sms:+111'], maya: ['telegram:222', 'sms:+222'] };
const isolate = [{ path: ['session', 'dmScope'], value: 'per-peer' }];

async function serve(dmScope, layout = {}) {
  const served = await serveChats({ ...layout, config: { session: { dmScope, identityLinks }, ...layout.config } });
  const { backend, send, model } = served;
  return {
    ...served,
    tom: (text) => send(text, { peerId: '111', senderName: 'Tom' }),
    maya: (text) => send(text, { peerId: '222', senderName: 'Maya' }),
    view: async (key) => (await backend.call('sessions.list', {})).find((each) => each.key === key),
    offers: async (key) => (await backend.call('sessions.detail', { key })).dock.targets,
    saveRules: async (edits) => backend.call('rules.save', { edits, ...(await backend.call('rules.diff', { edits })) }),
    async beat() {
      const asked = model.requests.length;
      model.next({ reply: 'Something needs you.' });
      await served.post('/hooks/wake', { text: 'wake' }, { authorization: 'Bearer h' });
      await waitFor(async () => [
        model.requests.length,
        (await served.backend.call('sessions.list', {})).some(({ busy }) => busy),
      ]).toEqual([asked + 1, false]);
    },
    feed: async () => (await backend.call('chat.activity', {})).map(({ reason }) => say(reason)),
  };
}

describe('a dock', () => {
  it('passes from an expired chat to the conversation that the next message starts, and ends with that', async () => {
    const { backend, clock, files, tom, offers, view } = await serve('per-peer');
    const { sessionId } = await tom('yesterday');
    clock.time += DAY_MS;
    expect(await offers(TOM)).toContainEqual(expect.objectContaining({ current: false, passesOn: true }));
    expect(await backend.call('sessions.dock', { key: TOM, channel: 'sms' })).toMatchObject({
      sessionId,
      passesOn: true,
    });
    expect(files.rows()[TOM]).toMatchObject({ sessionId, lastChannel: 'sms' });
    expect((await view(TOM)).dock.endsAt).toBeNull();
    expect(await tom('today')).toMatchObject({ reset: 'daily', reply: { channel: 'sms', to: '+111' } });
    expect(await tom('later')).toMatchObject({ reset: null, reply: { channel: 'sms' } });
    clock.time += DAY_MS;
    expect(await tom('tomorrow')).toMatchObject({ reset: 'daily', reply: { channel: 'telegram' } });
  });

  it('that has lapsed with its conversation is shown so, and can be made again', async () => {
    const { backend, clock, tom, offers, view } = await serve('per-peer');
    await tom('/dock-sms');
    clock.time += DAY_MS;
    expect((await view(TOM)).dock).toEqual({ person: 'tom', endsAt: NOON + 16 * HOUR_MS, back: 'telegram' });
    expect((await offers(TOM)).map(({ current }) => current)).toEqual([false, false]);
    await backend.call('sessions.dock', { key: TOM, channel: 'sms' });
    expect((await tom('hello')).reply.channel).toBe('sms');
  });

  it.each(['in this conversation', 'before a reset'])(
    'ends in a shared session, where Tom wrote %s and Maya wrote last',
    async (when) => {
      const { backend, tom, maya, offers, view, hook, telegram } = await serve('main');
      await tom('one');
      if (when === 'before a reset') await backend.call('sessions.reset', { key: MAIN });
      await maya('two');
      await backend.call('sessions.dock', { key: MAIN, person: 'tom', channel: 'sms' });
      const current = (await offers(MAIN)).filter((each) => each.person === 'tom' && each.current);
      expect(current.map(({ route }) => route)).toEqual([(await view(MAIN)).route]);

      expect(await backend.call('sessions.dock', { key: MAIN, person: 'tom', channel: 'telegram' })).toMatchObject({
        docked: false,
      });
      expect(await view(MAIN)).toMatchObject({ docked: false, route: { to: 'telegram:222' } });
      await hook({ message: 'ping' });
      await waitFor(() => telegram.sent.at(-1)).toMatchObject({ chatId: '222', text: expect.stringContaining('ping') });
      expect((await tom('three')).reply).toMatchObject({ channel: 'telegram', to: '111' });
    },
  );

  it('leaves nothing of an unlinked id in a main session that had no route', async () => {
    const { backend, reconfigure } = await serve('main');
    await backend.call('chat.send', { key: MAIN, text: 'hello' });
    await backend.call('sessions.dock', { key: MAIN, person: 'tom', channel: 'sms' });
    reconfigure({ session: {} });
    expect((await backend.call('sessions.next', { source: 'hook' })).reply).toMatchObject({ route: null });
  });
});

it('says of a session that no message reaches that it is so, and offers the one that they do reach', async () => {
  const { backend, tom, offers, saveRules, model } = await serve('main');
  const { sessionId } = await tom('the blue kayak');
  await backend.call('sessions.reset', { key: MAIN });
  await saveRules(isolate);
  const instead = [{ agentId: 'main', key: TOM, name: expect.anything(), exists: false }];
  expect(await backend.call('sessions.reach', { key: MAIN })).toMatchObject({
    stranded: { code: 'next.stranded' },
    instead,
  });
  expect((await offers(MAIN)).find(({ person, current }) => person === 'tom' && !current)).toMatchObject({ instead });
  const docked = await backend.call('sessions.dock', { key: MAIN, person: 'tom', channel: 'sms' });
  expect(docked.warnings.map((each) => say(each)).join()).toContain('no message from tom');
  const restored = await backend.call('archive.restore', { key: MAIN, sessionId });
  expect(restored).toMatchObject({ warnings: [{ code: 'next.stranded' }], instead });

  await backend.call('sessions.undo', restored);
  expect(await backend.call('archive.restore', { key: TOM, sessionId, force: true })).not.toHaveProperty('warnings');
  expect(await tom('what colour?')).toMatchObject({ sessionKey: TOM, sessionId });
  expect(model.requests.at(-1).messages[0].text).toBe('the blue kayak');
});

it('says what isolating two people leaves in main, until that is reset and its route cleared', async () => {
  const agentDefaults = { heartbeat: { target: 'last' } };
  const { backend, tom, maya, saveRules, beat, model, telegram } = await serve('main', { agentDefaults });
  await tom('my salary');
  await maya('my diagnosis');
  const { leftovers } = await backend.call('rules.preview', { edits: isolate });
  expect(leftovers.flatMap(({ lines }) => lines.map((line) => say(line)))).toEqual([
    expect.stringMatching(/words of Tom .*, Maya/),
    expect.stringContaining('answer to telegram 222'),
  ]);
  await saveRules(isolate);
  await beat();
  expect(model.requests.at(-1).messages[0].text).toContain('my salary');
  expect(telegram.sent.at(-1)).toEqual({ chatId: '222', text: 'Something needs you.' });
  await backend.call('sessions.reset', { key: MAIN });

  const [{ id, checkId }] = (await backend.call('health.audit', {})).findings;
  expect(checkId).toBe('session.dm.shared_context');
  await backend.call('health.repair', { id, ...(await backend.call('health.previewRepair', { id })) });
  const sent = telegram.sent.length;
  await beat();
  expect([model.requests.at(-1).messages.length, telegram.sent.length]).toEqual([1, sent]);
  expect(await findingsOf(backend)).toEqual(['heartbeat.goes_nowhere', 'hooks.goes_nowhere']);
});

it('routes a waiting message by the rules that hold when its turn comes', async () => {
  const { model, telegram, saveRules, files } = await serve('main');
  const release = model.hold();
  telegram.post({ from: 111, text: 'first' });
  await waitFor(() => model.requests).toHaveLength(1);
  telegram.post({ from: 222, text: 'private' });
  await waitFor(telegram.unconfirmed).toBe(0);
  await saveRules(isolate);
  release();
  await waitFor(() => telegram.sent).toHaveLength(2);
  expect(model.requests[1].messages).toHaveLength(1);
  expect(Object.keys(files.rows())).toEqual([MAIN, 'agent:main:direct:maya']);
});

describe('a webhook', () => {
  it.each([{ to: '111' }, { channel: 'telegram' }, { channel: 'sms' }, { channel: 'last', to: '111' }])(
    'is refused for %o',
    async (half) => {
      const { maya, hook, model } = await serve('main');
      await maya('hello');
      expect((await hook({ message: 'for Tom', ...half })).status).toBe(400);
      expect(model.requests).toHaveLength(1);
    },
  );

  it.each([
    [{ to: 'telegram:111' }, '111'],
    [{ channel: 'telegram', to: 111 }, '111'],
    [{ to: '222' }, '222'],
    [{}, '222'],
    [{ channel: 'last', to: '' }, '222'],
  ])('with %o answers %s', async (naming, chatId) => {
    const { maya, hook, telegram } = await serve('main');
    await maya('hello');
    await hook({ message: 'balance', ...naming });
    await waitFor(() => telegram.sent.at(-1)).toEqual({ chatId, text: expect.stringContaining('balance') });
  });

  it('may name an HTTP channel in `to`', async () => {
    const { hook, bridge } = await serve('main');
    await hook({ message: 'balance', to: 'sms:+1555' });
    await waitFor(() => bridge.posts).toMatchObject([{ to: '+1555', text: expect.stringContaining('balance') }]);
  });
});

it.each([{ target: 'sms' }, { target: 'last', to: '111' }])(
  'sends a heartbeat to %o to nobody else',
  async (heartbeat) => {
    const { backend, maya, beat, telegram, bridge } = await serve('main', { agentDefaults: { heartbeat } });
    await maya('hello');
    await beat();
    expect([telegram.sent.length, bridge.posts.length]).toEqual([1, 0]);
    expect(await findingsOf(backend)).toContain('heartbeat.goes_nowhere');
  },
);

it('says that answers to the latest chat go nowhere on an isolated home, until a chat is chosen', async () => {
  const { backend, tom, maya, hook, beat, feed, telegram } = await serve('per-peer', {
    agentDefaults: { heartbeat: { target: 'last' } },
  });
  await tom('hello');
  await maya('hello');
  for (const source of ['hook', 'heartbeat'])
    expect((await backend.call('sessions.next', { source })).reply).toMatchObject({ cause: 'nowhere' });
  expect(await findingsOf(backend)).toEqual(['heartbeat.goes_nowhere', 'hooks.goes_nowhere']);
  await beat();
  expect((await feed()).at(-1)).toContain('goes nowhere');

  await backend.call('sessions.reroute', { key: 'main', like: { key: TOM } });
  await backend.call('sessions.reset', { key: 'main' });
  expect(await findingsOf(backend)).toEqual([]);
  await beat();
  await hook({ message: 'balance' });
  await waitFor(() => telegram.sent.slice(2).map(({ chatId }) => chatId)).toEqual(['111', '111']);
});

it.each([
  [
    'a wrong chat id',
    'chat not found',
    ({ telegram }) => telegram.refuseAll({ status: 400, description: 'Bad Request: chat not found' }),
  ],
  ['Serve off', 'not being served', ({ backend }) => backend.call('serve.set', { on: false })],
  ['no model', 'No model', ({ reconfigure }) => reconfigure({ agents: {} })],
  ['a send policy', 'sendPolicy', ({ reconfigure }) => reconfigure({ session: { sendPolicy: { default: 'deny' } } })],
  ['a model that fails', 'unwell', ({ model }) => model.next({ fail: 402 })],
])('fails Run now with %s, and keeps the cause on the job', async (_, cause, arrange) => {
  const served = await serve('main');
  const { backend } = served;
  const job = {
    name: 'Briefing',
    schedule: '0 8 * * *',
    message: 'News?',
    delivery: { channel: 'telegram', to: '999' },
  };
  const { id } = await backend.call('cron.save', job);
  await backend.call('cron.run', { id });
  expect((await backend.call('cron.list', {}))[0].lastRun).toMatchObject({ failed: false });
  await arrange(served);
  await expect(backend.call('cron.run', { id })).rejects.toThrow(cause);
  const [{ lastRun }] = await backend.call('cron.list', {});
  expect([lastRun.failed, say(lastRun.failure)]).toEqual([true, expect.stringContaining(cause)]);
});

it('keeps a guessed start an estimate through a pin and a message, and not through a reset', async () => {
  const rows = { [MAIN]: { sessionId: 'old', updatedAt: NOON - HOUR_MS } };
  const { backend, tom, view } = await serve('main', { rows });
  await backend.call('sessions.pin', { sessions: [{ key: MAIN }], pinned: true });
  expect((await view(MAIN)).times).toMatchObject({ startedAt: NOON - HOUR_MS, estimated: true });
  await tom('hello');
  expect((await view(MAIN)).times).toMatchObject({ startedAt: NOON - HOUR_MS, estimated: true });
  await tom('/new');
  expect((await view(MAIN)).times.estimated).toBe(false);
});

it("takes an HTTP channel's id for a link, and not a Telegram handle", async () => {
  const links = { dave: ['sms:+15550100', 'telegram:@dave', 'telegram:333'] };
  const files = {
    'tidewatch/channels.json': JSON.stringify({ version: 1, http: [{ name: 'sms', url: 'http://127.0.0.1:1' }] }),
  };
  const { backend } = await openHome({ config: { session: { identityLinks: links } }, files });
  const { findings } = await backend.call('health.audit', {});
  const { mistakes } = await backend.call('rules.preview', { edits: [] });
  for (const found of [findings, mistakes])
    expect(found.flatMap(({ evidence }) => evidence.map((line) => say(line)))).toEqual([
      expect.stringContaining('telegram:@dave'),
    ]);
});

describe('a change of models', () => {
  const modelsOf = async (backend) => (await backend.call('setup.state', {})).providers[0].models;

  it.each([true, false])(
    'takes the default, the agents and the chats along to a corrected id (named: %s)',
    async (named) => {
      const { backend, tom, maya, model, files, reconfigure } = await serve('per-peer');
      const list = [
        { id: 'main', default: true },
        { id: 'desk', name: 'Desk', model: 'large', unknownToUs: [1] },
      ];
      reconfigure({ agents: { defaults: { ...model.config.agents.defaults, model: 'mock/mini' }, list } });
      await maya('/new large');
      const models = (await modelsOf(backend)).map((each) => ({
        ...each,
        id: `${each.id}-2`,
        was: named ? each.id : undefined,
      }));
      const form = { id: 'mock', isNew: false, models };
      expect(await backend.call('setup.previewModels', form)).toMatchObject({
        newDefault: { ref: 'mock/mini-2' },
        named: [{ name: 'Maya', model: 'mock/large-2' }],
      });
      await backend.call('setup.saveProvider', form);
      await tom('hello');
      await maya('hello');
      expect(model.requests.slice(-2).map((request) => request.model)).toEqual(['mini-2', 'large-2']);
      const saved = JSON.parse(readFileSync(join(files.dir, 'openclaw.json'), 'utf8'));
      expect(saved.agents.list).toEqual([list[0], { ...list[1], model: 'mock/large-2' }]);
    },
  );

  it('names the chats that use a provider, and moves them when it is removed', async () => {
    const { backend, maya, model } = await serve('per-peer');
    const [first] = await modelsOf(backend);
    await backend.call('setup.saveProvider', {
      id: 'other',
      isNew: true,
      baseUrl: model.url,
      models: [{ ...first, id: 'theirs', alias: 'theirs' }],
    });
    const { sessionId } = await maya('/new theirs');
    expect(await backend.call('setup.previewModels', { id: 'other', models: [] })).toEqual({
      chats: 1,
      named: [{ handle: 'main/agent:main:direct:maya', name: 'Maya', model: 'mock/large' }],
    });
    await backend.call('setup.removeProvider', { id: 'other' });
    expect(await maya('hello')).toMatchObject({ sessionId, reply: { text: 'Re: hello' } });
    expect(model.requests.at(-1).model).toBe('large');
  });
});
