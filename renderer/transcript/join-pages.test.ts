import { describe, expect, it } from 'vitest';
import { withLatest, withNeighbour } from './join-pages';

const page = (ids, more = {}) => ({
  sessionId: 'one',
  items: [...ids].map((id) => ({ id, kind: 'message' })),
  earlier: null,
  later: null,
  ...more,
});
const idsOf = ({ items }) => items.map(({ id }) => id).join('');

describe('joining pages', () => {
  it('adds what is new at the end, and keeps the earlier pages and their cursor', () => {
    const held = page('abcd', { earlier: 'top' });
    const joined = withLatest(held, page('cdef', { earlier: 'middle' }), true);
    expect([idsOf(joined), joined.earlier]).toEqual(['abcdef', 'top']);
    expect(joined.items[2]).toBe(held.items[2]);
  });

  it('changes nothing if nothing is new, or while the reader is far from the end', () => {
    for (const held of [page('abcd'), page('ab', { later: 'on' })])
      expect(withLatest(held, page('cd'), false)).toBe(held);
  });

  it('starts over after a reset that keeps the session id, although the pages overlap', () => {
    const [before, after] = [page('abcd', { stretch: '1' }), page('cde', { stretch: '2' })];
    expect(withLatest(before, after, true)).toBe(after);
    expect(withNeighbour(before, after, 'later')).toBe(before);
  });

  it('stays in a conversation that was opened before its reset', () => {
    const ended = page('cd', { ended: true });
    for (const held of [ended, withNeighbour(page('ab'), ended, 'later')])
      expect(withLatest(held, page('xy'), true)).toBe(held);
  });

  it('starts over after a reset or a gap, and never joins across either', () => {
    for (const latest of [page('cd', { sessionId: 'two' }), page('xy')])
      expect(withLatest(page('abcd'), latest, true)).toBe(latest);
    expect(idsOf(withNeighbour(page('cd'), page('ab', { sessionId: 'two' }), 'earlier'))).toBe('cd');
  });

  it('drops the repeats of a cursor that has drifted', () => {
    const joined = withNeighbour(page('cd', { earlier: '2' }), page('abc'), 'earlier');
    expect([idsOf(joined), joined.earlier]).toEqual(['abcd', null]);
  });
});
