import { mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { archiveName } from '../../shared/sessions/file-names';
import { DAY_MS } from '../../shared/time/units';
import { Home } from '../home/home';
import { SessionRecords } from '../records/records';
import { backendOn, NOON, TestClock, tempHome } from '../testing/open-home';
import { isPosix, linkFolder } from '../testing/system';
import { type TempHome, transcriptText } from '../testing/temp-home';

const [MAIN, OLD] = ['agent:main:main', 'agent:main:telegram:direct:5'];
const rows = { [MAIN]: { sessionId: 'm', updatedAt: NOON }, [OLD]: { sessionId: 'a', updatedAt: NOON - 90 * DAY_MS } };
const ARCHIVE = archiveName('b.jsonl', 'reset', NOON - DAY_MS);

function link(files: TempHome, part: string): void {
  const path = join(files.dir, 'agents/assistant', part);
  mkdirSync(dirname(path), { recursive: true });
  (part.endsWith('.json') ? symlinkSync : linkFolder)(join(files.dir, 'agents/main', part), path);
}

describe.each([
  ["an agent's folder", '', {}],
  ["the default agent's folder", '', { agents: { list: [{ id: 'assistant' }] } }],
  ['a sessions folder', 'sessions', {}],
  ...(isPosix ? [['a store file', 'sessions/sessions.json', {}]] : []),
])('%s that is a link', (_, part, config) => {
  async function open() {
    const files = tempHome({ config, rows });
    for (const name of ['m.jsonl', 'a.jsonl', ARCHIVE])
      files.writeTranscript(name, transcriptText(name[0], NOON - 2 * DAY_MS, [`heron ${name[0]}`]));
    link(files, part);
    return { files, backend: await backendOn(files, { clock: new TestClock() }) };
  }

  it('lists everything once', async () => {
    const { files, backend } = await open();
    expect((await backend.call('home.state', {})).stores).toMatchObject([{ path: files.storePath(), sessions: 2 }]);
    expect(await backend.call('sessions.list', {})).toHaveLength(2);
    for (const choice of [{ allAgents: true }, { agentId: 'assistant' }])
      expect((await backend.call('sessions.listing', choice)).sessions).toMatchObject([{ key: MAIN }, { key: OLD }]);
    expect((await backend.call('search.run', { text: 'heron' })).hits).toHaveLength(3);
    expect((await backend.call('archive.list', {})).conversations).toMatchObject([{ file: ARCHIVE }]);
  });

  it('is cleaned to the end, and undone', async () => {
    const { files, backend } = await open();
    const names = files.fileNames();
    const { planId, plans } = await backend.call('cleanup.preview', { allAgents: true });
    expect(plans).toHaveLength(1);
    await backend.call('cleanup.apply', { planId });
    expect(Object.keys(files.rows())).toEqual([MAIN]);
    expect(await backend.call('cleanup.undo', {})).toMatchObject({ restoredRows: 1, restoredFiles: 1, failures: [] });
    expect([files.rows(), files.fileNames()]).toEqual([rows, names]);
  });
});

it('lists a linked folder once where each agent has its own store in it', async () => {
  const files = tempHome({ files: { [`agents/main/sessions/${ARCHIVE}`]: transcriptText('b', NOON, ['heron']) } });
  files.writeConfig({ session: { store: join(files.dir, 'agents/{agentId}/sessions/{agentId}.json') } });
  link(files, '');
  const backend = await backendOn(files);
  expect((await backend.call('home.state', {})).stores).toHaveLength(2);
  expect((await backend.call('archive.list', {})).conversations).toMatchObject([{ file: ARCHIVE }]);
});

it.runIf(isPosix)('still reads the transcripts that lie beside a linked store file', async () => {
  const own = { [`agents/assistant/sessions/${ARCHIVE}`]: transcriptText('b', NOON, ['heron']) };
  const files = tempHome({ rows, files: own });
  link(files, 'sessions/sessions.json');
  const backend = await backendOn(files);
  expect((await backend.call('search.run', { text: 'heron' })).hits).toMatchObject([{ file: ARCHIVE }]);
  expect((await backend.call('archive.list', {})).conversations).toMatchObject([{ agentId: 'assistant' }]);
});

it('follows a link that is made while the home is open', async () => {
  const files = tempHome({ config: { agents: { list: [{ id: 'main' }, { id: 'assistant' }] } }, rows });
  const backend = await backendOn(files);
  expect((await backend.call('home.state', {})).stores).toHaveLength(2);
  link(files, '');
  expect((await backend.call('home.state', {})).stores).toMatchObject([{ agentId: 'main', sessions: 2 }]);
});

it('finds and takes in the journal that was kept under the name of the link', async () => {
  const files = tempHome({ config: {} });
  files.writeRows(rows, 'assistant');
  const earlier = new SessionRecords(new Home({ stateDir: files.dir, env: {} }));
  await earlier.home.write(async (tx) => {
    const store = await earlier.stores.writable(tx, earlier.stores.of('assistant'));
    await store.touch(tx, MAIN, { inputTokens: 7 });
  });
  renameSync(join(files.dir, 'agents/assistant'), join(files.dir, 'agents/main'));
  // Its store is away, so the journal stays behind.
  await earlier.close();
  link(files, '');
  const journals = (): string[] => readdirSync(join(files.dir, 'tidewatch/journal'));
  expect(journals()).toHaveLength(1);

  const backend = await backendOn(files);
  expect((await backend.call('sessions.listing', {})).sessions[0]).toMatchObject({ key: MAIN, inputTokens: 7 });
  await backend.call('sessions.reset', { key: OLD });
  expect([files.rows()[MAIN].inputTokens, journals()]).toEqual([7, []]);
});

it('undoes a cleanup that knew the store by its linked name', async () => {
  const files = tempHome({ config: { agents: { list: [{ id: 'assistant' }] } }, rows });
  files.writeTranscript('a.jsonl', transcriptText('a', NOON - 90 * DAY_MS, ['heron']));
  const [main, assistant] = ['main', 'assistant'].map((id) => join(files.dir, 'agents', id));
  renameSync(main, assistant);
  const first = await backendOn(files, { clock: new TestClock() });
  await first.call('cleanup.apply', { planId: (await first.call('cleanup.preview', {})).planId });
  await first.close();

  renameSync(assistant, main);
  link(files, '');
  const second = await backendOn(files, { clock: new TestClock() });
  expect(await second.call('cleanup.undo', {})).toMatchObject({ restoredRows: 1, restoredFiles: 1, failures: [] });
  expect(files.rows()).toEqual(rows);
});
