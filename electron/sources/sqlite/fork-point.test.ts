import { expect, it, onTestFinished } from 'vitest';
import { HOUR_MS } from '../../../shared/time/units';
import { say } from '../../../shared/words';
import { Home } from '../../home/home';
import { TestClock } from '../../testing/open-home';
import { SqliteSource } from './source';
import { header, reset, said, turn } from './testing/events';
import { chatRow, ILSE } from './testing/lived-in';
import { openEmpty, RESET_AT } from './testing/open';

const at = (hour) => RESET_AT + (hour - 10) * HOUR_MS;
const KEPT = 'agent:main:tidewatch-kept-1';
const [kayak, ferry, bread] = [turn(at(1), 'kayak'), turn(at(3), 'ferry'), turn(at(5), 'bread')];
const threeConversations = [...kayak, reset(at(2), 'daily'), ...ferry, reset(at(4), 'new'), ...bread];

async function setUp() {
  const { files, database, backend } = await openEmpty();
  const home = new Home({ stateDir: files.dir, env: {}, clock: new TestClock() });
  const source = new SqliteSource(home);
  onTestFinished(() => source.close());
  const listed = async () => (await backend.call('archive.list', {})).conversations;
  const pointOf = async (opening) => {
    await home.refresh();
    const id = (await listed()).find((each) => each.opening === opening)?.conversationId ?? opening;
    return source.forkPoint(await source.find({ key: ILSE }), id);
  };
  const summary = async () =>
    (await listed()).map(({ opening, ended, cannotRestore }) => [opening, say(ended.summary), cannotRestore?.code]);
  return {
    database,
    pointOf,
    summary,
    chat: (id, events, hour) => database.session(ILSE, chatRow('31', 'Ilse', id, at(6)), events, at(hour)),
  };
}

it('cuts before the first message after each conversation, however many resets ago', async () => {
  const { chat, pointOf } = await setUp();
  await chat('one', threeConversations, 1);
  expect(await pointOf('kayak')).toMatchObject({
    holder: { key: ILSE },
    beforeId: ferry[0].id,
    isClosed: true,
    leftOut: 0,
  });
  for (const id of ['ferry', 'previous', 'one'])
    expect(await pointOf(id)).toMatchObject({ beforeId: bread[0].id, extent: { ids: ferry.map(({ id }) => id) } });
});

it('counts what follows the last reply, and refuses a conversation that has none', async () => {
  const { chat, pointOf } = await setUp();
  await chat(
    'one',
    [...kayak, said(at(1.5), 'And?'), reset(at(2), 'new'), said(at(3), 'Anybody?'), reset(at(4), 'new')],
    1,
  );
  expect(await pointOf('kayak')).toMatchObject({ leftOut: 1 });
  await expect(pointOf('Anybody?')).rejects.toThrow('this one has none');
});

it('lists what a restore replaced, which can be had again only from the fork that keeps it', async () => {
  const { database, chat, pointOf, summary } = await setUp();
  await chat('one', threeConversations, 1);
  await chat('two', kayak, 7);
  const lost = 'restore.no.superseded';
  expect(await summary()).toEqual([
    ['bread', 'Replaced', lost],
    ['ferry', 'Reset by hand', lost],
    ['kayak', 'Daily reset', undefined],
  ]);
  await expect(pointOf('ferry')).rejects.toThrow('is in an earlier one');

  const row = {
    sessionId: 'kept',
    updatedAt: at(6),
    archivedAt: at(6),
    parentSessionKey: ILSE,
    parentSessionId: 'one',
  };
  await database.session(KEPT, row, threeConversations, at(6));
  expect(await summary()).toEqual([
    ['bread', 'Replaced by a restore', undefined],
    ['ferry', 'Reset by hand', undefined],
    ['kayak', 'Daily reset', undefined],
  ]);
  expect(await pointOf('bread')).toMatchObject({
    owner: ILSE,
    holder: { key: KEPT },
    beforeId: undefined,
    isClosed: false,
  });
  expect(await pointOf('ferry')).toMatchObject({ holder: { key: KEPT }, beforeId: bread[0].id });
});

it('lists a conversation once that was restored and reset again with nothing added', async () => {
  const { chat, summary } = await setUp();
  await chat('one', [...kayak, reset(at(2), 'daily')], 1);
  await chat('two', [...kayak, reset(at(4), 'reset')], 3);
  expect(await summary()).toEqual([['kayak', 'Daily reset', undefined]]);
});

it("says why a deleted session's conversation cannot be restored", async () => {
  const { database, chat, pointOf } = await setUp();
  await database.deleted(ILSE, [header('gone', at(1)), ...kayak], at(2));
  await chat('one', ferry, 3);
  await expect(pointOf('kayak')).rejects.toThrow('was deleted');
});
