import { expect, it, onTestFinished } from 'vitest';
import { replyRouteTo } from '../../shared/routing/reply-route';
import { startDiscordServer } from '../testing/discord-server';
import { eventually, onFullDisk, startChannels } from './testing/harness';

async function start(settings = {}) {
  const server = await startDiscordServer();
  onTestFinished(server.close);
  server.addChannel({ id: '20', guildId: '10', name: 'general' });
  server.addChannel({ id: '21', guildId: '10', name: 'Trip', threadOf: '20' });
  const guilds = { 10: { roles: ['5'], channels: { general: {} } } };
  const discord = { token: server.token, allowFrom: ['1'], guilds, ...settings };
  const app = await startChannels({ discord }, { discordApiRoot: server.apiRoot });
  const status = () => app.channels.statuses()[0];
  await eventually(() => status().state).not.toBe('connecting');
  return { ...app, server, status };
}

it('takes a direct message, and none from a bot', async () => {
  const { server, received, status } = await start();
  server.post({ from: '1', text: 'beep', extra: { author: { id: '1', bot: true } } });
  server.post({ from: '1', name: 'ada', text: '', extra: { attachments: [{ filename: 'map.png' }] } });
  await eventually(() => received).toMatchObject([
    { chatType: 'direct', peerId: '1', senderName: 'ada', text: expect.stringContaining('"map.png"') },
  ]);
  expect(status()).toMatchObject({ state: 'connected', botName: 'Tide' });
});

it("takes a thread under its channel's rules, and answers in the thread", async () => {
  const { server, received, channels, deliver } = await start();
  const text = `<@${server.bot.id}> where to?`;
  server.post({ from: '2', channelId: '21', roles: ['5'], text: 'chatter' });
  server.post({ from: '3', channelId: '21', text });
  server.post({ from: '2', channelId: '21', roles: ['5'], text });
  await eventually(() => received).toMatchObject([
    { chatType: 'channel', peerId: '21', parentPeerId: '20', guildId: '10', roleIds: ['5'], text: 'where to?' },
  ]);
  expect(channels.strangers()).toMatchObject([{ senderId: '3', chatName: '#general › Trip' }]);
  await deliver(replyRouteTo(received[0]), '@everyone north');
  expect(server.sent).toEqual([{ to: 'channel:21', text: '@everyone north', allowedMentions: { parse: [] } }]);
});

it('opens a direct chat, splits a long reply, and waits out a rate limit', async () => {
  const { server, deliver } = await start();
  server.refuse(429, 502);
  await deliver({ channel: 'discord', to: 'user:8' }, 'x'.repeat(4500));
  expect(server.sent.map(({ to }) => to)).toEqual(['user:8', 'user:8', 'user:8']);
  server.refuse(200, 403);
  const cutShort = deliver({ channel: 'discord', to: 'user:8' }, 'x'.repeat(4500));
  await expect(cutShort).rejects.toThrow("Only 1 of the reply's 3 parts reached discord: Missing Access");
});

it.each([0, 2])('resumes after a cut and %i failed attempts, and gets what it missed, once', async (attempts) => {
  const { server, received, status } = await start();
  server.post({ from: '1', text: 'before' });
  await eventually(() => received).toHaveLength(1);
  server.refuseSockets(attempts);
  server.disconnect();
  server.post({ from: '1', text: 'meanwhile' });
  await eventually(() => received.map(({ text }) => text)).toEqual(['before', 'meanwhile']);
  await eventually(() => status().state).toBe('connected');
  expect(server.handshakes).toEqual(['identify', 'resume']);
});

it('sends a reply again when the network drops it', async () => {
  const { server, deliver } = await start();
  server.refuse(0);
  await deliver({ channel: 'discord', to: 'user:8' }, 'hello');
  expect(server.sent).toMatchObject([{ to: 'user:8', text: 'hello' }]);
});

it('asks the sender to write again when stopped with a message that cannot be kept', async () => {
  const server = await startDiscordServer();
  onTestFinished(server.close);
  const discord = { token: server.token, allowFrom: ['1'] };
  const app = await startChannels({ discord }, { discordApiRoot: server.apiRoot });
  app.beforeRecording = onFullDisk;
  await eventually(() => app.channels.statuses()[0].state).toBe('connected');
  server.post({ from: '1', text: 'hello' });
  await eventually(() => app.channels.statuses()[0].reason?.code).toBe('channel.notRecorded');
  await app.channels.stop();
  await eventually(() => server.sent).toMatchObject([{ to: 'user:1', text: expect.stringContaining('send it again') }]);
});

it('closes its socket when stopped', async () => {
  const { server, channels } = await start();
  await channels.stop();
  await eventually(server.openSockets).toBe(0);
});

it('does not come back when stopped between two connections', async () => {
  const [stopped, running] = [await start(), await start()];
  stopped.server.disconnect();
  await eventually(() => stopped.status().state).toBe('retrying');
  await stopped.channels.stop();
  // The other bot takes longer to return than the stopped one would have.
  running.server.refuseSockets(1);
  running.server.disconnect();
  await eventually(() => running.server.handshakes).toEqual(['identify', 'resume']);
  expect(stopped.server.handshakes).toEqual(['identify']);
  expect(stopped.server.openSockets()).toBe(0);
});

it('says what to do about a missing intent, and reconnects when asked', async () => {
  const { server, status, channels } = await start();
  server.disconnect(4014);
  await eventually(status).toMatchObject({ state: 'failed', reason: { code: 'channel.needsIntent' } });
  await channels.reconnect();
  await eventually(() => status().state).toBe('connected');
});

it('stops at a refused token', async () => {
  const { status } = await start({ token: 'wrong' });
  expect(status()).toMatchObject({ state: 'failed', reason: { code: 'channel.tokenRefused' } });
});
