import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startDiscordServer } from '../testing/discord-server';
import { backendOn, tempHome } from '../testing/open-home';
import { killedCopyOf, troublesOf, waitFor } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';
import { started } from '../testing/started';
import { startTelegramServer } from '../testing/telegram-server';

const linked = (discordId) => ({ session: { identityLinks: { ada: ['telegram:48100', `discord:${discordId}`] } } });

async function serveChats({ config = {}, files = {} } = {}) {
  const [telegram, discord] = [await started(startTelegramServer()), await started(startDiscordServer())];
  const channels = {
    telegram: { ...telegram.config, allowFrom: ['48100'] },
    discord: { token: discord.token, allowFrom: ['7'] },
  };
  const served = await serveHome({
    config: { channels, ...config },
    files: { 'tidewatch/channels.json': JSON.stringify({ version: 1, discordApiRoot: discord.apiRoot }), ...files },
  });
  await waitFor(() => discord.handshakes).toHaveLength(1);
  const configText = readFileSync(join(served.files.dir, 'openclaw.json'), 'utf8');
  return { ...served, telegram, discord, configText };
}

it('lists, answers and resets a docked session although docks.json is damaged', async () => {
  const { backend, files, send } = await serveHome({ config: linked(7) });
  const troubles = troublesOf(backend);
  await send('/dock-discord');
  files.write('tidewatch/docks.json', '{"bySess');
  expect(await backend.call('sessions.list', {})).toHaveLength(1);
  expect((await send('hello')).reply).toMatchObject({ channel: 'telegram', to: '48100' });
  await backend.call('sessions.reset', { key: 'main' });
  expect(troubles).toEqual([expect.stringContaining('docks.json is damaged')]);
  expect(files.snapshot()['tidewatch/docks.json']).toBe('{"bySess');
});

it('sends nothing more to a docked id once it is unlinked', async () => {
  const hooks = { enabled: true, token: 'h' };
  const { files, send, post, telegram, discord, configText } = await serveChats({ config: { ...linked(7), hooks } });
  await send('/dock-discord');
  files.writeConfig({ ...JSON.parse(configText), ...linked(88) });
  await post('/hooks/bank', { message: 'balance' }, { authorization: 'Bearer h' });
  await waitFor(() => telegram.sent.at(-1)?.text).toContain('balance');
  expect((await send('hello')).reply).toMatchObject({ channel: 'telegram' });
  expect(discord.sent).toEqual([]);
  expect(files.rows()['agent:main:main']).not.toHaveProperty('dockedFrom');
});

it('passes over damaged lines in its logs', async () => {
  const junk = '{"versiom":1}\n{"version":1}\n{"version":1,"agentId":7}\nnull\n';
  const files = { 'tidewatch/endings.jsonl': junk, 'tidewatch/received.jsonl': junk };
  const { backend, send } = await serveHome({ files });
  const { sessionId } = await send('hello', { messageId: '1' });
  await send('/new');
  expect(JSON.stringify(await backend.call('archive.list', {}))).toMatch(new RegExp(`${sessionId}.*manual`));
});

it('answers, and knows a redelivery, while its receipts cannot be kept', async () => {
  const { backend, files, send } = await serveHome();
  const troubles = troublesOf(backend);
  mkdirSync(join(files.dir, 'tidewatch/received.jsonl'));
  expect((await send('one', { messageId: '1' })).reply.text).toBe('Re: one');
  await send('two', { messageId: '2' });
  expect(await send('one', { messageId: '1' })).toMatchObject({ duplicate: true });
  expect(troubles).toHaveLength(1);
});

it('finishes a turn, and keeps the order of those behind it, when the config breaks meanwhile', async () => {
  const { backend, files, model, telegram, configText } = await serveChats();
  const troubles = troublesOf(backend);
  const release = model.hold();
  for (const text of ['one', 'two', 'three']) telegram.post({ from: 48100, text });
  await waitFor(() => [model.requests.length, telegram.unconfirmed()]).toEqual([1, 0]);
  files.writeConfig('{ "half typed');
  release();
  await waitFor(() => [telegram.sent.length, troubles.length > 0]).toEqual([1, true]);
  files.writeConfig(configText);
  await waitFor(() => telegram.sent.map(({ text }) => text)).toEqual(['Re: one', 'Re: two', 'Re: three']);
});

it('keeps to the send policy when the config breaks during a turn', async () => {
  const { files, model, send } = await serveHome({ config: { session: { sendPolicy: { default: 'deny' } } } });
  const release = model.hold();
  const outcome = send('hello');
  await waitFor(() => model.requests).toHaveLength(1);
  files.writeConfig('{ "half typed');
  release();
  expect(await outcome).toMatchObject({ reply: null });
});

it('reports a damaged inbox file, and leaves it', async () => {
  const files = tempHome({ config: {}, files: { 'tidewatch/inbox/1.jsonl': '{"message":{"text":"my only copy' } });
  const backend = await backendOn(files);
  const troubles = troublesOf(backend);
  await backend.call('serve.set', { on: true, port: 0 });
  await waitFor(() => troubles).toEqual([expect.stringContaining('1.jsonl is damaged')]);
  expect(existsSync(join(files.dir, 'tidewatch/inbox/1.jsonl'))).toBe(true);
});

it('keeps Discord messages that wait for a retry when serving stops', async () => {
  const { backend, files, discord, configText } = await serveChats();
  await waitFor(async () => JSON.stringify(await backend.call('setup.state', {}))).not.toContain('"connecting"');
  files.writeConfig('{ "half typed');
  for (const text of ['one', 'two']) discord.post({ from: '7', text });
  await waitFor(() => backend.call('chat.backlog', { key: 'main' })).toMatchObject({ waiting: { length: 2 } });
  await backend.call('serve.set', { on: false });
  files.writeConfig(configText);
  await backend.call('serve.set', { on: true, port: 0 });
  await waitFor(() => discord.sent.map(({ text }) => text)).toEqual(['Re: one', 'Re: two']);
});

it('stops serving without waiting out a rate limit', async () => {
  const { backend, model, telegram } = await serveChats();
  telegram.refuse('sendMessage', { status: 429, retryAfter: 110 });
  telegram.post({ from: 48100, text: 'hello' });
  await waitFor(() => model.requests).toHaveLength(1);
  await backend.call('serve.set', { on: false });
  expect(await backend.call('chat.activity', {})).toContainEqual(expect.objectContaining({ kind: 'delivery-failed' }));
});

async function toldAtRestart(files, clock) {
  const backend = await backendOn(files, { clock });
  const troubles = troublesOf(backend);
  for (const on of [true, false, true]) await backend.call('serve.set', { on, port: 0 });
  return { troubles, feed: (await backend.call('chat.activity', {})).map(({ reason }) => reason.code) };
}

it('tells the operator, once, who was left unanswered by a crash', async () => {
  const { files, clock, model, send } = await serveHome({ config: { session: { dmScope: 'per-peer' } } });
  await send('hello', { peerId: '1', senderName: 'Answered' });
  await send('/status', { peerId: '1' });
  const release = model.hold();
  const cutShort = send('hello', { peerId: '2', senderName: 'Waiting' });
  await waitFor(() => model.requests).toHaveLength(2);
  const crashed = killedCopyOf(files);
  release();
  await cutShort;

  expect(await toldAtRestart(crashed, clock)).toEqual({
    troubles: [expect.stringMatching(/reply: Waiting$/)],
    feed: ['turn.unanswered'],
  });
  expect(await toldAtRestart(killedCopyOf(files), clock)).toEqual({ troubles: [], feed: [] });
});

it.each(['a message', 'a webhook'])('sends the reply to %s that a crash caught while it waited', async (asker) => {
  const { files, clock, backend, send, post, telegram } = await serveChats({
    config: { hooks: { enabled: true, token: 'h' } },
  });
  await send('/status');
  telegram.refuse('sendMessage', { status: 429, retryAfter: 600 });
  if (asker === 'a message') telegram.post({ from: 48100, text: 'balance' });
  else await post('/hooks/bank', { message: 'balance' }, { authorization: 'Bearer h' });
  const kept = () => Object.entries(files.snapshot()).find(([name]) => /outbox.*jsonl$/.test(name))?.[1];
  await waitFor(() => backend.call('chat.activity', {})).toContainEqual(
    expect.objectContaining({ kind: 'delivery-failed' }),
  );
  await waitFor(kept).toContain('"waiting"');

  expect(await toldAtRestart(killedCopyOf(files), clock)).toEqual({ troubles: [], feed: [] });
  expect(telegram.sent.filter(({ text }) => text.includes('balance'))).toHaveLength(1);
});

it('keeps and sends a reply although the store is damaged during its turn', async () => {
  const { files, model, telegram } = await serveChats();
  const release = model.hold();
  telegram.post({ from: 48100, text: 'hello' });
  await waitFor(() => model.requests).toHaveLength(1);
  files.write('agents/main/sessions/sessions.json', '{"agent:main');
  release();
  await waitFor(() => telegram.sent.map(({ text }) => text)).toEqual(['Re: hello']);
  // The outbox has a copy until it hears that the channel took the reply.
  await waitFor(() => Object.values(files.snapshot()).filter((text) => text.includes('Re: hello'))).toHaveLength(1);
  expect(files.snapshot()['agents/main/sessions/sessions.json']).toBe('{"agent:main');
});

it('lists the sessions, and writes nothing, beside a journal from a newer release', async () => {
  const { backend, files, send } = await serveHome();
  await send('hello');
  const journal = Object.keys(files.snapshot()).find((path) => path.startsWith('tidewatch/journal/'));
  await backend.call('serve.set', { on: false });
  files.write(journal, '{"version":2}\n');
  const before = files.snapshot();

  expect(await backend.call('sessions.listing', {})).toMatchObject({
    count: 1,
    problems: [{ message: expect.stringContaining('newer Tidewatch') }],
  });
  expect(await backend.call('sessions.list', {})).toHaveLength(1);
  await expect(backend.call('sessions.reset', { key: 'main' })).rejects.toThrow('newer Tidewatch');
  expect(files.snapshot()).toEqual(before);
});

it('shows typing where the reply will go, while the model works', async () => {
  const { model, telegram, discord, send } = await serveChats({ config: linked(7) });
  let release = model.hold();
  telegram.post({ from: 48100, text: 'one' });
  await waitFor(() => telegram.typing).toContain('48100');
  release();
  await send('/dock-discord');
  release = model.hold();
  telegram.post({ from: 48100, text: 'two' });
  await waitFor(() => discord.typing).toContain('user:7');
  release();
});

it('runs the other cron jobs when one has a schedule that cannot be read', async () => {
  const job = (id, schedule) => ({ id, name: id, schedule, message: id, enabled: true });
  const jobs = [job('bad', 'every day'), job('good', '* * * * *')];
  const { clock, model } = await serveHome({ files: { 'tidewatch/cron.json': JSON.stringify({ version: 1, jobs }) } });
  clock.time += 61_000;
  await waitFor(() => model.requests).toHaveLength(1);
});
