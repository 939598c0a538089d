import fc from 'fast-check';
import { expect, it } from 'vitest';
import { foldedFinder } from './find-folded';

const text = (minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom('a', 'A', 'b', 'B', ' '), minLength, maxLength, size: 'max' });

it('finds what a plain search in lower case finds', () => {
  fc.assert(
    fc.property(text(2, 5), text(0, 60), (needle, haystack) => {
      expect(foldedFinder(Buffer.from(needle))(Buffer.from(haystack))).toBe(
        haystack.toLowerCase().includes(needle.toLowerCase()),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});
