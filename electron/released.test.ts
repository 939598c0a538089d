import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startBridgeServer } from './testing/bridge-server';
import { startModelServer } from './testing/model-server';
import { backendOn, TestClock, tempHome } from './testing/open-home';
import { troublesOf, waitFor } from './testing/served-chats';
import { started } from './testing/started';
import { startTelegramServer } from './testing/telegram-server';

const RELEASED = join(import.meta.dirname, 'testing/released');
const KILLED_AT = 1798280498584;
const [ADA, BEN] = ['agent:main:direct:ada', 'agent:main:direct:222'];

/** A copy, whose loopback addresses lead to this test's own servers. */
async function openReleased() {
  const [model, telegram, bridge] = [
    await started(startModelServer()),
    await started(startTelegramServer()),
    await started(startBridgeServer()),
  ];
  const files = tempHome();
  cpSync(join(RELEASED, 'home'), files.dir, { recursive: true });
  const stored = files.snapshot();
  const config = JSON.parse(stored['openclaw.json']);
  config.models.providers.mock.baseUrl = model.url;
  config.channels.telegram.apiRoot = telegram.config.apiRoot;
  files.writeConfig(config);
  files.write('tidewatch/channels.json', stored['tidewatch/channels.json'].replace(/http:[^"]+/, bridge.url));
  const backend = await backendOn(files, { clock: new TestClock(KILLED_AT + 60_000) });
  return { files, backend, model, telegram, bridge, stored };
}

it('opens a home of format 1 whole, and changes nothing in it', async () => {
  const { files, backend } = await openReleased();
  const before = files.snapshot();
  expect(await backend.call('sessions.list', {})).toMatchObject([
    { key: ADA, name: 'Ada', docked: true, route: { channel: 'sms', to: '+15550100' } },
    { key: BEN, name: 'Ben', times: { lastInteractionAt: KILLED_AT }, backlog: { waiting: 1 } },
  ]);
  expect((await backend.call('chat.backlog', { key: BEN })).waiting).toMatchObject([
    { from: 'Ben', text: 'And the passport' },
  ]);
  expect(await backend.call('cron.list', {})).toMatchObject([{ name: 'Morning briefing', delivery: { to: '111' } }]);
  expect((await backend.call('archive.list', {})).conversations.map(({ ended }) => ended.summary.code)).toEqual([
    'archive.ended.cleanup',
    'archive.ended.manual',
  ]);
  expect(await backend.call('cleanup.history', {})).toMatchObject({
    runs: { length: 2 },
    undoable: { tally: { rows: 1, erased: 1 } },
  });
  expect(await backend.call('sessions.listing', {})).not.toHaveProperty('problems');
  expect(files.snapshot()).toEqual(before);
});

it('goes on where a home of format 1 left off', async () => {
  const { backend, model, telegram, bridge, stored } = await openReleased();
  const troubles = troublesOf(backend);
  const { port } = await backend.call('serve.set', { on: true, port: 0 });
  await waitFor(() => telegram.sent).toEqual([{ chatId: '222', text: expect.stringContaining('And the passport') }]);
  expect(model.requests[0].messages[0].text).toBe('Remind me about the dentist');

  const headers = { authorization: `Bearer ${JSON.parse(stored['tidewatch/token.json']).token}` };
  const body = JSON.stringify({ channel: 'telegram', chatType: 'direct', peerId: '111', text: 'Which day?' });
  await fetch(`http://127.0.0.1:${port}/v1/messages`, { method: 'POST', headers, body });
  expect(bridge.posts).toMatchObject([{ to: '+15550100', text: 'Re: Which day?' }]);
  expect(await backend.call('sessions.dock', { key: ADA, channel: 'telegram' })).toMatchObject({ docked: false });

  await backend.call('cron.run', { id: 'briefing' });
  expect(telegram.sent.at(-1)).toMatchObject({ chatId: '111', text: expect.stringContaining('What is on today?') });
  expect(await backend.call('cleanup.undo', {})).toMatchObject({ restoredRows: 1, restoredFiles: 2, failures: [] });
  expect((await backend.call('search.run', { text: 'boiler' })).hits).toHaveLength(1);
  expect(troubles).toEqual([]);
});
