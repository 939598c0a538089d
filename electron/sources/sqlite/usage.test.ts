import { expect, it } from 'vitest';
import { forkKey } from '../../../shared/archive/forks';
import { archiveName } from '../../../shared/sessions/file-names';
import { HOUR_MS } from '../../../shared/time/units';
import { NOON } from '../../testing/open-home';
import { asked, called, linesOf, tokensBy } from '../../usage/testing/spending';
import { compaction, header, reset } from './testing/events';
import { databaseIn, openEmpty } from './testing/open';

const [ANA, BEN] = ['agent:main:telegram:direct:1', 'agent:main:telegram:direct:2'];
const at = (hour) => NOON - (10 - hour) * HOUR_MS;
const turn = (hour, text, input) => [asked(at(hour), text), called(at(hour) + 1, { input, cost: input })];
const row = (sessionId, fields = {}) => ({ sessionId, updatedAt: NOON, ...fields });

it.each([undefined, '2026.8'])(
  'counts each call once across forks, deletions, branches and old files (%s)',
  async (release) => {
    const old = linesOf([header('old', at(0)), ...turn(0, 'Before the upgrade', 1)]);
    const files = { [`agents/main/sessions/${archiveName('old.jsonl', 'reset', at(1))}`]: old };
    const { database, backend, files: home } = await openEmpty({ files }, release);
    const first = [...turn(1, 'Long '.repeat(900), 10), reset(at(2), 'new'), ...turn(3, 'After', 100)];
    await database.session(ANA, row('one'), first, at(1));
    await database.deleted('agent:main:dashboard:spare', [header('spare', at(4)), ...first], at(5));
    await database.session(BEN, row('fork'), [...first, ...turn(6, 'Taken back', 1000)], at(5));
    await database.run(['DELETE FROM session_transcript_active_events WHERE session_id = ? AND event_seq > 5', 'fork']);
    await database.session(ANA, row('two'), [...first.slice(0, 2), ...turn(7, 'Restored', 10_000)], at(6));
    await database.deleted('agent:main:subagent:x', [header('gone', at(8)), ...turn(8, 'Task', 100_000)], at(9));
    await (await databaseIn(home, 'work', release)).session('agent:work:main', row('w'), turn(2, 'Work', 5));

    const expected = { unknown: 1, [ANA]: 10_110, [BEN]: 1000, 'agent:main:subagent:x': 100_000, 'agent:work:main': 5 };
    expect(await tokensBy(backend, { by: 'session' })).toEqual(expected);
    await database.write(ANA, row('two'), [called(at(9), { input: 7 })]);
    expect((await tokensBy(backend, { by: 'session' }))[ANA]).toBe(10_117);

    const turns = await backend.call('usage.turns', { only: [{ by: 'session', id: ANA }] });
    expect(turns.map(({ opening, conversation }) => [opening.slice(0, 8), conversation.key])).toEqual([
      ['Restored', ANA],
      ['After', undefined],
      ['Long Lon', undefined],
    ]);
  },
);

it('reads on past an event that cannot be unpacked, and says that it may hide a call', async () => {
  const { database, backend } = await openEmpty();
  await database.session(ANA, row('s'), turn(1, 'Long '.repeat(900), 10));
  await database.run([`UPDATE transcript_events SET event_zstd = x'00ff' WHERE event_zstd IS NOT NULL`]);
  const { totals, notes } = await backend.call('usage.report', {});
  expect([totals.totalTokens, notes[0]?.code]).toEqual([10, 'usage.note.damaged']);
});

it('gives the calls in a fork that a restore kept to its chat, once the original is gone', async () => {
  const { database, backend } = await openEmpty();
  await database.session(forkKey('main', 'kept', 'x'), row('kept', { parentSessionKey: ANA }), turn(1, 'Hello', 10));
  expect(await tokensBy(backend, { by: 'session' })).toEqual({ [ANA]: 10 });
});

it('lists as largest only what a compaction and a reset left in the context, and rewinds no further than the reset', async () => {
  const { database, backend } = await openEmpty();
  const [kept, after, last] = [
    turn(2, 'Kept '.repeat(50), 1),
    turn(4, 'Summarised '.repeat(90), 1),
    turn(5, 'Last '.repeat(20), 1),
  ];
  await database.session(ANA, row('s'), [
    ...turn(1, 'Gone '.repeat(900), 1),
    ...kept,
    reset(at(3), 'daily', kept[0]),
    ...after,
    ...last,
  ]);
  const largest = async () => (await backend.call('sessions.largest', { key: ANA })).filter(({ tokens }) => tokens > 5);
  const openings = async () =>
    (await largest()).map(({ opening, rewindTo }) => [opening.split(' ')[0], rewindTo !== undefined]);
  expect(await openings()).toEqual([
    ['Summarised', true],
    ['Kept', false],
    ['Last', true],
  ]);
  const [summarised, fromBefore] = await largest();
  expect(await backend.call('sessions.checkRewind', { key: ANA, itemId: summarised.itemId })).toMatchObject({
    messages: 4,
  });
  await expect(backend.call('sessions.checkRewind', { key: ANA, itemId: fromBefore.itemId })).rejects.toThrow(
    'since the last reset',
  );

  await database.write(ANA, row('s'), [compaction(at(6), 'Summary '.repeat(30), last[0])]);
  expect(await openings()).toEqual([
    ['Summary', false],
    ['Last', true],
  ]);
});

it('refuses a keep, which OpenClaw would not honour, and points to the rules', async () => {
  const { database, backend } = await openEmpty();
  await database.session(ANA, row('s'), turn(1, 'Hello', 1));
  await expect(backend.call('sessions.keep', { key: ANA })).rejects.toThrow('Change its reset rules instead');
});
