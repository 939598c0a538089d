import { expect, it } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../shared/time/units';
import { NOON } from '../testing/open-home';
import { streaming, viewOf } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';

const SESSION = { dmScope: 'per-peer', identityLinks: { ana: ['telegram:48100', 'discord:7'] } };

async function chatOf(texts, layout = {}) {
  const home = await serveHome({ config: { session: SESSION }, ...layout });
  const { backend, model, send, clock } = home;
  const key = 'agent:main:direct:ana';
  for (const text of texts) {
    clock.time += MINUTE_MS;
    await send(text);
  }
  const to = async (text) => {
    const { items } = await backend.call('transcript.page', { conversation: { key } });
    return { key, itemId: items.find(({ parts }) => parts[0]?.text === text).id };
  };
  /** What the model is given of the person's words at the next turn. */
  const given = async () => {
    await send('Next');
    return model.requests.at(-1).messages.flatMap(({ role, text }) => (role === 'user' ? text : []));
  };
  return { ...home, key, to, given };
}

it('takes the chat back to before a message, as previewed, and loses nothing', async () => {
  const { backend, key, to, given, said } = await chatOf(['One', 'Two', 'Three']);
  const before = await viewOf(backend, key);
  expect(await backend.call('sessions.checkRewind', await to('Two'))).toMatchObject({
    opening: 'Two',
    messages: 4,
    compactions: 0,
  });
  await backend.call('sessions.rewind', await to('Two'));
  const after = await viewOf(backend, key);
  expect([after.times, after.route, after.context.used < before.context.used]).toEqual([
    before.times,
    before.route,
    true,
  ]);
  expect(await given()).toEqual(['One', 'Next']);
  expect((await backend.call('archive.list', {})).conversations).toMatchObject([
    { sessionId: before.sessionId, cause: 'rewound' },
  ]);
  expect(said(before.sessionId)).toHaveLength(6);
});

it('empties the chat from its first message', async () => {
  const { backend, key, to, given } = await chatOf(['One']);
  await backend.call('sessions.rewind', await to('One'));
  expect([(await viewOf(backend, key)).context.used, await given()]).toEqual([0, ['Next']]);
});

it('is undone to the very files, and keeps what was said meanwhile', async () => {
  const { backend, files, to, given } = await chatOf(['One', 'Two']);
  const names = files.fileNames();
  const first = await backend.call('sessions.rewind', await to('Two'));
  expect([(await backend.call('sessions.undo', first)).archive, files.fileNames()]).toEqual([null, names]);

  const second = await backend.call('sessions.rewind', await to('Two'));
  await given();
  const { archive } = await backend.call('sessions.undo', second);
  expect([await given(), files.entries(archive).at(-1).message.content[0].text]).toEqual([
    ['One', 'Two', 'Next'],
    'Re: Next',
  ]);
});

it('carries a dock and a keep over', async () => {
  const { backend, key, to, send, clock } = await chatOf(['One', 'Two']);
  await backend.call('sessions.dock', { key, channel: 'discord' });
  await backend.call('sessions.keep', { key });
  await backend.call('sessions.rewind', await to('Two'));
  clock.time = NOON + 3 * DAY_MS;
  expect(await send('Next')).toMatchObject({ reset: null, reply: { channel: 'discord' } });
});

it('leaves an expired chat expired, as its preview says', async () => {
  const { backend, to, given, clock } = await chatOf(['One', 'Two']);
  clock.time += DAY_MS;
  await backend.call('sessions.rewind', await to('Two'));
  expect(await given()).toEqual(['Next']);
});

it('goes back past a compaction', async () => {
  const { backend, key, to, given } = await chatOf(['One', 'Two', 'Three']);
  await backend.call('chat.compact', { key });
  expect((await backend.call('sessions.checkRewind', await to('Three'))).compactions).toBe(1);
  await backend.call('sessions.rewind', await to('Three'));
  expect(await given()).toEqual(['One', 'Two', 'Next']);
});

it("follows a message's own parent, and not a side branch that lies before it", async () => {
  const line = (id, parentId, role) =>
    JSON.stringify({ type: 'message', id, parentId, message: { role, content: id } });
  const lines = [
    line('One', null, 'user'),
    line('Re', 'One', 'assistant'),
    line('Aside', 'Re', 'user'),
    line('Two', 'Re', 'user'),
  ];
  const { backend, to, given } = await chatOf([], {
    rows: { 'agent:main:direct:ana': { sessionId: 's', updatedAt: NOON } },
    files: { 'agents/main/sessions/s.jsonl': `\ufeff${lines.join('\r\n')}` },
  });
  await backend.call('sessions.rewind', await to('Two'));
  expect(await given()).toEqual(['One', 'Next']);
});

it("is refused at the agent's message, during a turn, and after a reset", async () => {
  const { backend, files, key, to, model, send } = await chatOf(['One']);
  const [target, { sessionId }] = [await to('One'), await viewOf(backend, key)];
  await expect(backend.call('sessions.rewind', await to('Re: One'))).rejects.toThrow('that a person wrote');
  const release = model.hold();
  const turn = send('Two');
  await streaming(backend).toEqual(['Re: ']);
  await expect(backend.call('sessions.rewind', target)).rejects.toThrow('A turn is running');
  release();
  await turn;
  await send('/new');
  await expect(backend.call('sessions.rewind', target)).rejects.toThrow('since the last reset');
  await expect(backend.call('sessions.rewind', { ...target, expectedSessionId: sessionId })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(files.fileNames().filter((name) => name.includes('.jsonl'))).toHaveLength(1);
});
