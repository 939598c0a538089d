import { cpSync } from 'node:fs';
import { expect, it } from 'vitest';
import { HOUR_MS } from '../../../shared/time/units';
import { backendOn, NOON, openHome, tempHome } from '../../testing/open-home';
import { transcriptText } from '../../testing/temp-home';

const KEY = 'agent:main:telegram:direct:11';
const said = (text: string) => transcriptText('a', NOON - HOUR_MS, [text]);

const layout = {
  config: {},
  rows: { [KEY]: { sessionId: 'a', updatedAt: NOON }, 'agent:work:main': { sessionId: 'w', updatedAt: NOON } },
  files: {
    'agents/main/sessions/a.jsonl': said('live heron'),
    'agents/main/sessions/a.jsonl.bak.2026-06-01T00-00-00.000Z': said('older heron'),
    'agents/main/sessions/a.jsonl.bak.2026-06-02T00-00-00.000Z': said('newer heron'),
    'agents/work/sessions/a.jsonl.bak.2026-06-01T00-00-00.000Z': said("work's heron"),
  },
};

async function words(backend, conversation) {
  return (await backend.call('transcript.page', { conversation })).items[0].parts[0].text;
}

async function idOf(backend, text) {
  return (await backend.call('search.run', { text })).hits[0].conversationId;
}

it('tells apart files that share a session id or a name, in the listing and in hits alike', async () => {
  const { backend } = await openHome(layout);
  const { conversations } = await backend.call('archive.list', {});
  expect(conversations).toHaveLength(3);
  for (const { conversationId, opening } of conversations) {
    expect(await words(backend, { conversationId })).toBe(opening);
    expect(await idOf(backend, opening)).toBe(conversationId);
  }
  const ofWork = await backend.call('archive.list', { agentId: 'work' });
  expect(ofWork.conversations.map(({ opening }) => opening)).toEqual(["work's heron"]);
});

it('goes on naming a current conversation after its reset, and in a copy of the home', async () => {
  const { backend, files } = await openHome(layout);
  const conversationId = await idOf(backend, 'live heron');
  await expect(backend.call('archive.restore', { key: KEY, sessionId: conversationId })).rejects.toMatchObject({
    reason: { code: 'archive.isCurrent' },
  });
  await backend.call('sessions.reset', { key: KEY });
  const copy = tempHome();
  cpSync(files.dir, copy.dir, { recursive: true });
  expect(await words(await backendOn(copy), { conversationId })).toBe('live heron');
  await backend.call('archive.restore', { key: KEY, sessionId: conversationId });
  expect(await words(backend, { key: KEY })).toBe('live heron');
});

it("restores the very file that it names, and none of another agent's", async () => {
  const { backend, files } = await openHome(layout);
  const before = files.fileNames();
  await expect(
    backend.call('archive.restore', { key: KEY, sessionId: await idOf(backend, "work's") }),
  ).rejects.toMatchObject({
    code: 'not-found',
  });
  expect(files.fileNames()).toEqual(before);
  const outcome = await backend.call('archive.restore', { key: KEY, sessionId: await idOf(backend, 'older') });
  expect([outcome.sessionId, await words(backend, { key: KEY })]).toEqual(['a', 'older heron']);
});

it.each(['a~000000000000', '../../openclaw.json', 'sessions.json'])(
  'finds nothing under the id %s',
  async (conversationId) => {
    const { backend } = await openHome(layout);
    await expect(words(backend, { conversationId })).rejects.toMatchObject({ code: 'not-found' });
  },
);
