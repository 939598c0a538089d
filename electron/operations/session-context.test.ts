import { expect, it } from 'vitest';
import { say } from '../../shared/words';
import { viewOf } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';

const key = 'agent:main:main';

it('says how many turns are left, and compaction then starts where it was marked', async () => {
  const { backend, model, send } = await serveHome({ agentDefaults: { contextTokens: 32_000 } });
  let input = 0;
  const grow = async () => {
    input += 5000;
    model.always(() => ({ usage: { input, output: 1 } }));
    await send('More');
    const { row, turnsLeft } = await backend.call('sessions.detail', { key });
    return [turnsLeft, row.compactionCount];
  };
  expect([await grow(), await grow()]).toEqual([
    [null, 0],
    [3, 0],
  ]);
  expect((await viewOf(backend, key)).context.compactsAt).toBe(28_000);
  expect([await grow(), await grow(), await grow(), await grow()]).toEqual([
    [2, 0],
    [1, 0],
    [0, 0],
    [0, 0],
  ]);
  expect((await grow())[1]).toBe(1);
});

it('lists the largest messages and workspace files, and drops what a compaction has summarised', async () => {
  const { backend, model, send } = await serveHome({ files: { 'workspace/AGENTS.md': 'Be brief. '.repeat(400) } });
  model.always(() => ({ reply: 'Noted.' }));
  await send(`Log: ${'x'.repeat(40_000)}`, { senderName: 'Ana' });
  await send('Thanks');
  const largest = async () => (await backend.call('sessions.largest', { key })).filter(({ tokens }) => tokens > 100);
  const [log, file] = await largest();
  expect([say(log.title), log.tokens, file]).toMatchObject(['Ana', 10_002, { kind: 'file', title: 'AGENTS.md' }]);
  const page = await backend.call('transcript.page', { conversation: { key }, around: log.itemId, limit: 1 });
  expect(page.items[0].parts[0].text).toMatch(/^Log: /);
  await backend.call('chat.compact', { key });
  expect(await largest()).toEqual([file]);
});
