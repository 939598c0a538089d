import { expect, it } from 'vitest';
import { parseMarkdown } from './parse';

const table = (columns, rows, row) => `${'|a'.repeat(columns)}\n${'|-'.repeat(columns)}\n${`${row}\n`.repeat(rows)}`;
const outline = (levels) => Array.from({ length: levels }, (_, level) => `${'  '.repeat(level)}- item`).join('\n');

it.each([
  ['a table of 150 rows and 8 columns', table(8, 150, '|cell'.repeat(8))],
  ['an outline ten levels deep', outline(10)],
  ['an image alone', '![](https://example.com/a.png)'],
  ['300 links', '[page](https://example.com/a/b) '.repeat(300)],
])('draws %s', (_, text) => {
  expect(parseMarkdown(text)).toMatchObject({ tree: { type: 'root' } });
});

it.each([
  ['cells that the text does not spell out', table(60, 60, 'a')],
  ['a text that would vanish', '[a]: https://example.com'],
  ['deep nesting', `${'>'.repeat(100)} a`],
  ['nesting that overflows the stack', `${'>'.repeat(11_000)} a`],
  ['one long address, many times', `${'[a] '.repeat(500)}\n\n[a]: https://example.com/${'b'.repeat(5000)}`],
])('gives up on %s', (_, text) => {
  expect(parseMarkdown(text)).toBeNull();
});
