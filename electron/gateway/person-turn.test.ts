import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import { JournalFlusher } from '../records/journal-flusher';
import { backendOn, NOON, tempHome } from '../testing/open-home';
import { viewOf } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';
import { isPosix, modeOf } from '../testing/system';
import { transcriptText } from '../testing/temp-home';

const MAIN = 'agent:main:main';
const identityLinks = { ines: ['telegram:48100', 'discord:720001'] };
const waitFor = (read) => expect.poll(read, { timeout: 30_000 });
const lastPrompt = (model) => model.requests.at(-1).messages.map(({ text }) => text);

it('records the sender, answers with the history, and stores what the provider counted', async () => {
  const { send, model, files, backend } = await serveHome();
  const first = await send('My cat is Fig', { senderName: 'Ines' });
  expect(first).toMatchObject({
    sessionKey: MAIN,
    reset: null,
    reply: { text: 'Re: My cat is Fig', channel: 'telegram', to: '48100' },
  });
  expect(files.rows()[MAIN]).toMatchObject({ sessionId: first.sessionId, lastTo: 'telegram:48100' });

  model.next({ usage: { input: 12_000, cacheRead: 800, output: 5 } });
  await send('Its name?');
  expect(lastPrompt(model)).toEqual(['My cat is Fig', 'Re: My cat is Fig', 'Its name?']);
  const [header, ...entries] = files.entries(`${first.sessionId}.jsonl`);
  expect(header).toMatchObject({ type: 'session', version: 3, id: first.sessionId });
  expect(entries.map(({ parentId }) => parentId)).toEqual([null, ...entries.slice(0, -1).map(({ id }) => id)]);
  expect(entries[0].message.__openclaw).toEqual({ senderId: '48100', senderName: 'Ines', senderChannel: 'telegram' });
  expect(await backend.call('sessions.list', {})).toMatchObject([
    { context: { used: 12_800, percent: 10, source: 'store' } },
  ]);
  await waitFor(() => files.rows()[MAIN].totalTokens).toBe(12_800);
});

it('marks the context as an estimate when the provider counts nothing', async () => {
  const { send, model, backend } = await serveHome();
  model.next({ usage: null });
  await send('Hello');
  expect(await backend.call('sessions.list', {})).toMatchObject([{ context: { source: 'estimate' } }]);
});

it('does not rewrite the store for a continuing turn, and a crash loses none of its timestamps', async () => {
  const { send, files, clock, backend } = await serveHome();
  await send('one');
  await backend.call('sessions.pin', { sessions: [{ key: MAIN }], pinned: true });
  const store = readFileSync(files.storePath(), 'utf8');
  // The flush that follows a write is all that may rewrite it, so that is held back.
  const flush = vi.spyOn(JournalFlusher.prototype, 'flush').mockResolvedValue();
  onTestFinished(() => flush.mockRestore());
  clock.time += HOUR_MS;
  await send('two');
  expect(readFileSync(files.storePath(), 'utf8')).toBe(store);

  const crashed = tempHome();
  cpSync(files.dir, crashed.dir, { recursive: true });
  const [view] = await (await backendOn(crashed, { clock })).call('sessions.list', {});
  expect(view.times.lastInteractionAt).toBe(NOON + HOUR_MS);
  if (isPosix) expect(modeOf(`${files.dir}/tidewatch`)).toBe(0o700);
});

it.each([
  ['idle', { mode: 'idle', idleMinutes: 30 }, 30 * MINUTE_MS, 'session.reset'],
  ['daily', undefined, 16 * HOUR_MS - 1, 'default'],
])('rolls over on the %s rule, and records it', async (cause, reset, lastFreshMs, rule) => {
  const { send, clock, files, said, model } = await serveHome({ config: { session: { reset } } });
  const first = await send('one');
  clock.time += lastFreshMs;
  expect(await send('two')).toMatchObject({ sessionId: first.sessionId, reset: null });
  clock.time += lastFreshMs + 1;
  const next = await send('three');
  expect([next.reset, lastPrompt(model)]).toEqual([cause, ['three']]);
  expect(said(`${first.sessionId}.jsonl.reset.`)).toHaveLength(4);
  expect(JSON.parse(files.snapshot()['tidewatch/endings.jsonl'])).toMatchObject({
    cause,
    rule,
    sessionId: first.sessionId,
  });
});

it('starts anew on /new, with a model and a first prompt', async () => {
  const { send, model } = await serveHome();
  await send('one');
  expect(await send('/new')).toMatchObject({ reset: 'manual', reply: { text: 'New session started.' } });
  expect(model.requests).toHaveLength(1);
  await send('/new mini First line\nSecond line');
  expect(model.requests[1]).toMatchObject({ model: 'mini', messages: [{ text: 'First line\nSecond line' }] });
  const { sessionId } = await send('/reset');
  expect(await send('/reset soft again')).toMatchObject({ sessionId, reset: null });
  expect(model.requests[2].model).toBe('mini');
});

it('keeps the message when there is no model, or the model fails', async () => {
  const modelless = await serveHome({ config: { agents: {} } });
  const unanswered = await modelless.send('kept');
  expect([unanswered.reply.text, modelless.said(unanswered.sessionId)]).toEqual([
    expect.stringContaining('no model'),
    ['kept'],
  ]);

  const { send, model, backend } = await serveHome({ agentDefaults: { timeoutSeconds: 2 } });
  model.next({ fail: 429, retryAfter: 600 }, { fail: 402 }, { hang: true });
  for (const text of ['a', 'b', 'c']) expect(await send(text)).toMatchObject({ failure: { code: 'model-failed' } });
  expect(await backend.call('sessions.list', {})).toMatchObject([{ lastRunFailed: true }]);
  expect((await backend.call('chat.activity', {})).filter(({ kind }) => kind === 'model-failed')).toHaveLength(3);
  await send('d');
  expect(lastPrompt(model)).toEqual(['a\n\nb\n\nc\n\nd']);
});

it('records a repeated message once, across a reset and a restart', async () => {
  const { send, said, backend, url } = await serveHome();
  const [first, repeat] = await Promise.all([send('once', { messageId: 7 }), send('once', { messageId: '7' })]);
  expect([first.duplicate, repeat.duplicate].sort()).toEqual([true, undefined]);
  const reset = await send('/new', { messageId: '8' });
  await backend.call('serve.set', { on: false });
  await backend.call('serve.set', { on: true, port: Number(new URL(url).port) });
  expect(await send('/new', { messageId: '8' })).toMatchObject({ sessionId: reset.sessionId, duplicate: true });
  expect(await send('once', { messageId: '7' })).toMatchObject({ duplicate: true });
  expect(await send('another chat', { messageId: '7', peerId: '5' })).not.toHaveProperty('duplicate');
  expect(said(first.sessionId)).toEqual(['once', 'Re: once']);
});

it('continues a transcript that a crash left with half a line', async () => {
  const { send, files, model } = await serveHome({ rows: { [MAIN]: { sessionId: 's1', updatedAt: NOON } } });
  const path = files.writeTranscript('s1.jsonl', transcriptText('s1', NOON, ['one', 'two']));
  appendFileSync(path, '{"type":"message","id":"torn","mess');
  await send('three');
  expect(lastPrompt(model)).toEqual(['one', 'two', 'three']);
  expect(JSON.parse(readFileSync(path, 'utf8').split('\n')[4]).parentId).toBe('00000002');
});

it('runs turns in order within a session, and side by side across sessions', async () => {
  const { send, model, said } = await serveHome({ config: { session: { dmScope: 'per-peer' } } });
  const release = model.hold();
  const first = send('slow');
  await waitFor(() => model.requests.length).toBe(1);
  const second = send('waits');
  expect((await send('elsewhere', { peerId: '5' })).reply.text).toBe('Re: elsewhere');
  release();
  await second;
  expect(said((await first).sessionId)).toEqual(['slow', 'Re: slow', 'waits', 'Re: waits']);
});

it('puts a reply in the conversation that it belongs to, when that is reset during the turn', async () => {
  const { send, model, backend, said, files } = await serveHome();
  const release = model.hold();
  const turn = send('slow one');
  await waitFor(() => model.requests.length).toBe(1);
  const { sessionId, archive } = await backend.call('sessions.reset', { key: MAIN });
  release();
  await turn;
  expect([said(archive), files.fileNames().filter((name) => name.includes('.jsonl'))]).toEqual([
    ['slow one', 'Re: slow one'],
    [archive],
  ]);
  expect(await backend.call('sessions.list', {})).toMatchObject([{ sessionId, context: { used: 0 } }]);
});

describe('docking', () => {
  it("moves one person's replies in a shared session, until they dock back from the original channel", async () => {
    const { send, files } = await serveHome({ config: { session: { identityLinks } } });
    const { sessionId, reply } = await send('/dock-discord');
    expect(reply).toMatchObject({ channel: 'telegram', text: expect.stringContaining('now go to discord') });
    expect(await send('hello')).toMatchObject({ sessionId, reply: { channel: 'discord', to: '720001' } });
    expect((await send('someone else', { peerId: '5' })).reply).toMatchObject({ channel: 'telegram', to: '5' });
    expect((await send('/status', { peerId: '5' })).reply.text).not.toContain('720001');
    expect((await send('/dock-discord', { peerId: '5' })).reply.text).toContain('no linked ids');
    expect(files.rows()[MAIN].lastChannel).toBe('discord');

    await send('/dock-telegram');
    expect((await send('back')).reply.channel).toBe('telegram');
  });

  it.each(['main', 'per-peer', 'per-channel-peer', 'per-account-channel-peer'])(
    'is ended from the channel where the replies arrive, under %s',
    async (dmScope) => {
      const { send } = await serveHome({ config: { session: { dmScope, identityLinks } } });
      const onDiscord = { channel: 'discord', peerId: '720001' };
      await send('/dock-discord');
      await send('/dock-telegram', onDiscord);
      expect((await send('one')).reply.channel).toBe('telegram');
      expect((await send('two', onDiscord)).reply.channel).toBe('discord');
    },
  );

  it('applies to a turn in flight, and ends when the session expires', async () => {
    const { send, model, backend, clock } = await serveHome({
      config: { session: { dmScope: 'per-peer', identityLinks } },
    });
    const release = model.hold();
    const turn = send('slow one');
    await waitFor(() => model.requests.length).toBe(1);
    await backend.call('sessions.dock', { key: 'direct:ines', channel: 'discord' });
    release();
    expect((await turn).reply.channel).toBe('discord');
    clock.time += DAY_MS;
    expect(await send('morning')).toMatchObject({ reset: 'daily', reply: { channel: 'telegram' } });
  });
});

it("streams the window's chat, and leaves the outside route alone", async () => {
  const { send, backend, files, model } = await serveHome();
  await send('outside');
  const streamed = [];
  backend.subscribe(({ name, payload }) => name === 'chat.streaming' && streamed.push(payload.text));
  const release = model.hold();
  const turn = backend.call('chat.send', { key: MAIN, text: 'inside' });
  await waitFor(() => streamed).toEqual(['Re: ']);
  release();
  expect([(await turn).reply.channel, streamed.at(-1)]).toEqual(['webchat', null]);
  await backend.call('chat.send', { key: MAIN, text: '/new' });
  expect(files.rows()[MAIN].lastTo).toBe('telegram:48100');
});

it("neither extends nor ends a session for the operator's own /status", async () => {
  const { send, backend, clock } = await serveHome({ agentDefaults: { heartbeat: { every: '0m' } } });
  const { sessionId } = await send('hello');
  clock.time += DAY_MS;
  expect(await backend.call('chat.send', { key: MAIN, text: '/status' })).toMatchObject({ sessionId, reset: null });
  expect(await backend.call('sessions.list', {})).toMatchObject([{ times: { lastInteractionAt: NOON } }]);
});

it('answers /status, /context list and /help without the model', async () => {
  const { send, model } = await serveHome({ files: { 'workspace/SOUL.md': 'x'.repeat(400) } });
  model.next({ usage: { input: 32_000, output: 1 } });
  await send('hello');
  const answers = [];
  for (const command of ['/status', '/context list', '/help']) answers.push((await send(command)).reply.text);
  for (const part of [
    'mock/large',
    '32,000 of 128,000 tokens (25%)',
    'Next reset: 2026-06-11 04:00:00 UTC',
    'telegram 48100',
    'thinking',
  ]) {
    expect(answers[0]).toContain(part);
  }
  expect(answers.slice(1)).toEqual([
    expect.stringContaining('SOUL.md: about 100 tokens'),
    expect.stringContaining('/compact'),
  ]);
  expect(model.requests).toHaveLength(1);
});

it('compacts on request and near the window, and keeps every line', async () => {
  const { send, model, said, backend } = await serveHome();
  expect((await send('/compact')).reply.text).toContain('nothing to compact');
  await send('the first thing');
  model.next({ reply: 'SUMMARY-1' }, { reply: 'fine', usage: { input: 125_000, output: 1 } }, { reply: 'SUMMARY-2' });
  expect((await send('/compact')).reply.text).toContain('Compacted');
  await send('the second thing');
  expect(lastPrompt(model).join()).toMatch(/^\[Summary.*\nSUMMARY-1\s+the second thing$/);

  const { sessionId } = await send('the third thing');
  expect(lastPrompt(model).join()).toMatch(/SUMMARY-2.*the third thing$/s);
  expect(said(sessionId)).toContain('the first thing');
  expect((await backend.call('sessions.detail', { key: MAIN })).row.compactionCount).toBe(2);
});

it('withholds a reply that sendPolicy denies, and refuses a row that OpenClaw archived', async () => {
  const sendPolicy = { rules: [{ action: 'deny', match: { chatType: 'group' } }] };
  const rows = { [MAIN]: { sessionId: 's1', updatedAt: NOON, archivedAt: NOON } };
  const { send } = await serveHome({ config: { session: { sendPolicy } }, rows });
  expect(await send('hi', { chatType: 'group' })).toMatchObject({ reply: null });
  expect(await send('hi')).toMatchObject({ error: { code: 'refused' } });
});

it.each([
  ['sessionStartedAt', 'daily'],
  ['lastInteractionAt', 'idle'],
])('follows an outside edit of %s that comes right after a turn', async (field, reset) => {
  const { send, files, clock } = await serveHome({ config: { session: { reset: { idleMinutes: 60 } } } });
  await send('one');
  clock.time += MINUTE_MS;
  await send('two');
  files.writeRows({ [MAIN]: { ...files.rows()[MAIN], [field]: NOON - DAY_MS } });
  expect(await send('three')).toMatchObject({ reset });
});

it("keeps a turn's timestamps when an outside edit right after it moves only updatedAt", async () => {
  const { send, files, clock } = await serveHome({ config: { session: { reset: { idleMinutes: 60 } } } });
  await send('one');
  clock.time += 50 * MINUTE_MS;
  await send('two');
  files.writeRows({ [MAIN]: { ...files.rows()[MAIN], pinnedAt: clock.time, updatedAt: clock.time + 1 } });
  clock.time += 50 * MINUTE_MS;
  expect(await send('three')).toMatchObject({ reset: null });
});

it('calls the context unknown, and not empty, while no model has answered', async () => {
  const { send, model, backend } = await serveHome();
  model.next({ fail: 402 });
  await send('one');
  expect(await backend.call('sessions.list', {})).toMatchObject([
    { context: { used: null, percent: null, stale: false } },
  ]);
});

it('takes a null field as one that was left out', async () => {
  const { send } = await serveHome();
  expect(await send('one', { accountId: null, threadId: null, senderName: null })).toMatchObject({ sessionKey: MAIN });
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
