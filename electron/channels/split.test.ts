import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitText } from './split';

it('keeps every character whole and in order, within the limit', () => {
  const piece = fc.constantFrom('a', 'word ', '\n', '\n\n', '字', '。', '👩‍👩‍👧', '😀', 'e\u0301');
  const property = fc.property(fc.array(piece, { maxLength: 300, size: 'max' }), (pieces) => {
    const parts = splitText(pieces.join(''), 60);
    expect(parts.join('').replace(/\s/g, '')).toBe(pieces.join('').replace(/\s/g, ''));
    for (const part of parts) {
      expect(part.length).toBeLessThanOrEqual(60);
      expect(part).not.toMatch(/^(\u200d|\u0301|[\udc00-\udfff])|\u200d$/);
    }
  });
  fc.assert(property, { seed: 7 });
});

it('closes a code block that it cuts, and reopens it', () => {
  const parts = splitText(`\`\`\`js\n${'let a = 1;\n'.repeat(12)}\`\`\``, 60);
  expect(parts.length).toBeGreaterThan(2);
  for (const part of parts) expect(part).toMatch(/^```js\n(let a = 1;\n){1,4}```$/);
});
