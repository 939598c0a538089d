import { expect, it } from 'vitest';
import { MINUTE_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { openHome } from '../testing/open-home';
import { serveChats, waitFor } from '../testing/served-chats';
import { type ServedHome, serveHome } from '../testing/served-home';

const agentDefaults = { heartbeat: { every: '0m' } };
const job = (id: string) => ({ id, name: id, schedule: '30 min', timeZone: 'UTC', message: 'Report' });
const stateOf = ({ backend }: ServedHome) => backend.call('setup.state', {});
const askedWith = ({ model }: ServedHome, start: string): number =>
  model.requests.filter(({ messages }) => messages.at(-1)?.text.startsWith(start)).length;

/** Moves the clock on, half an hour at a time, until the model has been asked this often. */
async function runUntil(served: ServedHome, start: string, times: number): Promise<void> {
  const afterHalfAnHour = (): number => {
    served.clock.time += 30 * MINUTE_MS;
    return askedWith(served, start);
  };
  await waitFor(afterHalfAnHour).toBeGreaterThanOrEqual(times);
}

it('no longer runs a job that was removed, and goes on with the other', async () => {
  const served = await serveHome({ agentDefaults });
  const { backend } = served;
  for (const id of ['gone', 'kept']) await backend.call('cron.save', job(id));
  await runUntil(served, '[cron:gone', 1);
  await backend.call('cron.remove', { id: 'gone' });
  await waitFor(() => backend.call('chat.running', {})).toEqual([]);
  await runUntil(served, '[cron:kept', askedWith(served, '[cron:kept') + 1);
  const runs = askedWith(served, '[cron:gone');

  await runUntil(served, '[cron:kept', askedWith(served, '[cron:kept') + 3);
  expect(askedWith(served, '[cron:gone')).toBe(runs);
  expect(await backend.call('cron.list', {})).toMatchObject([{ id: 'kept', schedule: '*/30 * * * *' }]);
  await backend.call('cron.remove', { id: 'kept' });
  await expect(backend.call('cron.remove', { id: 'kept' })).rejects.toMatchObject({ code: 'not-found' });
});

it('refuses a time zone in its own words, and lists a stored job that has one', async () => {
  const lost = { ...job('lost'), schedule: '0 8 * * *', timeZone: 'Mars/Olympus' };
  const { backend } = await openHome({
    files: { 'tidewatch/cron.json': JSON.stringify({ version: 1, jobs: [lost] }) },
  });
  await expect(backend.call('cron.save', lost)).rejects.toThrow(/^“Mars\/Olympus” is not a time zone/);
  expect(await backend.call('cron.list', {})).toMatchObject([{ id: 'lost', nextRunAt: null }]);
});

it.each([
  ['the offered interval', undefined, '30m'],
  ['an interval as it was typed', '１ 小时 30 分钟', '1h30m'],
])('runs the heartbeat once %s is saved', async (_, typed, written) => {
  const served = await serveHome();
  const { heartbeat } = await stateOf(served);
  await served.backend.call('setup.saveHeartbeat', { ...heartbeat, every: typed ?? heartbeat.every });
  expect(await stateOf(served)).toMatchObject({ heartbeat: { every: written }, heartbeatConfigured: true });
  await runUntil(served, '[Heartbeat', 1);
});

it('posts no more replies to a bridge that was removed', async () => {
  const served = await serveChats({ agentDefaults });
  const { backend, bridge } = served;
  await backend.call('cron.save', { ...job('note'), enabled: false, delivery: { channel: 'sms', to: '+44' } });
  await backend.call('cron.run', { id: 'note' });
  expect(bridge.posts).toMatchObject([{ to: '+44' }]);

  await backend.call('setup.removeBridge', { name: 'sms' });
  await expect(backend.call('cron.run', { id: 'note' })).rejects.toMatchObject({ code: 'delivery-failed' });
  expect(await served.send('hello', { channel: 'sms' })).toMatchObject({ reply: { text: 'Re: hello' } });
  expect(bridge.attempts).toHaveLength(1);
  expect(await stateOf(served)).toMatchObject({ bridges: [], channels: [{ channel: 'telegram' }] });
});

it("does not take a bridge's address with its hidden path for the real one", async () => {
  const { backend } = await openHome({});
  const bridge = { name: 'sms', enabled: true };
  await backend.call('setup.saveBridge', { ...bridge, isNew: true, url: 'http://127.0.0.1:1/secret' });
  const url = (await backend.call('setup.state', {})).bridges[0]?.url.replace(':1/', ':2/');
  await expect(backend.call('setup.saveBridge', { ...bridge, isNew: false, url })).rejects.toThrow('type all of it');
});

it('has a bot that gave up poll again at Reconnect', async () => {
  const served = await serveChats({ agentDefaults });
  const { backend, telegram } = served;
  const botState = async () => (await stateOf(served)).channels[0]?.state;
  await waitFor(botState).toBe('connected');
  telegram.refuse('getUpdates', { status: 401, description: 'Unauthorized' });
  telegram.dropConnections();
  await waitFor(botState).toBe('failed');
  telegram.post({ from: 111, text: 'Still there?' });
  expect(telegram.unconfirmed()).toBe(1);

  await backend.call('setup.reconnect', {});
  await waitFor(() => telegram.sent).toMatchObject([{ chatId: '111', text: 'Re: Still there?' }]);
  expect(await botState()).toBe('connected');
});

it('keeps a dismissed sender off the list until they write again, and does not let them in', async () => {
  const served = await serveChats({ agentDefaults });
  const { backend, telegram } = served;
  const refused = async () => (await stateOf(served)).strangers;
  for (const from of [7, 7, 8]) telegram.post({ from, text: 'let me in' });
  await waitFor(refused).toMatchObject([{ senderId: '7', messages: 2 }, { senderId: '8' }]);
  await backend.call('setup.dismiss', { id: (await refused())[0]?.id ?? '' });

  // Both look at the refused senders anew.
  await backend.call('setup.reconnect', {});
  await backend.call('setup.saveHooks', { enabled: false });
  expect(await refused()).toMatchObject([{ senderId: '8' }]);
  telegram.post({ from: 7, text: 'please' });
  await waitFor(refused).toMatchObject([{ senderId: '8' }, { senderId: '7', messages: 1 }]);
  expect(telegram.sent).toEqual([]);
});

it('tells a routing rule for each chat once, and again when it changes', async () => {
  const { send, backend, reconfigure } = await serveChats({ agentDefaults });
  for (const peerId of ['111', '111', '222', '111']) await send('hello', { peerId });
  reconfigure({ session: { dmScope: 'per-peer' } });
  await waitFor(async () => (await backend.call('rules.read', {})).session.dmScope).toBe('per-peer');
  for (const peerId of ['111', '111']) await send('hello', { peerId });
  const lines = (await backend.call('chat.activity', {})).filter(({ kind }) => kind === 'message');
  const isPlain = lines.map(({ reason }) => say(reason) === 'A message arrived.');
  expect(isPlain).toEqual([false, true, false, true, false, true]);
});

it('gives a provider another connection id for another address, protocol or key, and for nothing else', async () => {
  const served = await serveHome({ agentDefaults });
  const provider = async () => (await stateOf(served)).providers[0];
  const ids = new Set([(await provider())?.connectionId]);
  const counts = [];
  for (const change of [
    {},
    { apiKey: 'other' },
    { api: 'ollama' as const },
    { baseUrl: `${served.model.url}/other` },
  ]) {
    const models = (await provider())?.models.map((model) => ({ ...model, inputPrice: 3 })) ?? [];
    await served.backend.call('setup.saveProvider', { id: 'mock', isNew: false, models, ...change });
    counts.push(ids.add((await provider())?.connectionId).size);
  }
  expect(counts).toEqual([1, 2, 3, 4]);
});
