import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { backendOn, openHome } from '../testing/open-home';
import { findingsOf, killedCopyOf, serveChats, waitFor } from '../testing/served-chats';
import { started } from '../testing/started';
import { startTelegramServer } from '../testing/telegram-server';

const main = { key: 'main' };
const backlogOf = (backend) => backend.call('chat.backlog', main);
const marksOf = async (backend) => (await backlogOf(backend)).undelivered.map(({ state, text }) => [state, text]);
const rowOf = async (backend) => (await backend.call('sessions.list', {}))[0].backlog;
const textsOf = (sent) => sent.map(({ text }) => text);

describe('the way in', () => {
  it.each([true, false])("keeps the operator's waiting message through a quit (serving: %s)", async (serving) => {
    const { backend, files, clock, model } = await serveChats();
    await backend.call('serve.set', { on: serving, port: 0 });
    model.next({ hang: true });
    for (const text of ['A', 'B']) await backend.call('chat.post', { ...main, text });
    expect((await backlogOf(backend)).waiting).toMatchObject([{ text: 'B', from: null }]);
    expect(await rowOf(backend)).toEqual({ waiting: 1 });
    await backend.close();
    expect(model.requests).toHaveLength(1);

    const again = await backendOn(files, { clock });
    const before = files.snapshot();
    expect(await again.call('home.state', {})).toMatchObject({ ownMessagesWait: true });
    expect(await rowOf(again)).toEqual({ waiting: 1 });
    expect(files.snapshot()).toEqual(before);
    await again.call(serving ? 'serve.set' : 'chat.resume', { on: true, port: 0 });
    await again.call('chat.send', { ...main, text: 'C' });
    expect(model.requests.map(({ messages }) => messages.at(-1).text.at(-1))).toEqual(['A', 'B', 'C']);
    expect(await rowOf(again)).toBeUndefined();
  });

  it('does not answer them in a copy of the home that is only opened', async () => {
    const { backend, files, model } = await serveChats();
    const release = model.hold();
    for (const text of ['A', 'B']) await backend.call('chat.post', { ...main, text });
    const copy = await backendOn(killedCopyOf(files));
    release();
    expect(await copy.call('home.state', {})).not.toHaveProperty('ownMessagesWait');
    expect(await rowOf(copy)).toEqual({ waiting: 1 });
  });

  it('records a message once, although a crash left it in the inbox too', async () => {
    const { backend, files, clock, model, hook, said } = await serveChats();
    const release = model.hold();
    await backend.call('chat.post', { ...main, text: 'A' });
    const releaseHook = model.hold();
    await hook({ message: 'one', deliver: false });
    await backend.call('chat.post', { ...main, text: 'B' });
    await hook({ message: 'two', deliver: false });
    const left = Object.entries(files.snapshot()).filter(([name]) => name.includes('inbox/'));
    expect(left).toHaveLength(2);
    release();
    releaseHook();
    await waitFor(() => model.requests).toHaveLength(4);
    await backend.close();

    for (const [name, text] of left) files.write(name, text);
    await (await backendOn(files, { clock })).call('serve.set', { on: true, port: 0 });
    await waitFor(() => readdirSync(join(files.dir, 'tidewatch/inbox'))).toEqual([]);
    expect(Object.values(files.rows()).map(({ sessionId }) => said(sessionId).length)).toEqual([4, 4]);
  });

  it("answers a new bot, whose messages count from the same number as the old one's", async () => {
    const { telegram, reconfigure, backend } = await serveChats();
    telegram.post({ from: 111, text: 'old bot' });
    await waitFor(() => telegram.sent).toHaveLength(1);
    const next = await started(startTelegramServer(700000002));
    reconfigure({ channels: { telegram: { ...next.config, allowFrom: ['111'] } } });
    await backend.call('home.refresh', {});
    next.post({ from: 111, text: 'new bot' });
    await waitFor(() => textsOf(next.sent)).toEqual(['Re: new bot']);
  });

  it('gives the first message of a home with no model its notice', async () => {
    const { backend } = await openHome({ config: {} });
    const notes = [];
    backend.subscribe(({ name, payload }) => name === 'chat.answered' && notes.push(payload.note));
    await backend.call('chat.post', { ...main, text: 'hello' });
    await waitFor(() => notes).toEqual([expect.stringContaining('no model is set up')]);
  });
});

describe('the way out', () => {
  it('retries in order, holds up no other chat, and goes on after a restart', async () => {
    const { backend, files, clock, telegram, bridge, send } = await serveChats();
    telegram.refuseAll({ status: 500 });
    for (const text of ['one', 'two']) telegram.post({ from: 111, text });
    await waitFor(() => rowOf(backend)).toEqual({ retrying: 2 });
    await send('other', { channel: 'sms' });
    expect(textsOf(bridge.posts)).toEqual([expect.stringContaining('other')]);
    await backend.close();

    const again = await backendOn(files, { clock });
    expect(say((await backlogOf(again)).undelivered[0].why)).toContain('when serving starts');
    telegram.refuseAll();
    clock.time += 9 * HOUR_MS;
    await again.call('serve.set', { on: true, port: 0 });
    await waitFor(() => textsOf(telegram.sent)).toEqual(['Re: one', 'Re: two']);
    await waitFor(() => rowOf(again)).toBeUndefined();
  });

  it('delivers by itself once the channel is back, without a word to a caller who waited out a hiccup', async () => {
    const { telegram, send } = await serveChats();
    telegram.refuse('sendMessage', { status: 502 }, { status: 429, retryAfter: 1 });
    expect(await send('one', { peerId: '111' })).not.toHaveProperty('failure');
    expect(textsOf(telegram.sent)).toEqual(['Re: one']);
  });

  it('marks a reply after an hour, in the conversation and on the row, and resends it', async () => {
    const { backend, clock, telegram } = await serveChats();
    telegram.refuseAll({ status: 503 });
    telegram.post({ from: 111, text: 'one' });
    await waitFor(() => marksOf(backend)).toEqual([['retrying', 'Re: one']]);
    clock.time += HOUR_MS - MINUTE_MS;
    await expect(backend.call('setup.reconnect', {})).resolves.toBeNull();
    expect(await marksOf(backend)).toEqual([['retrying', 'Re: one']]);
    clock.time += MINUTE_MS;
    await waitFor(() => marksOf(backend)).toEqual([['failed', 'Re: one']]);
    expect(await rowOf(backend)).toEqual({ undelivered: 1 });
    expect(await findingsOf(backend)).toContain('delivery.undelivered');
    const [{ id, entryId }] = (await backlogOf(backend)).undelivered;
    expect((await backend.call('transcript.page', { conversation: main })).items.at(-1).entryId).toBe(entryId);

    await expect(backend.call('chat.resend', { id })).rejects.toThrow('tried again for an hour');
    telegram.refuseAll();
    await backend.call('chat.resend', { id });
    expect([textsOf(telegram.sent), await rowOf(backend)]).toEqual([['Re: one'], undefined]);
  });

  it('tells a Resend how its own attempt went, even as the last one is being marked', async () => {
    const { backend, clock, telegram } = await serveChats();
    telegram.refuseAll({ status: 503 });
    telegram.post({ from: 111, text: 'one' });
    await waitFor(() => marksOf(backend)).toEqual([['retrying', 'Re: one']]);
    const [{ id }] = (await backlogOf(backend)).undelivered;
    const marked = new Promise((resolve) =>
      backend.subscribe(({ payload }) => payload?.reason?.code === 'outbox.gaveUp' && resolve()),
    );
    clock.time += HOUR_MS;
    await marked;
    telegram.refuseAll();
    await backend.call('chat.resend', { id });
    expect([textsOf(telegram.sent), await rowOf(backend)]).toEqual([['Re: one'], undefined]);
  });

  it('never sends again by itself what may have arrived, and resends it under the same id', async () => {
    const { backend, bridge, send } = await serveChats();
    bridge.answerWith(0);
    expect((await send('one', { channel: 'sms' })).failure.message).toContain('may or may not have arrived');
    bridge.answerWith(200);
    for (const on of [false, true]) await backend.call('serve.set', { on, port: 0 });
    expect([await marksOf(backend), bridge.attempts.length]).toEqual([[['unsure', 'Re: one']], 1]);
    await backend.call('chat.resend', (await backlogOf(backend)).undelivered[0]);
    expect(bridge.posts).toEqual([bridge.posts[0], bridge.posts[0]]);
  });

  it('takes a reply that a crash caught in mid-send to have perhaps arrived, and one not yet tried to have not', async () => {
    const { files, clock, telegram, model, backend } = await serveChats();
    const release = model.hold();
    telegram.post({ from: 111, text: 'one' });
    await waitFor(() => model.requests).toHaveLength(1);
    const [owed] = Object.entries(files.snapshot()).filter(([name]) => name.includes('owed/'));
    telegram.refuseAll({ status: 429, retryAfter: 600 });
    release();
    const kept = () =>
      Object.entries(files.snapshot()).find(([name, text]) => /outbox.*jsonl$/.test(name) && text.includes('"why"'));
    await waitFor(kept).toBeDefined();
    const [name, text] = kept();
    const [inMidSend, notYetTried] = [killedCopyOf(files), killedCopyOf(files)];
    await backend.close();
    telegram.refuseAll();

    inMidSend.write(name, text.replace('"waiting"', '"sending"'));
    const first = await backendOn(inMidSend, { clock });
    await first.call('serve.set', { on: true, port: 0 });
    expect(await marksOf(first)).toEqual([['unsure', 'Re: one']]);
    await first.close();
    expect(telegram.sent).toEqual([]);

    rmSync(join(notYetTried.dir, name));
    notYetTried.write(...owed);
    await (await backendOn(notYetTried, { clock })).call('serve.set', { on: true, port: 0 });
    await waitFor(() => textsOf(telegram.sent)).toEqual(['Re: one']);
  });

  it('marks a refused reply at once, lets the next go ahead, and drops the mark on request', async () => {
    const { backend, telegram } = await serveChats();
    telegram.refuse('sendMessage', { status: 403, description: 'Forbidden: bot was blocked by the user' });
    for (const text of ['one', 'two']) telegram.post({ from: 111, text });
    await waitFor(() => textsOf(telegram.sent)).toEqual(['Re: two']);
    const [reply] = (await backlogOf(backend)).undelivered;
    expect([reply.state, say(reply.why)]).toEqual(['failed', expect.stringContaining('blocked by the user')]);
    await backend.call('chat.dismiss', reply);
    await waitFor(() => rowOf(backend)).toBeUndefined();
  });

  it('sends nothing that waited to an id that has been unlinked meanwhile', async () => {
    const session = { identityLinks: { ada: ['telegram:111', 'sms:+1555'] } };
    const { backend, telegram, bridge, reconfigure } = await serveChats({ config: { session } });
    telegram.post({ from: 111, text: '/dock-sms' });
    await waitFor(() => telegram.sent).toHaveLength(1);
    bridge.answerWith(503);
    telegram.post({ from: 111, text: 'private' });
    await waitFor(() => rowOf(backend)).toEqual({ retrying: 1 });
    await backend.call('serve.set', { on: false });
    reconfigure({ session: {} });
    bridge.answerWith(200);
    await backend.call('serve.set', { on: true, port: 0 });
    await waitFor(() => telegram.sent.at(-1)).toEqual({ chatId: '111', text: 'Re: private' });
    expect(bridge.posts).toEqual([]);
  });

  it('delivers a reply although nothing else of its turn can be written', async () => {
    const { files, model, telegram, send, said, backend } = await serveChats();
    const { sessionId } = await send('one', { peerId: '111' });
    const release = model.hold();
    const outcome = send('two', { peerId: '111', messageId: '2' });
    await waitFor(() => model.requests).toHaveLength(2);
    // A file where a folder should be refuses writes, even to root.
    const blocked = ['journal', 'outbox'].map((name) => join(files.dir, 'tidewatch', name));
    for (const path of blocked) {
      mkdirSync(path, { recursive: true });
      renameSync(path, `${path}.away`);
      files.write(path.slice(files.dir.length), '');
    }
    release();
    expect(await outcome).toMatchObject({ reply: { text: 'Re: two' } });
    expect(textsOf(telegram.sent)).toEqual(['Re: one', 'Re: two']);
    for (const path of blocked) {
      rmSync(path);
      renameSync(`${path}.away`, path);
    }
    await waitFor(() => said(sessionId)).toEqual(['one', 'Re: one', 'two', 'Re: two']);
    for (const on of [false, true, false]) await backend.call('serve.set', { on, port: 0 });
    expect(telegram.sent).toHaveLength(2);
  });

  it('tells the top bar and Health of a refused token, until it is put right', async () => {
    const { backend, telegram, reconfigure } = await serveChats();
    const failed = async () => (await backend.call('home.state', {})).failedChannels;
    reconfigure({ channels: { telegram: { ...telegram.config, botToken: '1:wrong' } } });
    await waitFor(failed).toMatchObject([{ channel: 'telegram', reason: { code: 'channel.tokenRefused' } }]);
    expect(await findingsOf(backend)).toContain('channels.telegram.failed');
    reconfigure({ channels: { telegram: telegram.config } });
    await waitFor(failed).toBeUndefined();
  });
});
