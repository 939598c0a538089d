import { renameSync, rmSync } from 'node:fs';
import { zstdCompressSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { archiveName } from '../../../shared/sessions/file-names';
import { DAY_MS, HOUR_MS } from '../../../shared/time/units';
import { say } from '../../../shared/words';
import { transcriptText } from '../../testing/temp-home';
import { header, reset, said, turn } from './testing/events';
import { chatRow, ERASED, ILSE, RAVI, WEN } from './testing/lived-in';
import { databaseIn, linesOf, openEmpty, openLivedIn, RESET_AT } from './testing/open';

const listed = async (backend, filter = {}) =>
  (await backend.call('archive.list', filter)).conversations.map(({ owner, ended, opening }) => [
    owner?.key,
    say(ended.summary),
    opening,
  ]);
const found = async (backend, text, more = {}) =>
  (await backend.call('search.run', { text, ...more })).hits.map(({ sessionKey, file }) => [
    sessionKey,
    file ? 'earlier' : 'current',
  ]);
const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

describe.each([undefined, '2026.8'] as const)('a lived-in home (%s)', (release) => {
  it('lists each stretch once with its recorded cause, and deleted sessions under their keys', async () => {
    const { backend } = await openLivedIn(release);
    expect(await listed(backend)).toEqual([
      [ILSE, 'Daily reset', 'My bicycle is green'],
      [RAVI, 'Replaced', 'The boiler is leaking'],
      [RAVI, 'Reset by hand', 'The safe word is pomegranate'],
      [ERASED, 'Deleted', 'A note about marzipan'],
    ]);
    const { conversations } = await backend.call('archive.list', {});
    expect(conversations).toMatchObject([
      { cause: 'daily', endedAt: RESET_AT + 4000, activeAt: RESET_AT - HOUR_MS, openedBy: 'Ilse' },
      { cause: null, kind: 'superseded', ended: { inferred: false } },
      { cause: 'manual', ended: { detail: { code: 'archive.why.takenUp' } } },
      { cause: 'deleted', owner: { hasRow: false } },
    ]);
    expect(conversations[0].bytes).toBeGreaterThan(4500);
    expect((await listed(backend, { session: { key: RAVI } })).map(([key]) => key)).toEqual([RAVI, RAVI]);
    expect(await backend.call('archive.list', { latest: 1 })).toMatchObject({
      conversations: [{ cause: 'daily' }],
      unread: 3,
    });
  });

  it('opens each of them, by its id and by its file', async () => {
    const { backend } = await openLivedIn(release);
    const { conversations } = await backend.call('archive.list', {});
    const byId = await Promise.all(conversations.map(({ conversationId }) => linesOf(backend, { conversationId })));
    expect(byId.slice(1)).toEqual([
      ['The boiler is leaking', 'Noted.'],
      ['The safe word is pomegranate', 'Noted.', '— Reset by hand —'],
      ['A note about marzipan', 'Noted.'],
    ]);
    expect(await Promise.all(conversations.map(({ agentId, file }) => linesOf(backend, { agentId, file })))).toEqual(
      byId,
    );
    for (const conversationId of ['main~nobody~0', 'other~ilse~0', 'main~ilse~0~abc', 'nonsense'])
      await expect(linesOf(backend, { conversationId })).rejects.toMatchObject({ code: 'not-found' });
  });

  it('finds parts of words and of Chinese phrases, once however many transcripts hold them', async () => {
    const { backend } = await openLivedIn(release);
    expect(await found(backend, 'POMEGR')).toEqual([[RAVI, 'current']]);
    expect(await found(backend, '花果')).toEqual(Array(2).fill([WEN, 'current']));
    expect(await found(backend, 'with a quinc')).toEqual([[ILSE, 'earlier']]);
    expect(await found(backend, 'marzip')).toEqual([[ERASED, 'earlier']]);
    expect(await found(backend, 'bicycle')).toEqual([
      [ILSE, 'current'],
      [ILSE, 'earlier'],
    ]);
    expect(await found(backend, 'timestamp')).toEqual([]);
  });
});

it("gives a fork's copies to the session where they were said, and leaves the fork its own words", async () => {
  const { backend, database } = await openEmpty();
  const shared = [
    ...Array.from({ length: 5 }, (_, n) => said(1000 + n, `pear ${n}`)),
    reset(2000, 'new'),
    said(3000, 'pear tart'),
  ];
  await database.session(ILSE, chatRow('31', 'Ilse', 'ilse', 2000), shared);
  await database.session(RAVI, chatRow('32', 'Ravi', 'fork', 4000), [...shared, said(5000, 'pear jam')], 4000);
  expect(await listed(backend)).toEqual([[ILSE, 'Reset by hand', 'pear 0']]);
  expect(await found(backend, 'pear', { perConversation: 1 })).toEqual([
    [RAVI, 'current'],
    [ILSE, 'current'],
    [ILSE, 'earlier'],
  ]);
});

it('keeps the id of a conversation that was found as current, once a reset has closed it', async () => {
  const { backend, database } = await openLivedIn();
  const [hit] = (await backend.call('search.run', { text: 'What colour' })).hits;
  expect(await listed(backend)).toHaveLength(4);
  await database.write(ILSE, chatRow('31', 'Ilse', 'ilse', RESET_AT + HOUR_MS), [reset(RESET_AT + HOUR_MS, 'reset')]);
  const [latest] = (await backend.call('archive.list', {})).conversations;
  expect(latest).toMatchObject({ conversationId: hit.conversationId, opening: 'What colour is my bicycle?' });
  expect(hit.since).toBe(RESET_AT + 4000);
});

it('keeps the transcripts of a key whose row was emptied', async () => {
  const { backend, database } = await openLivedIn();
  await database.run([`UPDATE session_nodes SET entry_json = '{}' WHERE session_key = ?`, WEN]);
  expect((await backend.call('sessions.list', {})).map(({ key }) => key)).not.toContain(WEN);
  expect(await listed(backend, { session: { key: WEN } })).toEqual([[WEN, 'Unreferenced', '我的猫叫无花果']]);
});

it('reads an archive that is only a file by now, and names one that cannot be unpacked', async () => {
  const { backend, database, files } = await openEmpty();
  const events = [header('stray', 1000), ...turn(1000, 'Left on disk')];
  const name = await database.deleted(ERASED, events, 5000);
  files.writeTranscript(name, zstdCompressSync(jsonLines(events)));
  expect(await listed(backend)).toEqual([[ERASED, 'Deleted', 'Left on disk']]);
  await database.run(['DELETE FROM session_transcript_archives']);
  const broken = files.writeTranscript(name.replace('stray', 'broken'), 'not zstd');
  const { conversations, problems } = await backend.call('archive.list', {});
  expect(conversations).toMatchObject([{ owner: null, opening: 'Left on disk', endedAt: 5000 }]);
  expect(problems.map((each) => say(each))).toEqual([expect.stringContaining(`${broken} could not be read`)]);
});

it('reads a transcript in cold storage, and says so when its file is gone', async () => {
  const { backend, database, files } = await openEmpty();
  const events = [said(1, 'Put away'), reset(2, 'new'), said(3, 'off the branch'), said(4, 'Still current')];
  await database.session(ILSE, chatRow('31', 'Ilse', 'ilse', 2), []);
  const rows = events.map((event, n) => ({ kind: 'event', row: { seq: n + 1, event_json: JSON.stringify(event) } }));
  const active = [1, 2, 4].map((seq) => ({ kind: 'active', row: { event_seq: seq } }));
  const path = files.writeTranscript('cold/abc.jsonl.zst', zstdCompressSync(jsonLines([...rows, ...active])));
  await database.run(
    ['DELETE FROM transcript_events'],
    [`INSERT INTO session_transcript_cold_archives VALUES ('ilse', 'abc.jsonl.zst', NULL)`],
  );
  expect(await linesOf(backend, { key: ILSE })).toEqual(['— Reset by hand —', 'Still current']);
  expect(await listed(backend)).toEqual([[ILSE, 'Reset by hand', 'Put away']]);
  expect(await found(backend, 'put aw')).toEqual([[ILSE, 'earlier']]);
  rmSync(path);
  await expect(linesOf(backend, { key: ILSE })).rejects.toThrow(`${path} could not be read`);
});

it('keeps what 2026.7 archived in the Archive and in search after the upgrade, under its owners', async () => {
  const { backend, database, files } = await openEmpty();
  const archive = (id, text, days) =>
    files.writeTranscript(
      archiveName(`${id}.jsonl`, 'reset', RESET_AT - days * DAY_MS),
      transcriptText(id, 1000, [text]),
    );
  const imported = (name, text) =>
    files.write(`agents/main/session-sqlite-import-archive/${name}.imported-1781000000000`, text);

  await database.session(
    ILSE,
    { ...chatRow('31', 'Ilse', 'ilse', RESET_AT), usageFamilySessionIds: ['a'] },
    turn(RESET_AT, 'Today'),
  );
  archive('a', 'old plum, by its row', 1);
  archive('b', 'old plum, by its trajectory', 2);
  imported('archive-tier.b.trajectory.jsonl', `{"sessionKey":"${RAVI}"}\n`);
  archive('c', 'old plum, by the old store', 3);
  imported('legacy-store.sessions.json', JSON.stringify({ [WEN]: { sessionId: 'd', usageFamilySessionIds: ['c'] } }));
  const orphan = files.writeTranscript('e.jsonl', transcriptText('e', 1000, ['old plum, passed over']));
  renameSync(orphan, imported('archive-tier.e.jsonl', ''));
  imported('archive-tier.ilse.jsonl', transcriptText('ilse', 1000, ['old plum, imported since']));

  const { conversations } = await backend.call('archive.list', {});
  expect(conversations.map(({ owner, opening }) => [owner?.key, opening])).toEqual([
    [ILSE, 'old plum, by its row'],
    [RAVI, 'old plum, by its trajectory'],
    [WEN, 'old plum, by the old store'],
    [undefined, 'old plum, passed over'],
  ]);
  for (const { conversationId, opening } of conversations)
    expect(await linesOf(backend, { conversationId })).toEqual([opening]);
  expect((await found(backend, 'old plu')).map(([key]) => key).sort()).toEqual([ILSE, RAVI, WEN, null]);
});

it.each([undefined, '2026.8'] as const)('finds a phrase in events of any size, at any place (%s)', async (release) => {
  const { backend, database } = await openEmpty(undefined, release);
  const lengths = new Map([
    [0, 1],
    [510, 3000],
    [511, 1],
    [1030, 40_000],
    [10_001, 1],
  ]);
  const events = Array.from({ length: 10_002 }, (_, n) =>
    said(n + 1, lengths.has(n) ? `${'x'.repeat(lengths.get(n))} heron` : 'hay'),
  );
  await database.session(ILSE, chatRow('31', 'Ilse', 'ilse', 1), events);
  const { hits } = await backend.call('search.run', { text: 'heron' });
  expect(hits.map(({ atMs }) => atMs - 1).reverse()).toEqual([...lengths.keys()]);
});

it("lists a reset once, although a trimmed fork and another agent's fork hold it too", async () => {
  const { backend, database, files } = await openEmpty();
  const events = [said(1000, 'first apple'), said(1500, 'second apple'), reset(2000, 'new'), said(3000, 'third apple')];
  await database.session(ILSE, chatRow('31', 'Ilse', 'ilse', 2000), events);
  await database.session(RAVI, chatRow('32', 'Ravi', 'trimmed', 4000), events.slice(1), 4000);
  await (await databaseIn(files, 'work')).session('agent:work:fork', { sessionId: 'fork' }, events, 5000);
  expect(await listed(backend)).toEqual([[ILSE, 'Reset by hand', 'first apple']]);
  expect(await listed(backend, { agentId: 'work' })).toEqual([]);
  expect(await found(backend, 'apple')).toHaveLength(3);
  expect(await found(backend, 'first apple', { agentId: 'work' })).toEqual([['agent:work:fork', 'earlier']]);
});

it("takes a cron job's runs for one session, and the earlier ones for its archive", async () => {
  const { backend, database } = await openEmpty(undefined, '2026.8');
  const job = 'agent:main:cron:brief';
  for (const run of [1, 2])
    await database.session(`${job}:run:${run}`, { sessionId: `run-${run}` }, turn(run * 5000, `Brief ${run}`));
  await database.write(job, { sessionId: 'run-2' });
  expect((await backend.call('sessions.list', {})).map(({ key }) => key)).toEqual([job]);
  expect(await listed(backend)).toEqual([[job, 'Likely ran again', 'Brief 1']]);
  expect(await found(backend, 'Brief 2')).toEqual([[job, 'current']]);
});
