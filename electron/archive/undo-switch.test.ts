import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../shared/time/units';
import { AgedHome, folderState } from '../maintenance/testing/aged-home';
import { serveChats } from '../testing/served-chats';

const key = 'agent:main:direct:ada';
const session = {
  dmScope: 'per-peer',
  identityLinks: { ada: ['telegram:111', 'sms:+1555'] },
  maintenance: { mode: 'warn' },
};

/** A docked chat with a prompt report, an hour after its last message. */
async function docked() {
  const served = await serveChats({ config: { session } });
  const { backend, files, clock } = served;
  const write = (text) => served.send(text, { peerId: '111' });
  await write('the blue kayak');
  await backend.call('sessions.dock', { key, channel: 'sms' });
  clock.time += HOUR_MS;
  // A file's time survives to the millisecond.
  const state = () =>
    Object.entries(folderState(files)).map(([name, text]) => [name, text.replace(/^[\d.]+/, (ms) => Math.round(ms))]);
  return {
    ...served,
    write,
    state,
    aged: new AgedHome(files, clock.time),
    undo: ({ undoId }) => backend.call('sessions.undo', { undoId }),
  };
}

it('takes back a reset: the row, the files, the dock and the clocks', async () => {
  const { backend, files, write, model, state, undo } = await docked();
  const before = state();
  expect(files.rows()[key].systemPromptReport).toBeDefined();
  expect(await undo(await backend.call('sessions.reset', { key, model: 'mini' }))).toMatchObject({ archive: null });
  expect(state()).toEqual(before);
  expect(await write('and?')).toMatchObject({ reset: null, reply: { channel: 'sms' } });
  expect(model.requests.at(-1)).toMatchObject({ model: 'large', messages: [{ text: 'the blue kayak' }, {}, {}] });
});

it('leaves a shelved session shelved, and an expired one expired', async () => {
  const { backend, files, clock, undo } = await docked();
  files.writeRows({ [key]: { ...files.rows()[key], archivedAt: 5 } });
  clock.time += DAY_MS;
  const before = await backend.call('sessions.list', {});
  await undo(await backend.call('sessions.reset', { key }));
  expect(await backend.call('sessions.list', {})).toEqual(before);
});

it('first archives what was said since', async () => {
  const { backend, write, state, said, undo } = await docked();
  const before = state();
  const reset = await backend.call('sessions.reset', { key });
  await write('said since');
  const { archive } = await undo(reset);
  expect(state().filter(([name]) => name !== archive)).toEqual(before);
  expect(said(reset.sessionId)).toEqual(['said since', 'Re: said since']);
  expect((await backend.call('archive.list', {})).conversations).toMatchObject([{ file: archive, owner: { key } }]);
});

it.each(
  ['bak', 'reset', 'deleted', 'unreferenced'].flatMap((kind) => [
    [kind, false],
    [kind, true],
  ]),
)('puts a restored %s file back as it was (written in since: %s)', async (kind, written) => {
  const { backend, aged, write, state, files, undo } = await docked();
  const file = kind === 'unreferenced' ? 'old.jsonl' : aged.archive('old', kind, 3);
  aged.chat(file, 3);
  const before = state();
  const restored = await backend.call('archive.restore', { key, sessionId: 'old', file });
  if (written) await write('said since');
  const { archive } = await undo(restored);
  expect(state().filter(([name]) => name !== archive)).toEqual(before);
  expect(archive && JSON.stringify(files.entries(archive))).toEqual(
    written ? expect.stringContaining('said since') : null,
  );
});

it("takes back the restore of a conversation's own backup, and of one that made its session", async () => {
  const { backend, aged, files, state, write, undo } = await docked();
  const { sessionId } = files.rows()[key];
  const file = aged.archive(sessionId, 'bak', 0);
  aged.chat(file, 0).chat(aged.archive('other', 'deleted', 1), 1);
  const before = state();
  await undo(await backend.call('archive.restore', { key, sessionId, file }));
  await undo(await backend.call('archive.restore', { key: 'agent:main:direct:222', sessionId: 'other' }));
  expect(state()).toEqual(before);
  expect((await write('hello')).reply.channel).toBe('sms');
});

it('takes back two resets in turn, and changes nothing where it no longer can', async () => {
  const { backend, files, state, undo } = await docked();
  const before = state();
  const first = await backend.call('sessions.reset', { key });
  const second = await backend.call('sessions.reset', { key });
  await expect(undo(first)).rejects.toMatchObject({ code: 'conflict' });
  await undo(second);
  await undo(first);
  expect(state()).toEqual(before);
  await expect(undo(first)).rejects.toThrow('no longer be undone');

  const third = await backend.call('sessions.reset', { key });
  rmSync(join(files.sessionsDir(), third.archive));
  await expect(undo(third)).rejects.toThrow('restored or erased');
  expect(files.rows()[key].sessionId).toBe(third.sessionId);
});
