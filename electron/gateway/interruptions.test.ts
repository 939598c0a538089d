import { renameSync, rmSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { say } from '../../shared/words';
import { backendOn } from '../testing/open-home';
import { killedCopyOf, serveChats, waitFor } from '../testing/served-chats';

const main = { key: 'main' };
const SERVE = { on: true, port: 0 };
const textsOf = (sent) => sent.map(({ text }) => text);
const undeliveredOf = async (backend) => (await backend.call('chat.backlog', main)).undelivered;
const feedOf = async (backend) => (await backend.call('chat.activity', {})).map(({ reason }) => reason.code);

describe('a chat that a crash left waiting', () => {
  async function crashedInTurn() {
    const { files, clock, telegram, model, backend } = await serveChats();
    const release = model.hold();
    telegram.post({ from: 111, text: 'one' });
    await waitFor(() => model.requests).toHaveLength(1);
    const killed = killedCopyOf(files);
    release();
    await waitFor(() => telegram.sent).toHaveLength(1);
    await backend.close();
    return { telegram, again: await backendOn(killed, { clock }) };
  }

  it.each([false, true])('never gets the answer to what the operator wrote since (reset: %s)', async (resets) => {
    const { telegram, again } = await crashedInTurn();
    if (resets) await again.call('sessions.reset', main);
    await again.call('chat.send', { ...main, text: 'private' });
    await again.call('serve.set', SERVE);
    expect(await feedOf(again)).toContain('turn.unanswered');
    telegram.post({ from: 111, text: 'two' });
    await waitFor(() => textsOf(telegram.sent)).toEqual(['Re: one', expect.stringMatching(/two$/)]);
  });
});

it('does not try a reply again while it cannot note that, and so sends it once', async () => {
  const { files, telegram, backend } = await serveChats();
  telegram.refuseAll({ status: 429, retryAfter: 1 });
  telegram.post({ from: 111, text: 'one' });
  const kept = () => Object.entries(files.snapshot()).find(([name]) => /outbox.*jsonl$/.test(name))?.[1] ?? '';
  await waitFor(kept).toMatch(/"waiting".*"why"/);
  const changes = [];
  backend.subscribe(({ name }) => name === 'chat.backlogChanged' && changes.push(name));
  const away = `${files.dir}-away`;
  onTestFinished(() => rmSync(away, { recursive: true, force: true }));
  renameSync(files.dir, away);
  telegram.refuseAll();
  // Each attempt changes the reply twice, and the home's going changes it once.
  await waitFor(() => changes.length > 4 || telegram.sent.length > 0).toBe(true);
  expect(telegram.sent).toEqual([]);
  renameSync(away, files.dir);
  await waitFor(() => textsOf(telegram.sent)).toEqual(['Re: one']);
  await waitFor(() => undeliveredOf(backend)).toEqual([]);
});

it('keeps trying a reply while the channels cannot be read', async () => {
  const { files, telegram, backend } = await serveChats();
  telegram.refuseAll({ status: 500 });
  telegram.post({ from: 111, text: 'one' });
  await waitFor(() => undeliveredOf(backend)).toHaveLength(1);
  await backend.call('serve.set', { on: false });
  telegram.refuseAll();
  const sound = files.snapshot()['tidewatch/channels.json'];
  files.write('tidewatch/channels.json', '{');
  await backend.call('serve.set', SERVE);
  await waitFor(() => undeliveredOf(backend)).toMatchObject([
    { state: 'retrying', why: { code: 'channel.notConnected' } },
  ]);
  files.write('tidewatch/channels.json', sound);
  await backend.call('setup.reconnect', {});
  await waitFor(() => textsOf(telegram.sent)).toEqual(['Re: one']);
});

it("records the operator's message once, although a gateway came and went while it waited", async () => {
  const { files, clock, model, backend, said } = await serveChats();
  await backend.call('serve.set', { on: false });
  const release = model.hold();
  for (const text of ['A', 'B']) await backend.call('chat.post', { ...main, text });
  await waitFor(() => model.requests).toHaveLength(1);
  const other = await backendOn(files, { clock });
  await other.call('serve.set', SERVE);
  await waitFor(() => feedOf(other)).toContain('turn.answered');
  await other.close();
  release();
  const { sessionId } = await backend.call('chat.send', { ...main, text: 'C' });
  expect(said(sessionId).filter((text) => text.length === 1)).toEqual(['A', 'B', 'C']);
});

it('hands a message back to a caller who waits for it, if it cannot be recorded', async () => {
  const { backend, files, said } = await serveChats();
  const { sessionId } = await backend.call('chat.send', { ...main, text: 'A' });
  const holder = JSON.stringify({ pid: process.ppid, createdAt: new Date().toISOString() });
  const lock = files.writeTranscript(`${sessionId}.jsonl.lock`, holder);
  await expect(backend.call('chat.send', { ...main, text: 'B' })).rejects.toMatchObject({ code: 'locked' });
  expect(Object.keys(files.snapshot()).filter((name) => name.includes('inbox/'))).toEqual([]);
  rmSync(lock);
  await backend.call('chat.send', { ...main, text: 'C' });
  expect(said(sessionId)).toEqual(['A', 'Re: A', 'C', 'Re: C']);
});

describe('a store that goes away during a turn', () => {
  it("leaves a webhook's answer on its way to the latest chat", async () => {
    const { files, telegram, model, hook } = await serveChats();
    telegram.post({ from: 111, text: 'one' });
    await waitFor(() => telegram.sent).toHaveLength(1);
    const release = model.hold();
    await hook({ message: 'alarm' });
    await waitFor(() => model.requests).toHaveLength(2);
    rmSync(files.storePath());
    release();
    await waitFor(() => telegram.sent.at(-1)).toEqual({ chatId: '111', text: expect.stringContaining('alarm') });
  });

  it('leaves a dock in force', async () => {
    const session = { identityLinks: { ada: ['telegram:111', 'sms:+1555'] } };
    const { files, telegram, bridge, model } = await serveChats({ config: { session } });
    for (const text of ['one', '/dock-sms']) telegram.post({ from: 111, text });
    await waitFor(() => telegram.sent).toHaveLength(2);
    const release = model.hold();
    telegram.post({ from: 111, text: 'two' });
    await waitFor(() => model.requests).toHaveLength(2);
    rmSync(files.storePath());
    release();
    await waitFor(() => textsOf(bridge.posts)).toEqual(['Re: two']);
  });
});

describe('messages that wait', () => {
  async function waitingWhile(settings) {
    const { backend, telegram, model, reconfigure, files } = await serveChats();
    const release = model.hold();
    for (const text of ['one', 'two', '/new']) telegram.post({ from: 222, text });
    await waitFor(async () => (await backend.call('chat.backlog', main)).waiting).toHaveLength(2);
    reconfigure({ channels: { telegram: { ...telegram.config, ...settings } } });
    release();
    await waitFor(async () => (await backend.call('chat.backlog', main)).waiting).toEqual([]);
    return { backend, model, files };
  }

  it('are refused once their sender is removed', async () => {
    const { backend, model, files } = await waitingWhile({ allowFrom: ['111'] });
    const refusals = async () => (await backend.call('chat.activity', {})).filter(({ kind }) => kind === 'refused');
    await waitFor(refusals).toHaveLength(2);
    expect(say((await refusals())[0].reason)).toContain('allowFrom');
    expect([model.requests.length, files.fileNames().length]).toEqual([1, 2]);
  });

  it('are kept when their bot is only misconfigured', async () => {
    const { model } = await waitingWhile({ allowFrom: ['accessGroup:family'] });
    expect(model.requests[1].messages.at(-1).text).toMatch(/two$/);
  });
});

it('keeps a session from cleanup until its undelivered reply is dealt with', async () => {
  const { backend, telegram, clock } = await serveChats({
    config: { session: { dmScope: 'per-peer', maintenance: { pruneAfter: '1m' } } },
  });
  const chat = { key: 'agent:main:direct:111' };
  const going = async () => (await backend.call('cleanup.preview', {})).plans[0].items.map(({ key }) => key);
  telegram.refuse('sendMessage', { status: 400, description: 'Bad Request: chat not found' });
  telegram.post({ from: 111, text: 'one' });
  await waitFor(async () => (await backend.call('chat.backlog', chat)).undelivered).toMatchObject([
    { state: 'failed' },
  ]);
  await backend.call('serve.set', { on: false });
  clock.time += 120_000;
  expect(await going()).toEqual([]);
  await backend.call('chat.dismiss', (await backend.call('chat.backlog', chat)).undelivered[0]);
  expect(await going()).toEqual([chat.key]);
});
