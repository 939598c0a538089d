import { readFileSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { DAY_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { AgedHome } from '../maintenance/testing/aged-home';
import { directRow, transcriptFrom } from '../testing/direct-chats';
import { NOON, openHome } from '../testing/open-home';
import { findingsOf } from '../testing/served-chats';

const WAITING = 'fs.sessions_store.conversations_waiting';
const keyOf = (n) => `agent:main:telegram:direct:${100 + n}`;
const main = { agentId: 'main' };

async function livedIn(people = 24) {
  const { files, backend } = await openHome({
    config: { session: { dmScope: 'per-channel-peer' }, channels: { telegram: {} } },
  });
  const aged = new AgedHome(files, NOON);
  const rows = {};
  for (let n = 0; n < people; n++) {
    rows[keyOf(n)] = directRow(`telegram:${100 + n}`, NOON - DAY_MS, { systemPromptReport: { chars: n } });
    aged.file(`telegram-${100 + n}.jsonl`, 1, transcriptFrom([`telegram:${100 + n}`], NOON - DAY_MS));
  }
  aged.chat('a-stray.jsonl', 3);
  files.writeRows(rows);
  const recover = async () =>
    backend.call('archive.recover', { ...main, ...(await backend.call('archive.previewRecovery', main)) });
  const damage = (change) => files.writeTranscript('sessions.json', change(readFileSync(files.storePath(), 'utf8')));
  return { files, backend, rows, recover, damage };
}

it.each([
  ['a comma after the last row', (text) => text.replace(/\n}$/, ',\n}')],
  ['a comma inside a row', (text) => text.replace('"chars": 7', '"chars": 7,')],
  [
    'a comment, with CRLF and a BOM',
    (text) => `\ufeff${text.replace('\n  "agent:main:telegram:direct:105', '\n  // mine$&')}`.replaceAll('\n', '\r\n'),
  ],
  ['a comma, on one line', (text) => JSON.stringify(JSON.parse(text)).replace(/}$/, ',}')],
])('brings back every row whole after %s', async (_, change) => {
  const { files, backend, rows, recover, damage } = await livedIn();
  const damaged = readFileSync(damage(change), 'utf8');
  const before = files.snapshot();
  expect(await backend.call('archive.previewRecovery', main)).toMatchObject({ sessions: 24, waiting: 0 });
  expect(files.snapshot()).toEqual(before);

  const { file } = await recover();
  expect(files.rows()).toEqual(JSON.parse(JSON.stringify(rows)));
  expect(readFileSync(`${files.sessionsDir()}/${file}`, 'utf8')).toBe(damaged);
  expect(await findingsOf(backend)).toEqual([]);
});

it('keeps the finding while conversations wait, and finds their owner by name or id', async () => {
  const { files, backend, recover, damage } = await livedIn(3);
  rmSync(`${files.sessionsDir()}/a-stray.jsonl`);
  damage((text) => text.slice(0, text.indexOf('"updatedAt"', text.indexOf(keyOf(1)))));
  expect(await recover()).toMatchObject({ sessions: 2, waiting: 1 });
  expect(files.rows()[keyOf(1)]).toMatchObject({ sessionId: 'telegram-101', updatedAt: NOON - DAY_MS });
  expect(await findingsOf(backend)).toEqual([WAITING]);

  const targets = (text) => backend.call('archive.targets', { ...main, file: 'telegram-102.jsonl', text });
  expect((await targets(''))[0]).toMatchObject({ key: keyOf(2), wroteHere: true });
  expect(await targets('98765')).toMatchObject([{ key: 'agent:main:telegram:direct:98765' }]);
  await backend.call('sessions.rename', { key: keyOf(0), label: 'Noor' });
  expect((await targets('noo')).map(({ name }) => say(name))).toEqual(['Noor']);
  await backend.call('archive.restore', { key: keyOf(2), sessionId: 'telegram-102' });
  expect(await findingsOf(backend)).toEqual([]);
});

it('recovers a store that was set aside, without touching a chat that has begun anew', async () => {
  const { files, backend, recover, damage } = await livedIn(3);
  damage((text) => text.replace(/\n}$/, ',\n}'));
  await backend.call('archive.setStoreAside', main);
  const { sessionId } = await backend.call('chat.send', { key: keyOf(0), text: 'meanwhile' });
  expect((await backend.call('health.audit', {})).findings).toMatchObject([
    { checkId: WAITING, fix: { kind: 'recover' } },
  ]);
  expect(await recover()).toMatchObject({ sessions: 2, waiting: 1 });
  expect(Object.values(files.rows()).map((row) => row.sessionId)).toEqual([sessionId, 'telegram-101', 'telegram-102']);
});

it('finds a row that is null, and keeps its conversation from cleanup', async () => {
  const { files, backend, rows, recover } = await livedIn(2);
  new AgedHome(files, NOON).chat('telegram-101.jsonl', 90);
  files.writeRows({ ...rows, [keyOf(1)]: null });
  expect(await findingsOf(backend)).toEqual(['fs.sessions_store.bad_rows']);
  expect((await backend.call('cleanup.preview', {})).plans[0].items).toEqual([]);
  await recover();
  expect(Object.keys(files.rows())).toEqual([keyOf(0)]);
  expect(await findingsOf(backend)).toEqual([WAITING]);
  expect((await backend.call('cleanup.preview', {})).plans[0].items).toEqual([]);
});

it('gives back the rows of a store that was deleted while it was open', async () => {
  const { files, backend, rows, recover } = await livedIn(3);
  await backend.call('sessions.list', {});
  rmSync(files.storePath());
  expect(await findingsOf(backend)).toEqual(['fs.sessions_store.missing']);
  await recover();
  expect(files.rows()).toEqual(JSON.parse(JSON.stringify(rows)));
  expect(await findingsOf(backend)).toEqual([]);
});

it('gives back the rows of a store that was emptied while it was open', async () => {
  const { files, backend, rows, recover, damage } = await livedIn(3);
  await backend.call('sessions.list', {});
  damage(() => '');
  expect(await recover()).toMatchObject({ sessions: 3, waiting: 0 });
  expect(files.rows()).toEqual(JSON.parse(JSON.stringify(rows)));
});

it('keeps the edits of someone who broke an open store by hand', async () => {
  const { files, backend, rows, recover, damage } = await livedIn(3);
  await backend.call('sessions.list', {});
  const edited = { [keyOf(0)]: { ...rows[keyOf(0)], label: 'Noor' }, [keyOf(2)]: rows[keyOf(2)] };
  damage(() => JSON.stringify(edited, null, 2).replace(/\n}$/, ',\n}'));
  await recover();
  expect(files.rows()).toEqual(JSON.parse(JSON.stringify(edited)));
});

it('lets an agent go on whose store is lost for good, and protects what was said', async () => {
  const { files, backend, recover } = await livedIn(3);
  rmSync(files.storePath());
  expect(await recover()).toMatchObject({ sessions: 0, waiting: 4 });
  expect(await findingsOf(backend)).toEqual([WAITING]);
  await backend.call('chat.send', { key: 'main', text: 'hello' });
});

it('refuses a sound store, and one that changed after its preview', async () => {
  const { backend, damage } = await livedIn(2);
  await expect(backend.call('archive.previewRecovery', main)).rejects.toThrow('not damaged');
  damage((text) => `${text},`);
  const { fingerprint } = await backend.call('archive.previewRecovery', main);
  damage((text) => `${text},`);
  await expect(backend.call('archive.recover', { ...main, fingerprint })).rejects.toMatchObject({ code: 'plan-stale' });
});
