import { describe, expect, it } from 'vitest';
import { HOUR_MS } from '../../shared/time/units';
import { NOON, openHome } from '../testing/open-home';
import { transcriptText } from '../testing/temp-home';

const KEY = 'agent:main:telegram:direct:11';
const CHECKPOINT = 'agents/main/sessions/a.checkpoint.11111111-2222-4333-8444-555555555555.jsonl';
const rows = { [KEY]: { sessionId: 'a', updatedAt: NOON } };
const said = (...turns: string[]) => transcriptText('a', NOON - HOUR_MS, turns);

describe('a checkpoint that repeats lines of the live conversation', () => {
  it('gives one hit for each, in the live file, and its own for a line that only it has', async () => {
    const files = {
      'agents/main/sessions/a.jsonl': said('a heron came', 'ok'),
      [CHECKPOINT]: said('a heron came', 'ok', 'the heron left'),
    };
    const { backend } = await openHome({ config: {}, rows, files });
    expect(await backend.call('search.run', { text: 'heron' })).toMatchObject({
      hits: [
        { snippet: 'the heron left', file: expect.stringContaining('checkpoint') },
        { snippet: 'a heron came', file: null },
      ],
      limited: false,
    });
  });

  it('does not bring back the lines that a limit has left out of the live file', async () => {
    const text = said('heron 1', 'heron 2', 'heron 3', 'heron 4');
    const { backend } = await openHome({
      config: {},
      rows,
      files: { 'agents/main/sessions/a.jsonl': text, [CHECKPOINT]: text },
    });
    const found = await backend.call('search.run', { text: 'heron', perConversation: 1 });
    expect(found).toMatchObject({ hits: [{ file: null }], limited: true });
  });

  it('keeps the same words, said at the same moment in two chats, as two hits', async () => {
    const files = { 'agents/main/sessions/a.jsonl': said('heron'), 'agents/main/sessions/b.jsonl': said('heron') };
    const { backend } = await openHome({ config: {}, rows, files });
    expect((await backend.call('search.run', { text: 'heron' })).hits).toHaveLength(2);
  });
});

describe('where the sessions cannot be read', () => {
  const newerDatabase = Buffer.alloc(100).fill(23, 63, 64);
  const stopped = { 'agents/main/agent/openclaw-agent.sqlite': newerDatabase };
  const damaged = { 'agents/main/sessions/sessions.json': '{ "cut', 'agents/main/sessions/a.jsonl': said('heron') };

  it.each([
    ['search.run', stopped],
    ['search.run', damaged],
    ['archive.list', stopped],
  ])('%s gives the error that the listing gives', async (name, files) => {
    const { backend } = await openHome({ config: {}, files });
    const { code, reason } = await backend.call('sessions.listing', {}).catch((error) => error);
    await expect(backend.call(name, { text: 'egret' })).rejects.toMatchObject({ code, reason });
  });

  it('a search still finds what lies beside a damaged store, and names the damage', async () => {
    const { backend } = await openHome({ config: {}, files: damaged });
    expect(await backend.call('search.run', { text: 'heron' })).toMatchObject({
      hits: [{ sessionId: 'a' }],
      problems: [{ code: 'store.unreadable' }],
    });
  });
});
