import fc from 'fast-check';
import { expect, it } from 'vitest';
import { telegramParts } from './telegram-format';

const ranges = ({ text, entities }) =>
  entities.map(({ type, offset, length }) => `${type}:${text.slice(offset, offset + length)}`);

it.each([
  ['a < b & <i>c</i> in snake_case_name', 'a < b & <i>c</i> in snake_case_name', []],
  ['😀 **a *b*** ~~c~~ `d*e*`', '😀 a b c d*e*', ['bold:a b', 'italic:b', 'strikethrough:c', 'code:d*e*']],
  ['**重要：**请注意', '重要：请注意', ['bold:重要：']],
  ['# A **b**\ntext', 'A b\n\ntext', ['bold:A b']],
  ['- a\n  - b\n- c\n\n3. d\n4. e', '• a\n   • b\n• c\n\n3. d\n4. e', []],
  ['> a\n> > b\n\nc', 'a\n\nb\n\nc', ['blockquote:a\n\nb']],
  ['```js\nlet a = "**";\n```\nDone', 'let a = "**";\n\nDone', ['pre:let a = "**";']],
  ['[notes](./a.md) ![cat](https://a.test/c.png)', 'notes (./a.md) cat', ['text_link:cat']],
  [
    '| a | bb |\n|-|-|\n| 猫 | [c](https://a.test) |',
    'a   bb\n--  ------------------\n猫  c (https://a.test)',
    [expect.stringMatching(/^pre:a.*\)$/s)],
  ],
  ['[1]: https://a.test', '[1]: https://a.test', []],
  ['**never closed', '**never closed', []],
  ['#', '#', []],
  ...['2*3*4 = 24', 'Edit __init__.py', 'C:\\Users\\me\\.ssh', '1. a\n1. b\n3. c'].map((text) => [text, text, []]),
  ['snake\\_case', 'snake_case', []],
  ['| a | b |\n|-|-|\n| `x || y` | or |', '| a | b |\n|-|-|\n| `x || y` | or |', [expect.stringMatching(/^pre:/)]],
  ['[](https://a.test) x', 'https://a.test x', []],
])('draws %j', (markdown, text, styled) => {
  expect(telegramParts(markdown).map((part) => [part.text, ranges(part)])).toEqual([[text, styled]]);
});

it('carries a range over a cut, and cuts before the range that Telegram would drop', () => {
  const code = telegramParts(`\`\`\`py\n${'print(1)\n'.repeat(600)}\`\`\``);
  expect(code.map(({ text, entities }) => [entities[0].language, entities[0].length - text.length])).toEqual([
    ['py', 0],
    ['py', 0],
  ]);
  expect(telegramParts('**a** '.repeat(250)).map(({ entities }) => entities.length)).toEqual([100, 100, 50]);
});

it('keeps every word, within the limits, whatever the signs around them', () => {
  const signs = [
    '**',
    '*',
    '_',
    '`',
    '\n```\n',
    '\n',
    '\n\n',
    '\n> ',
    '\n- ',
    '\n# ',
    '~~',
    '[',
    '](https://a.test)',
    ' ',
    '😀',
  ];
  const piece = fc.oneof(fc.constantFrom(...signs, '>'.repeat(200)), fc.constantFrom('W', '字', 'W '.repeat(700)));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 300, size: 'max' }), (pieces) => {
      const markdown = pieces.join('');
      const parts = telegramParts(markdown);
      const words = (text) => text.replace(/[^W字]/g, '');
      expect(words(parts.map(({ text }) => text).join(''))).toBe(words(markdown));
      for (const { text, entities } of parts) {
        expect(text.length <= 4096 && entities.length <= 100 && text.isWellFormed()).toBe(true);
        expect(
          entities.every(({ offset, length }) => offset >= 0 && length > 0 && offset + length <= text.length),
        ).toBe(true);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
