import { describe, expect, it } from 'vitest';
import { SECOND_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { findingsOf, serveChats, waitFor } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';

const MAIN = 'agent:main:main';
const PER_PEER = { session: { dmScope: 'per-peer' } };
const viewOf = async (backend, key) => (await backend.call('sessions.list', {})).find((view) => view.key === key);
const streaming = (backend) => waitFor(async () => (await backend.call('chat.running', {})).map(({ text }) => text));

describe('Stop', () => {
  it("ends one session's turn, and neither another's nor the message that waits behind it", async () => {
    const { backend, model, send, clock } = await serveHome({ config: PER_PEER });
    model.hold({ reply: 'Endless words' });
    const stopped = send('Loop', { peerId: '1' });
    await streaming(backend).toEqual(['Endless ']);
    const finish = model.hold({ reply: 'Slow words' });
    const other = send('Think', { peerId: '2' });
    await streaming(backend).toHaveLength(2);
    const waiting = send('Next', { peerId: '1' });
    const key = 'agent:main:direct:1';
    expect(await viewOf(backend, key)).toMatchObject({ busy: true, busySince: clock.time });

    expect(await backend.call('chat.stop', { key })).toEqual({ sessionKey: key, stopped: true });
    expect(await stopped).toMatchObject({ stopped: true, reply: { text: 'The reply was stopped.' } });
    expect((await waiting).reply.text).toBe('Re: Loop\n\nNext');
    finish();
    expect((await other).reply.text).toBe('Slow words');
    expect(await backend.call('chat.stop', { key })).toEqual({ sessionKey: key, stopped: false });
    await expect(backend.call('chat.stop', { key: 'nobody' })).rejects.toMatchObject({ code: 'not-found' });
  });

  it('is no failure, keeps what was said so far, and does not end the conversation', async () => {
    const { backend, model, send } = await serveHome();
    const { sessionId } = await send('Remember the kayak');
    model.hold({ reply: 'Endless words' });
    const turn = send('Loop');
    await streaming(backend).toEqual(['Endless ']);
    await backend.call('chat.stop', { key: MAIN });
    expect((await turn).failure).toBeUndefined();
    expect(await viewOf(backend, MAIN)).toMatchObject({
      busy: false,
      lastRunFailed: false,
      lastRun: { outcome: 'stopped' },
    });
    const { items } = await backend.call('transcript.page', { conversation: { key: MAIN } });
    expect(items.at(-1)).toMatchObject({ stopped: true, error: null, parts: [{ text: 'Endless ' }] });
    expect(await send('Again')).toMatchObject({ sessionId, reset: null });
    expect(model.requests.at(-1).messages[0].text).toBe('Remember the kayak');
  });

  it('as /stop, like /status, goes ahead of the turn and of what waits, and is answered once', async () => {
    const { backend, model, telegram } = await serveChats();
    model.hold({ reply: 'Endless words' });
    telegram.post({ from: 111, text: 'Loop' });
    await streaming(backend).toEqual(['Endless ']);
    const texts = () => telegram.sent.map(({ text }) => text);
    for (const text of ['Next', '/status']) telegram.post({ from: 111, text });
    await waitFor(texts).toEqual([expect.stringContaining(MAIN)]);
    const finish = model.hold({ reply: 'Second reply' });
    telegram.post({ from: 111, text: '/stop' });
    await waitFor(() => texts().slice(1)).toEqual(['The reply was stopped.']);
    finish();
    await waitFor(() => texts().slice(2)).toEqual(['Second reply']);
    await waitFor(async () => (await viewOf(backend, MAIN)).busy).toBe(false);
    telegram.post({ from: 111, text: '/stop' });
    await waitFor(() => texts().slice(3)).toEqual(['No turn was running.']);
  });
});

describe('a change of model', () => {
  async function thinkers(api = 'openai-completions', id = 'deep') {
    const served = await serveChats();
    const { mock } = served.model.config.models.providers;
    const models = [...mock.models, { id, contextWindow: 8000, maxTokens: 1000, reasoning: true }];
    served.reconfigure({
      models: { providers: { mock: { ...mock, api, models } } },
      agents: { defaults: { model: 'mock/large' } },
    });
    await served.send('Remember the kayak');
    return served;
  }

  it.each([
    ['openai-completions', 'deep', { reasoning_effort: 'high' }],
    [
      'anthropic-messages',
      'claude-haiku-4-5',
      { thinking: { type: 'enabled', budget_tokens: 16_384 }, max_tokens: 17_384 },
    ],
    ['anthropic-messages', 'claude-sonnet-4-6', { thinking: { type: 'adaptive' }, output_config: { effort: 'high' } }],
  ])('reaches the next %s request for %s, with the conversation', async (api, id, body) => {
    const { backend, model, send } = await thinkers(api, id);
    await backend.call('sessions.setModel', { key: MAIN, model: id, thinkingLevel: 'high' });
    expect((await viewOf(backend, MAIN)).context.window).toBe(8000);
    await send('What was it?');
    expect(model.requests.at(-1)).toMatchObject({ model: id, body });
    expect(model.requests.at(-1).messages[0].text).toBe('Remember the kayak');
  });

  it('asks no thinking of a model that has none', async () => {
    const { backend, model, send } = await thinkers();
    await expect(backend.call('sessions.setModel', { key: MAIN, thinkingLevel: 'high' })).rejects.toThrow(
      'It has: off',
    );
    await backend.call('sessions.setModel', { key: MAIN, model: 'deep', thinkingLevel: 'high' });
    await backend.call('sessions.setModel', { key: MAIN, model: 'large' });
    await send('Again');
    expect(model.requests.at(-1).body).not.toHaveProperty('reasoning_effort');
  });

  it('during a turn counts from the next, whose window the row shows', async () => {
    const { backend, model, send } = await thinkers();
    const finish = model.hold();
    const turn = send('Slowly');
    await streaming(backend).toHaveLength(1);
    await backend.call('sessions.setModel', { key: MAIN, model: 'deep' });
    finish();
    await turn;
    expect(await viewOf(backend, MAIN)).toMatchObject({ model: 'mock/deep', context: { window: 8000 } });
  });
});

describe('when our own gateway is down', () => {
  it('a failing turn is on its row and in Health, less gravely once the model has answered elsewhere', async () => {
    const { backend, model, send, clock } = await serveHome({ config: PER_PEER });
    const finding = async () =>
      (await backend.call('health.audit', {})).findings.find(({ checkId }) => checkId === 'turns.failing');
    model.next({ fail: 402, reply: 'No credit' });
    await send('Hello', { peerId: '1' });
    expect((await viewOf(backend, 'agent:main:direct:1')).lastRun.error).toContain('No credit');
    expect([(await finding()).severity, say((await finding()).evidence[0])]).toEqual([
      'critical',
      expect.stringContaining('No credit'),
    ]);
    clock.time += SECOND_MS;
    await send('Hello', { peerId: '2' });
    expect((await finding()).severity).toBe('warn');
    await send('Again', { peerId: '1' });
    expect(await finding()).toBeUndefined();
  });

  it('a failing job is told of until it has run well', async () => {
    const { backend, model } = await serveHome();
    const { id } = await backend.call('cron.save', { name: 'Digest', schedule: '0 8 1 1 *', message: 'News' });
    model.next({ fail: 402, reply: 'No credit' });
    await expect(backend.call('cron.run', { id })).rejects.toThrow('No credit');
    expect((await backend.call('home.state', {})).failedJobs).toMatchObject([
      { id, reason: expect.stringContaining('No credit') },
    ]);
    expect((await findingsOf(backend)).filter((each) => /failing/.test(each))).toEqual(['cron.failing']);
    await backend.call('cron.run', { id });
    expect((await backend.call('home.state', {})).failedJobs).toBeUndefined();
  });

  it('a channel that keeps trying to reconnect is down after half a minute', async () => {
    const { backend, telegram, clock } = await serveChats();
    const state = async () =>
      (await backend.call('setup.state', {})).channels.find(({ channel }) => channel === 'telegram').state;
    await waitFor(state).toBe('connected');
    telegram.refuse('getUpdates', ...Array(50).fill({ status: 502 }));
    telegram.dropConnections();
    await waitFor(state).toBe('retrying');
    expect(await findingsOf(backend)).not.toContain('channels.telegram.failed');
    clock.time += 30 * SECOND_MS;
    expect(await findingsOf(backend)).toContain('channels.telegram.failed');
  });
});

it('a session that is unshelved takes messages again', async () => {
  const { backend, send, clock } = await serveHome({
    rows: { [MAIN]: { sessionId: 'a', updatedAt: 1, archivedAt: 1 } },
  });
  expect(await send('Hello')).toHaveProperty('error');
  await backend.call('sessions.unshelve', { sessions: [{ key: MAIN }] });
  expect(await viewOf(backend, MAIN)).toMatchObject({ archived: false, updatedAt: clock.time });
  expect((await send('Hello')).reply.text).toBe('Re: Hello');
});
