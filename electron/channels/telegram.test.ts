import { expect, it, onTestFinished } from 'vitest';
import { Failure } from '../../shared/failure';
import { replyRouteTo } from '../../shared/routing/reply-route';
import { reason, say } from '../../shared/words';
import { serveJson } from '../testing/loopback';
import { startProxy, throughProxyOnly } from '../testing/proxy-server';
import { started } from '../testing/started';
import { startTelegramServer } from '../testing/telegram-server';
import { eventually, onFullDisk, startChannels } from './testing/harness';

const forum = { id: -1005, title: 'Book club', forum: true };
const toAda = { channel: 'telegram', to: 'telegram:1' };

async function start(settings = {}) {
  const server = await started(startTelegramServer());
  const telegram = { ...server.config, allowFrom: [1, 'tg:2'], groups: { '*': {} }, ...settings };
  const app = await startChannels({ telegram });
  const texts = () => app.received.map(({ text }) => text);
  return Object.assign(app, { server, telegram, texts, status: () => app.channels.statuses()[0] });
}

it('takes a direct message, confirms it, and answers in the same chat', async () => {
  const { server, received, deliver, status } = await start();
  server.post({ from: 1, name: 'Ada', text: 'hello' });
  await eventually(server.unconfirmed).toBe(0);
  expect(received).toMatchObject([{ chatType: 'direct', peerId: '1', senderName: 'Ada', mayCommand: true }]);
  expect(status()).toMatchObject({ state: 'connected', botName: '@tide_bot' });
  await deliver(replyRouteTo(received[0]), 'hi');
  expect(server.sent).toEqual([{ chatId: '1', text: 'hi' }]);
});

it('hears in a group only what is meant for it, without its own name', async () => {
  const { server, texts } = await start();
  const opening = { reply_to_message: { from: server.bot, forum_topic_created: {} } };
  for (const text of ['chatter', '@tide_bot_fan hi', '/new@other_bot', '@Tide_Bot /status', '/new@tide_bot mini']) {
    server.post({ from: 1, group: forum, topic: 7, text, extra: opening });
  }
  server.post({ from: 1, group: forum, topic: 7, text: 'and?', extra: { reply_to_message: { from: server.bot } } });
  await eventually(server.unconfirmed).toBe(0);
  expect(texts()).toEqual(['/status', '/new mini', 'and?']);
});

it('answers in the topic, and in General without naming one', async () => {
  const { server, received, deliver } = await start();
  server.post({ from: 1, group: forum, topic: 7, text: '@tide_bot a' });
  server.post({ from: 1, group: forum, text: '@tide_bot b' });
  await eventually(() => received.map(({ threadId }) => threadId)).toEqual(['7', '1']);
  for (const message of received) await deliver(replyRouteTo(message), message.text);
  expect(server.sent).toEqual([
    { chatId: '-1005', threadId: 7, text: 'a' },
    { chatId: '-1005', text: 'b' },
  ]);
});

it('records that a photo came', async () => {
  const { server, texts } = await start();
  server.post({ from: 1, extra: { photo: [] } });
  await eventually(texts).toEqual(['[Sent a photo, which the assistant cannot open]']);
});

it('lists a stranger until the config lets them in', async () => {
  const { server, channels, texts, reconfigure, telegram } = await start();
  server.post({ from: 9, name: 'Eve', text: 'one' });
  server.post({ from: 9, name: 'Eve', text: 'two' });
  await eventually(() => channels.strangers()).toMatchObject([{ senderName: 'Eve', messages: 2, canAllow: true }]);
  const [{ value: allowFrom }] = channels.changesToAdmit(channels.strangers()[0].id);
  await reconfigure({ telegram: { ...telegram, allowFrom } });
  expect(channels.strangers()).toEqual([]);
  server.post({ from: 9, text: 'three' });
  await eventually(texts).toEqual(['three']);
  expect(server.sent).toEqual([]);
});

it('confirms nothing that is not on disk, and holds up no other chat', async () => {
  const app = await start();
  let makeRoom = () => {};
  app.beforeRecording = ({ text }, { onDelay }) => {
    if (text !== 'first') return undefined;
    onDelay(reason('file.diskFull', { detail: 'ENOSPC' }));
    return new Promise((resolve) => {
      makeRoom = resolve;
    });
  };
  app.server.post({ from: 1, text: 'first' });
  await eventually(() => say(app.status().reason ?? '')).toContain('disk is full');
  app.server.post({ from: 2, text: 'other' });
  await eventually(app.texts).toEqual(['other']);
  expect(app.server.unconfirmed()).toBe(2);
  makeRoom();
  await eventually(app.server.unconfirmed).toBe(0);
  expect(app.texts()).toEqual(['other', 'first']);
  expect(app.status().reason).toBeNull();
});

it('leaves an unrecorded message with Telegram when it stops', async () => {
  const app = await start();
  app.beforeRecording = onFullDisk;
  app.server.post({ from: 1, text: 'keep me' });
  await eventually(() => app.status().reason).not.toBeNull();
  await app.channels.stop();
  const { received } = await startChannels({ telegram: app.telegram });
  await eventually(() => received).toMatchObject([{ text: 'keep me' }]);
});

it('tells the sender of a message that the inbox has no room for', async () => {
  const app = await start();
  app.beforeRecording = () => Promise.reject(new Failure('too-many', reason('turn.queueFull', { limit: 1 })));
  app.server.post({ from: 1, text: 'hello' });
  await eventually(app.server.unconfirmed).toBe(0);
  expect(app.server.sent).toMatchObject([{ text: expect.stringContaining('could not be taken') }]);
});

it('splits a long reply, and goes on from the part that was not taken', async () => {
  const { server, deliver } = await start();
  const long = 'word '.repeat(2000).trim();
  server.refuse('sendMessage', undefined, { status: 429, retryAfter: 7 });
  await expect(deliver(toAda, long)).rejects.toMatchObject({ outcome: 'not-taken', retryAfterMs: 7000, partsSent: 1 });
  await deliver(toAda, long, 1);
  expect(server.sent).toHaveLength(3);
  expect(server.sent.map(({ text }) => text).join('')).toBe(long);
});

it.each([
  [500, 'not-taken'],
  [400, 'refused'],
  [0, 'unsure'],
])('takes status %i to mean %s', async (status, outcome) => {
  const { server, deliver } = await start();
  server.refuse('sendMessage', { status });
  await expect(deliver(toAda, 'hi')).rejects.toMatchObject({ outcome });
});

it("takes a proxy's own error page, and a refused connection, to mean that nothing arrived", async () => {
  const proxy = await serveJson(
    (_request, _body, response) => void response.writeHead(502, { connection: 'close' }).end('<html>'),
  );
  const { deliver } = await start({ apiRoot: proxy.url });
  await expect(deliver(toAda, 'hi')).rejects.toMatchObject({
    outcome: 'not-taken',
    message: expect.stringContaining('502'),
  });
  await proxy.close();
  await expect(deliver(toAda, 'hi')).rejects.toMatchObject({
    outcome: 'not-taken',
    message: expect.stringContaining('ECONNREFUSED'),
  });
});

it('shows a failed delivery until one succeeds', async () => {
  const { server, deliver, status } = await start();
  server.refuse('sendMessage', { status: 403, description: 'Forbidden: bot was blocked by the user' });
  await expect(deliver(toAda, 'hi')).rejects.toMatchObject({ code: 'delivery-failed' });
  expect(say(status().deliveryProblem)).toContain('blocked by the user');
  await deliver(toAda, 'hi');
  expect(status().deliveryProblem).toBeNull();
  await expect(deliver({ ...toAda, accountId: 'work' }, 'hi')).rejects.toThrow('not connected');
});

it('reports another poller and a lost connection without the token, and recovers', async () => {
  const { server, status, texts } = await start();
  await eventually(() => status().state).toBe('connected');
  server.refuse('getUpdates', { status: 409, description: 'Conflict' }, { status: 409, description: 'Conflict' });
  server.dropConnections();
  await eventually(() => status().reason?.code).toBe('channel.otherPoller');
  server.post({ from: 1, text: 'back' });
  await eventually(texts).toEqual(['back']);
  await server.close();
  await eventually(() => status().reason?.code).toBe('channel.lost');
  expect(JSON.stringify(status())).not.toContain('mock-telegram-token');
});

it('stops at a refused token, and connects once it is put right', async () => {
  const { server, status, channels, reconfigure } = await start({ botToken: '1:wrong' });
  await eventually(status).toMatchObject({ state: 'failed', reason: { code: 'channel.tokenRefused' } });
  expect(channels.canDeliver('telegram')).toBe(false);
  await reconfigure({ telegram: server.config });
  await eventually(() => status().state).toBe('connected');
});

it.each([
  [{ botToken: ' ' }, 'channels.telegram.botToken is empty'],
  [{ botToken: `$\{UNSET}` }, 'unset variable'],
  [{ direct: { 1: { enabled: false } } }, 'does not implement channels.telegram.direct'],
  [{ enabled: false }, 'Turned off'],
])('stays off with %o', async (settings, why) => {
  const { status } = await start(settings);
  expect(status().state).toBe('off');
  expect(say(status().reason)).toContain(why);
});

it('formats a reply, and sends it plain, addresses and all, where Telegram refuses that', async () => {
  const { server, deliver } = await start();
  const reply = '## Plan\n**bold** [map](https://a.test/m)';
  await deliver(toAda, reply);
  server.refuse('sendMessage', { status: 400, description: 'Bad Request: wrong HTTP URL specified' });
  await deliver(toAda, reply);
  expect(server.sent).toEqual([
    {
      chatId: '1',
      text: 'Plan\n\nbold map',
      entities: [
        { type: 'bold', offset: 0, length: 4 },
        { type: 'bold', offset: 6, length: 4 },
        { type: 'text_link', offset: 11, length: 3, url: 'https://a.test/m' },
      ],
    },
    { chatId: '1', text: 'Plan\n\nbold [map](https://a.test/m)' },
  ]);
});

it("takes an album as one message, also over two polls, and before its sender's next", async () => {
  const { server, texts } = await start();
  const picture = (album, caption) => server.post({ from: 1, extra: { photo: [], media_group_id: album, caption } });
  const note = '[Sent a photo, which the assistant cannot open]';
  picture('a');
  picture('a', 'Which one?');
  server.post({ from: 2, text: 'meanwhile' });
  await eventually(texts).toEqual(['meanwhile']);
  expect(server.unconfirmed()).toBe(3);
  picture('a');
  server.post({ from: 1, text: 'Well?' });
  picture('b');
  await eventually(server.unconfirmed).toBe(0);
  expect(texts()).toEqual(['meanwhile', ['Which one?', note, note, note].join('\n'), 'Well?', note]);
});

it('shows typing in the General topic, which a message must not name', async () => {
  const { server, channels, deliver } = await start();
  const general = { channel: 'telegram', to: 'telegram:-1005:topic:1', threadId: '1' };
  onTestFinished(channels.showTyping(general));
  await eventually(() => server.typing[0]).toBe('-1005#1');
  await deliver(general, 'hi');
  expect(server.sent).toEqual([{ chatId: '-1005', text: 'hi' }]);
});

it.each([
  ['its own setting', (url) => [{ proxy: url }, { NO_PROXY: '*' }]],
  ['the variables', (url) => [{}, { HTTP_PROXY: url }]],
])('goes through the proxy in %s, and keeps a reply while that is down', async (_, named) => {
  const [server, proxy] = [await startTelegramServer(), await startProxy()];
  onTestFinished(server.close);
  const [settings, env] = named(proxy.url);
  const telegram = { ...server.config, apiRoot: throughProxyOnly(server.config.apiRoot), allowFrom: [1], ...settings };
  const { received, deliver, channels } = await startChannels({ telegram }, {}, env);
  server.post({ from: 1, text: 'hello' });
  await eventually(() => received).toHaveLength(1);
  await deliver(toAda, 'hi');
  expect(server.sent).toHaveLength(1);
  await proxy.close();
  await eventually(() => say(channels.statuses()[0].reason ?? '')).toMatch(/the proxy 127.0.0.1:\d+ failed/);
  await expect(deliver(toAda, 'later')).rejects.toMatchObject({ outcome: 'not-taken' });
});

it.each(['ftp://p.test', `$\{UNSET}`])('stays off, and never goes round it, if its proxy is %s', async (proxy) => {
  expect((await start({ proxy })).status()).toMatchObject({ state: 'off', reason: { code: 'channel.badProxy' } });
});
