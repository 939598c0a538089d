import { expect, it } from 'vitest';
import { messageText } from './entry';
import { modelHistory } from './history';

const said = (id, parentId) => ({ type: 'message', id, parentId, message: { role: 'user', content: id } });
const textsOf = (entries, maxChars = 1000) =>
  modelHistory(entries.toReversed(), maxChars).map(({ message }) => messageText(message));

it('follows the tree, and not the order of the file', () => {
  expect(textsOf([said('a', null), said('abandoned', 'a'), said('b', 'a')])).toEqual(['a', 'b']);
  expect(
    textsOf([said('a', null), said('side', 'a'), { type: 'leaf', id: 'l', parentId: 'side', targetId: 'a' }]),
  ).toEqual(['a']);
});

it('begins at the latest summary, with what it kept', () => {
  const compaction = (id, parentId, firstKeptEntryId) => ({
    type: 'compaction',
    id,
    parentId,
    firstKeptEntryId,
    summary: id,
  });
  const entries = [
    said('a', null),
    said('b', 'a'),
    compaction('s1', 'b', 'a'),
    said('c', 's1'),
    compaction('s2', 'c', 'b'),
    said('d', 's2'),
  ];
  expect(textsOf(entries)).toEqual([expect.stringMatching(/\ns2$/), 'b', 'c', 'd']);
  expect(textsOf([said('a', null), compaction('s', 'a', 's')])).toEqual([expect.stringMatching(/\ns$/)]);
});

it('loses only the damaged line', () => {
  expect(textsOf([said('a', null), undefined, said('c', 'b')])).toEqual(['a', 'c']);
});

it('keeps the newest when there is more than could ever fit', () => {
  expect(textsOf([said('aaa', null), said('bbb', 'aaa'), said('ccc', 'bbb')], 7)).toEqual(['bbb', 'ccc']);
});

it('remembers what came before a message that could never fit, and keeps its opening', () => {
  const paste = { ...said('paste', 'a'), message: { role: 'user', content: 'x'.repeat(5000) } };
  expect(textsOf([said('a', null), paste]).at(-1)).toHaveLength(5000);
  expect(textsOf([said('a', null), paste, said('b', 'paste')])).toEqual([
    'a',
    expect.stringMatching(/^x{62}\n\[The rest was too long/),
    'b',
  ]);
});
