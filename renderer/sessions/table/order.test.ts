import fc from 'fast-check';
import { expect, it } from 'vitest';
import { keepOrdered } from './order';

const ordering = (descending) => keepOrdered({ sortValue: (session) => session.value, descending, locale: 'en' });
const mapOf = (sessions) => new Map(sessions.map((session) => [session.handle, session]));
const handles = (sessions) => sessions.map(({ handle }) => handle).join('');

it('puts pinned chats first, automated sessions last, and rows with no value at the end of each', () => {
  const sessions = mapOf([
    { handle: 'a', value: 'Aaron', automated: true },
    { handle: 'b', value: null },
    { handle: 'c', value: 'room 10' },
    { handle: 'd', value: 'Room 9' },
    { handle: 'e', value: 'Zed', pinned: true },
    { handle: 'f', value: 'Émile' },
  ]);
  expect(handles(ordering(false)(sessions))).toBe('efdcba');
  expect(handles(ordering(true)(sessions))).toBe('ecdfba');
});

it('leaves a changed row among its equals where it was', () => {
  const order = ordering(false);
  const [a, b, c] = [...'abc'].map((handle) => ({ handle, value: 1 }));
  order(mapOf([a, b, c]));
  expect(handles(order(mapOf([b, c, { ...a, busy: true }])))).toBe('abc');
});

it('agrees with a plain sort after any series of changes', () => {
  const change = fc.record({ handle: fc.constantFrom(...'abcdefgh'), value: fc.option(fc.nat(5)) });
  const property = fc.property(fc.array(fc.array(change)), (batches) => {
    const order = ordering(true);
    const sessions = new Map();
    for (const batch of batches) {
      for (const session of batch) {
        if (session.value === null) sessions.delete(session.handle);
        else sessions.set(session.handle, session);
      }
      const ordered = order(new Map(sessions));
      expect(new Set(ordered)).toEqual(new Set(sessions.values()));
      expect(ordered.map(({ value }) => value)).toEqual(
        [...sessions.values()]
          .map(({ value }) => value)
          .sort()
          .reverse(),
      );
    }
  });
  fc.assert(property, { seed: 1 });
});
