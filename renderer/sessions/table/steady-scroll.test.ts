import { expect, it } from 'vitest';
import { rowsShifted } from './steady-scroll';

// In each case c, d and e of "abcdefg" were in view.
it.each([
  ['rows are added above', 'xyabcdefg', 2],
  ['a row above is removed', 'bcdefg', -1],
  ['rows are added below', 'abcdefgxy', 0],
  ['the first row in view jumps to the top', 'cabdefg', 0],
  ['a row from below jumps to the top', 'gabcdef', 1],
  ['every row in view is gone', 'abfg', 0],
])('keeps the view when %s', (_, after, shift) => {
  expect(rowsShifted([...'cde'], 2, [...after])).toBe(shift);
});
