import fc from 'fast-check';
import { expect, it } from 'vitest';
import { foldedFinder } from './find-folded';

const text = (units: string[], minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...units), minLength, maxLength, size: 'max' });
const FILLERS = [' ', '*', '\\'];

it('finds the lines that a plain search finds, in any case and across fillers', () => {
  const line = text(['a', 'A', 'n', 'x', '\\n', ...FILLERS], 0, 40);
  const property = fc.property(text(['a', 'n'], 1, 9), fc.array(line, { size: 'medium' }), (needle, lines) => {
    const places = [...needle].map((letter) => [...Buffer.from(letter + letter.toUpperCase())]);
    const bytes = Buffer.from(lines.join('\n'));
    const found = foldedFinder({ places, fillers: [...Buffer.from(FILLERS.join(''))] })(bytes);
    const plain = new RegExp([...needle].join(String.raw`(?:[ *\\]|\\n)*`), 'i');
    expect(found.map((at) => bytes.toString('latin1', 0, at).split('\n').length - 1)).toEqual(
      lines.flatMap((each, index) => (plain.test(each) ? [index] : [])),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
