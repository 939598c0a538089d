import { appendFileSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { archiveName } from '../../shared/sessions/file-names';
import { DAY_MS, HOUR_MS } from '../../shared/time/units';
import { namedZone } from '../../shared/time/zone';
import { say } from '../../shared/words';
import { userDataDir } from '../home/location';
import { header } from '../sources/sqlite/testing/events';
import { backendOn, NOON, openHome, TestClock, tempHome } from '../testing/open-home';
import { serveHome } from '../testing/served-home';
import { usageCsv } from './csv';
import { asked, called, linesOf, tokensBy } from './testing/spending';

const [ANA, BEN] = ['agent:main:direct:ana', 'agent:main:direct:ben'];
const EARLY = NOON - 5 * HOUR_MS;

const file = (name, entries, atMs = EARLY) => ({
  [`agents/main/sessions/${name}`]: linesOf([header(name.split('.')[0], atMs), ...entries]),
});
const row = (sessionId, fields = {}) => ({ sessionId, updatedAt: NOON, ...fields });
const withAna = (entries, layout = {}) =>
  openHome({ rows: { [ANA]: row('a') }, files: file('a.jsonl', entries), ...layout });

it('counts a call once, for the chat where it was first made, over every kind of transcript', async () => {
  const shared = [asked(EARLY, 'Hello'), called(EARLY + 1, { input: 1 })];
  const { backend, files } = await openHome({
    rows: { [BEN]: row('b'), [ANA]: row('z', { usageFamilySessionIds: ['r', 'd', 'z'] }) },
    files: {
      ...file('b.jsonl', [...shared, called(NOON, { input: 10 })], EARLY + HOUR_MS),
      ...file('z.jsonl', shared),
      ...file('z.jsonl.bak', [...shared, called(EARLY + 2, { input: 100 })]),
      ...file(archiveName('r.jsonl', 'reset', EARLY), [called(EARLY, { input: 1000 })]),
      ...file(archiveName('d.jsonl', 'deleted', EARLY), [called(EARLY, { input: 10_000 })]),
      ...file('stray.jsonl', [called(EARLY, { input: 100_000 })]),
      ...file('z.trajectory.jsonl', [called(EARLY, { input: 7 })]),
    },
  });
  const before = files.snapshot();
  expect(await tokensBy(backend, { by: 'session' })).toEqual({ [ANA]: 11_101, [BEN]: 10, unknown: 100_000 });
  expect(files.snapshot()).toEqual(before);
});

it('tells calls apart by id and time together', async () => {
  const { backend } = await withAna([
    called(EARLY, { id: 'x' }),
    called(EARLY + 1, { id: 'x' }),
    called(EARLY, { id: 'y' }),
    called(EARLY, { id: 'x' }),
  ]);
  expect((await backend.call('usage.report', {})).totals.calls).toBe(3);
});

it('takes the recorded cost, else the configured price, and never calls the rest free', async () => {
  const models = [
    { id: 'small', cost: { input: 20 } },
    { id: 'local', cost: { input: 0, output: 0 } },
    { id: 'bare', cost: {} },
  ];
  const costs = [
    { cost: 0.5 },
    { cost: 0, input: 1e5 },
    ...['local', 'bare', 'other'].map((model) => ({ cost: 0, model })),
  ];
  const config = { models: { providers: { mock: { models } } } };
  const { backend } = await withAna(
    costs.map((call) => called(EARLY, call)),
    { config },
  );
  const report = await backend.call('usage.report', { by: 'model' });
  expect(report.totals).toMatchObject({ calls: 5, cost: 2.5, unpricedCalls: 2 });
  expect(say(report.notes[0])).toContain('leaves out 2 calls');
  const costOf = (line) => [line.split(',')[0], line.split(',')[8]];
  expect(Object.fromEntries(usageCsv(report).trim().split('\n').map(costOf))).toEqual({
    ...{ id: 'cost', 'mock/small': '2.5', 'mock/local': '0', 'mock/bare': '', 'mock/other': '' },
  });
});

it('counts neither a failure nor a delivered copy as a call, and says what was stored with no figures', async () => {
  const nothing = { input: 0, cost: 0 };
  const mirror = {
    ...called(EARLY, nothing),
    message: { role: 'assistant', provider: 'openclaw', model: 'delivery-mirror' },
  };
  const { backend } = await withAna([
    called(EARLY, { ...nothing, stopReason: 'error' }),
    mirror,
    called(EARLY, { ...nothing, stopReason: 'aborted' }),
  ]);
  const { totals, notes } = await backend.call('usage.report', {});
  expect([totals.calls, say(notes[0])]).toEqual([0, 'Left out: 1 reply stopped or stored with no figures.']);
});

it('says that a damaged line may hide a call, as the transcript grows, until the line is whole', async () => {
  const { backend, files } = await withAna([asked(EARLY, 'One'), called(EARLY)]);
  const append = async (text) => {
    appendFileSync(join(files.sessionsDir(), 'a.jsonl'), text);
    const { totals, notes } = await backend.call('usage.report', {});
    return [totals.calls, ...notes.slice(0, -1).map((note) => say(note))];
  };
  const line = linesOf([called(EARLY + 1)]);
  const note = 'Left out: any call on the damaged lines of 1 transcript, of whatever date.';
  expect(await append(line.slice(0, 90))).toEqual([1, note]);
  expect(await append(line.slice(90))).toEqual([2]);
  expect(await append(`${line.slice(0, 90)}\n${linesOf([asked(NOON, 'Two')])}`)).toEqual([2, note]);
  expect(await append(linesOf([called(NOON)]))).toEqual([3, note]);
});

it('gives each call the source of the message that it answers', async () => {
  const turn = (input, text, fields) => [
    asked(EARLY, text, fields),
    called(EARLY, { input }),
    called(EARLY, { input }),
  ];
  const { backend } = await openHome({
    rows: { [ANA]: row('a'), 'agent:main:hook:bank': row('h') },
    files: {
      ...file('a.jsonl', [
        ...turn(1, 'Hello'),
        ...turn(2, '[OpenClaw heartbeat poll]'),
        ...turn(3, '[cron:j Digest] Sum up'),
        ...turn(4, 'Done', { provenance: { kind: 'inter_session', sourceRole: 'subagent' } }),
        ...turn(5, 'Pre-compaction memory flush.'),
        ...turn(10, '[OpenClaw heartbeat poll]', { __openclaw: { senderId: '7' } }),
      ]),
      ...file('h.jsonl', turn(6, 'Paid')),
    },
  });
  expect(await tokensBy(backend, { by: 'source' })).toEqual({
    person: 22,
    heartbeat: 4,
    cron: 6,
    subagent: 8,
    other: 10,
    hook: 12,
  });
});

it('goes by local days, both ends included, and by default the last 30', async () => {
  const at = (text) => called(Date.parse(text));
  const times = ['2026-05-11T18:14:59Z', '2026-05-11T18:15:00Z', '2026-06-09T18:14:59Z', '2026-06-09T18:15:00Z'];
  const layout = { rows: { [ANA]: row('a') }, files: file('a.jsonl', times.map(at)) };
  const { backend } = await openHome(layout, new TestClock(NOON, namedZone('Asia/Kathmandu')));
  expect(Object.keys(await tokensBy(backend, {}))).toEqual(['2026-05-12', '2026-06-09', '2026-06-10']);
  expect(Object.keys(await tokensBy(backend, { since: ' 2026-05-11', until: '2026-06-09' }))).toEqual([
    '2026-05-11',
    '2026-05-12',
    '2026-06-09',
  ]);
  await expect(backend.call('usage.report', { since: '2026-06-09', until: '2026-06-01' })).rejects.toThrow(
    'comes after the last',
  );
  await expect(backend.call('usage.report', { since: '2026-02-30' })).rejects.toThrow('expected a date');
});

it.each([
  ['a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['spaces in its JSON', (text) => text.replaceAll('":', '": ')],
  [
    'a torn last line',
    (text) =>
      text +
      text
        .split('\n')[2]
        .slice(0, -9)
        .replace(/"id":"\w+"/, '"id":"torn"'),
  ],
])('counts the same in a transcript with %s', async (_, change) => {
  const { backend, files } = await withAna([]);
  files.writeTranscript(
    'a.jsonl',
    change(linesOf([header('a', EARLY), asked(EARLY, '你好'), called(EARLY, { model: '模型' }), called(NOON)])),
  );
  expect(await tokensBy(backend, { by: 'model' })).toEqual({ 'mock/模型': 100, 'mock/small': 100 });
});

it('follows a transcript as it grows in the middle of a turn, is rewritten, and is erased', async () => {
  const { backend, files } = await withAna([
    asked(EARLY, 'One'),
    called(EARLY),
    asked(NOON, '[OpenClaw heartbeat poll]'),
    called(NOON),
  ]);
  const path = join(files.sessionsDir(), 'a.jsonl');
  const bySource = () => tokensBy(backend, { by: 'source' });
  expect(await bySource()).toEqual({ person: 100, heartbeat: 100 });
  appendFileSync(
    path,
    linesOf([called(NOON + 1, { model: 'large' }), asked(NOON + 2, 'Two'), called(NOON + 3, { input: 5 })]),
  );
  expect(await bySource()).toEqual({ person: 105, heartbeat: 200 });
  writeFileSync(
    path,
    linesOf([
      header('a', EARLY),
      ...[1, 2, 3, 4, 5, 6].flatMap((n) => [asked(EARLY + n, 'Anew'), called(EARLY + n, { input: 1 })]),
    ]),
  );
  expect(await bySource()).toEqual({ person: 6 });
  rmSync(path);
  expect(await bySource()).toEqual({});
});

it('keeps a cache outside the home that holds no text, is used, and can be deleted or damaged', async () => {
  const turns = Array.from({ length: 2000 }, (_, n) => [asked(EARLY + n, 'The code is walrus'), called(EARLY + n)]);
  const files = tempHome({ rows: { [ANA]: row('a') }, files: file('a.jsonl', turns.flat()) });
  const path = join(files.sessionsDir(), 'a.jsonl');
  utimesSync(path, 1, 1);
  const user = tempHome();
  const env = { HOME: user.dir, APPDATA: user.dir };
  const count = async () =>
    (await (await backendOn(files, { clock: new TestClock(), env })).call('usage.report', {})).totals.totalTokens;
  const before = files.snapshot();
  expect([await count(), files.snapshot()]).toEqual([200_000, before]);
  const dir = join(userDataDir(env), 'usage-cache');
  const cache = join(dir, readdirSync(dir)[0]);
  expect(readFileSync(cache, 'latin1')).not.toMatch(/walrus|Noted/);

  // A change that neither the size nor the time shows is the only way to see that the file was not read.
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll('"input":100,', '"input":300,'));
  utimesSync(path, 1, 1);
  expect(await count()).toBe(200_000);
  const bytes = readFileSync(cache);
  bytes[39] ^= 1;
  writeFileSync(cache, bytes);
  expect(await count()).toBe(600_000);
  rmSync(dir, { recursive: true });
  writeFileSync(dir, 'not a folder');
  expect(await count()).toBe(600_000);
});

it('names a store that cannot be read, and still counts its transcripts', async () => {
  const { backend, files } = await withAna([called(EARLY)]);
  writeFileSync(files.storePath(), '{"cut');
  const { totals, problems } = await backend.call('usage.report', {});
  expect([totals.calls, say(problems[0])]).toEqual([1, expect.stringContaining('sessions.json')]);
});

it('lists the dearest turns, each opening at its message, in a current or an earlier conversation', async () => {
  const { backend } = await openHome({
    rows: { [ANA]: row('a', { usageFamilySessionIds: ['r', 'a'] }) },
    files: {
      ...file('a.jsonl', [
        asked(EARLY, 'Cheap'),
        called(EARLY),
        asked(NOON, 'A  loop\nof calls'),
        called(NOON),
        called(NOON),
        called(NOON),
      ]),
      ...file(archiveName('r.jsonl', 'reset', EARLY), [
        asked(NOON - DAY_MS, 'Yesterday'),
        called(NOON - DAY_MS, { cost: 2, model: 'large' }),
      ]),
    },
  });
  const turns = await backend.call('usage.turns', {});
  expect(turns.map(({ opening, calls, cost }) => [opening, calls, cost])).toEqual([
    ['A loop of calls', 3, 3],
    ['Yesterday', 1, 2],
    ['Cheap', 1, 1],
  ]);
  const { conversation, itemId } = turns[1];
  expect(
    (await backend.call('transcript.page', { conversation, around: itemId, limit: 1 })).items[0].parts[0].text,
  ).toBe('Yesterday');
  expect(await backend.call('usage.turns', { only: [{ by: 'model', id: 'mock/large' }] })).toEqual([turns[1]]);
  expect(await backend.call('usage.turns', { since: '2026-06-10', limit: 1 })).toEqual([turns[0]]);
});

it('leaves calls with the chat that made them when their conversation is restored into another', async () => {
  const { backend, model, send, clock } = await serveHome({ config: { session: { dmScope: 'per-peer' } } });
  model.always(() => ({ usage: { input: 100, output: 0 } }));
  const { sessionKey: ana, sessionId } = await send('Mine', { peerId: 'ana' });
  const { sessionKey: ben } = await send('Hello', { peerId: 'ben' });
  await backend.call('sessions.reset', { key: ana });
  await backend.call('archive.restore', { key: ben, sessionId, force: true });
  clock.time += 1000;
  await send('Go on', { peerId: 'ben' });
  expect(await tokensBy(backend, { by: 'session' })).toEqual({ [ana]: 100, [ben]: 200 });
});

it.each(['=SUM(A1)', '+1', '-1', '@cmd', '＝1', 'a;=1'])('exports the name %j as text', async (label) => {
  const { backend } = await withAna([called(EARLY)], { rows: { [ANA]: row('a', { label }) } });
  const [, line] = usageCsv(await backend.call('usage.report', { by: 'session' })).split('\n');
  expect(line.split(',')[1]).toBe(label.includes(';') ? `"${label}"` : `'${label}`);
});
