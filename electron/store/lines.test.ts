import fc from 'fast-check';
import { expect, it } from 'vitest';
import { tempHome } from '../testing/open-home';
import { linesBackward, linesForward } from './lines';

it('gives the same lines in both directions, wherever the chunks fall', () => {
  const files = tempHome();
  const length = fc.oneof(fc.nat(5), fc.integer({ min: 65_530, max: 65_540 }), fc.nat(150_000));
  const property = fc.property(fc.array(length, { maxLength: 5 }), (lengths) => {
    const lines = lengths.map((size, index) => 'abcde'[index].repeat(size));
    const path = files.write('lines', lines.join('\n'));
    const forward = [...linesForward(path, { maxLineBytes: 100_000 })];
    expect(forward.map(({ text, cut }) => [text, cut])).toEqual(
      lines.filter(Boolean).map((line) => [line.slice(0, 100_000), line.length > 100_000]),
    );
    expect([...linesBackward(path, { maxLineBytes: 100_000 })].reverse()).toEqual(forward);
  });
  fc.assert(property, { seed: 2, numRuns: 100 });
});
