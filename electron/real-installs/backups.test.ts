import { utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../shared/time/units';
import { NOON, openHome } from '../testing/open-home';
import { transcriptText } from '../testing/temp-home';

const KEY = 'agent:main:telegram:direct:5';
const LONG_AGO = NOON - 90 * DAY_MS;

describe.each([
  `a.jsonl.bak-4021-${LONG_AGO}`,
  'a.jsonl.pre-doctor-branch-repair-2026-03-12T12-00-00-000Z.bak',
  'a.jsonl.bak',
  'a.jsonl.bak-20260312',
])('%s', (file) => {
  async function open(maintenance = {}) {
    const home = await openHome({
      config: { session: { maintenance } },
      rows: { [KEY]: { sessionId: 'a', updatedAt: LONG_AGO } },
    });
    home.files.writeTranscript('a.jsonl', transcriptText('a', LONG_AGO, ['a blue heron']));
    const path = home.files.writeTranscript(file, transcriptText('a', LONG_AGO, ['a blue heron', 'a grey heron']));
    utimesSync(path, new Date(LONG_AGO), new Date(LONG_AGO));
    return home;
  }

  it('is listed, searched, read and restored as a backup', async () => {
    const { files, backend } = await open();
    const { conversations } = await backend.call('archive.list', {});
    expect(conversations).toMatchObject([{ file, kind: 'bak', sessionId: 'a', owner: { key: KEY } }]);
    expect((await backend.call('search.run', { text: 'heron' })).hits).toMatchObject([
      { file, snippet: 'a grey heron' },
      { file: null, snippet: 'a blue heron' },
    ]);
    const [{ conversationId }] = conversations;
    const page = await backend.call('transcript.page', { conversation: { conversationId } });
    expect(JSON.stringify(page.items)).toContain('a grey heron');

    const { archive } = await backend.call('archive.restore', { key: KEY, sessionId: conversationId });
    expect((await backend.call('search.run', { text: 'grey' })).hits).toMatchObject([{ sessionKey: KEY, file: null }]);
    expect(files.entries(archive)).toHaveLength(2);
  });

  it('never takes the id of the conversation that it is a copy of', async () => {
    const { files, backend } = await open();
    files.writeTranscript('b.jsonl', transcriptText('b', LONG_AGO, ['a swan']));
    const [{ conversationId }] = (await backend.call('search.run', { text: 'blue heron' })).hits;
    const restore = (sessionId, more = {}) => backend.call('archive.restore', { key: KEY, sessionId, ...more });
    const said = async (conversation) => JSON.stringify(await backend.call('transcript.page', { conversation }));
    await restore('b');
    await expect(restore(conversationId, { file })).rejects.toMatchObject({ code: 'not-found' });
    await restore('a', { file });
    expect(await said({ key: KEY })).toContain('grey');
    expect(await said({ conversationId })).not.toContain('grey');
    await restore('b');
    await restore(conversationId);
    expect(await said({ key: KEY })).toMatch(/^(?!.*grey).*blue/);
  });

  it.each([
    ['age', {}],
    ['the disk budget', { maxDiskBytes: 0 }],
  ])('stays when %s takes its session, and afterwards', async (_, maintenance) => {
    const { files, backend } = await open(maintenance);
    await backend.call('cleanup.apply', { planId: (await backend.call('cleanup.preview', {})).planId });
    expect(files.rows()).toEqual({});
    expect(files.fileNames()).toContain(file);
    expect((await backend.call('cleanup.preview', {})).plans).toMatchObject([{ items: [] }]);
  });
});

it("does not list a trajectory's backup, or a packed one", async () => {
  const { files, backend } = await openHome({ rows: { [KEY]: { sessionId: 'a' } } });
  for (const name of [`a.trajectory.jsonl.bak-4021-${NOON}`, 'a.jsonl.bak.gz']) files.writeTranscript(name, '{}\n');
  expect((await backend.call('archive.list', {})).conversations).toEqual([]);
});
