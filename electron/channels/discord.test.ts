import { expect, it } from 'vitest';
import { replyRouteTo } from '../../shared/routing/reply-route';
import { startDiscordServer } from '../testing/discord-server';
import { startProxy, throughProxyOnly } from '../testing/proxy-server';
import { started } from '../testing/started';
import { eventually, onFullDisk, startChannels } from './testing/harness';

async function start(settings = {}) {
  const server = await started(startDiscordServer());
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
  await expect(cutShort).rejects.toThrow(
    "Only 1 of the reply's 3 parts reached discord: the other side said “Missing Access”",
  );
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
  const server = await started(startDiscordServer());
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

it("counts a mention of the bot's own role, and of no other", async () => {
  const { server, received } = await start();
  server.dispatch('GUILD_CREATE', { id: '10', roles: [{ id: '8', tags: { bot_id: server.bot.id } }, { id: '5' }] });
  for (const role of ['5', '8'])
    server.post({ from: '1', channelId: '20', roles: ['5'], text: `<@&${role}> hi`, extra: { mention_roles: [role] } });
  await eventually(() => received).toMatchObject([{ text: 'hi' }]);
});

it('passes on the message that is replied to, or forwarded', async () => {
  const { server, received } = await start();
  const referenced_message = { author: { id: '2', username: 'tom' }, content: 'Bom dia', attachments: [] };
  server.post({ from: '1', text: 'translate this', extra: { type: 19, referenced_message } });
  server.post({ from: '1', text: '', extra: { message_snapshots: [{ message: { content: 'Boa noite' } }] } });
  await eventually(() => received.map(({ quote }) => quote)).toEqual([
    { text: 'Bom dia', senderName: 'tom' },
    { text: 'Boa noite' },
  ]);
});

it('answers slash commands under the same access rules, and says which are gone', async () => {
  const { server, received, channels } = await start();
  await eventually(() => server.commands.map(({ name }) => name)).toContain('help');
  server.command({ from: '1', channelId: '20', name: 'new', options: [{ name: 'input', type: 3, value: 'mini' }] });
  await eventually(() => server.interactions).toEqual([{ type: 5, data: { flags: 64 } }, 'deleted']);
  expect(channels.strangers()).toMatchObject([{ senderId: '1', chatName: '#general' }]);
  server.command({ from: '1', name: 'new', options: [{ name: 'input', type: 3, value: 'mini' }] });
  await eventually(() => received).toMatchObject([{ chatType: 'direct', peerId: '1', text: '/new mini' }]);
  server.command({ from: '1', name: 'think' });
  await eventually(() => JSON.stringify(server.interactions)).toContain('no longer has /think');
  expect(received).toHaveLength(1);
});

it("adds its commands to the bot's menu, and leaves OpenClaw's as they are", async () => {
  const server = await started(startDiscordServer());
  server.commands.push({ name: 'new' }, { name: 'think' });
  await startChannels({ discord: { token: server.token } }, { discordApiRoot: server.apiRoot });
  const names = ['new', 'think', 'reset', 'status', 'stop', 'context', 'compact', 'help'];
  await eventually(() => server.commands.map(({ name }) => name)).toEqual(names);
});

it('sets a table in columns, and leaves the Markdown that Discord draws', async () => {
  const { server, deliver } = await start();
  await deliver(
    { channel: 'discord', to: 'user:1' },
    '#### **Plan**\n\n| Day | 地点 |\n|-|-|\n| Mon | *Porto* |\n\n_Go_',
  );
  expect(server.sent[0].text).toBe('### **Plan**\n\n```\nDay  地点\n---  -----\nMon  Porto\n```\n\n_Go_');
});

it('takes its socket through a proxy too, also when it resumes', async () => {
  const [server, proxy] = [await started(startDiscordServer()), await started(startProxy('ada:pass'))];
  const discord = { token: server.token, allowFrom: ['1'], proxy: proxy.url.replace('://', '://ada:pass@') };
  const app = await startChannels({ discord }, { discordApiRoot: throughProxyOnly(server.apiRoot) });
  await eventually(() => app.channels.statuses()[0].state).toBe('connected');
  server.disconnect();
  server.post({ from: '1', text: 'hello' });
  await eventually(() => app.received).toHaveLength(1);
  expect(server.handshakes).toEqual(['identify', 'resume']);
  await app.deliver(replyRouteTo(app.received[0]), 'hi');
  expect(server.sent).toMatchObject([{ to: 'user:1', text: 'hi' }]);
  await app.channels.stop();
  await eventually(server.openSockets).toBe(0);
});
