import MarkdownIt, { type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import stringWidth from 'string-width';

/** Padding every row to a longer cell would multiply a reply's size. */
const WIDEST_COLUMN = 40;

// The window's parser runs in a worker, since some texts take it seconds. This one's time follows their length.
// A reference's definition would vanish from the reply, and bold next to Chinese punctuation needs the plug-in.
const parser = new MarkdownIt({ html: false }).disable('reference').use(cjkFriendly);

export type { Token };

export function parseMarkdown(text: string): Token[] {
  return parser.parse(text, {});
}

function cellText({ children }: Token): string {
  let address = '';
  const texts = (children ?? []).map((token) => {
    if (token.type === 'link_open') address = String(token.attrGet('href'));
    return token.type === 'link_close' ? ` (${address})` : token.content;
  });
  return texts.join('');
}

/** Neither service draws a table, so it goes in columns of fixed width. `start` is the index of its first token. */
export function alignedTable(tokens: readonly Token[], start: number): Readonly<{ text: string; end: number }> {
  const rows: string[][] = [];
  const widths: number[] = [];
  let end = start;
  for (let token = tokens[end]; token && token.type !== 'table_close'; token = tokens[++end]) {
    if (token.type === 'tr_open') rows.push([]);
    const row = rows.at(-1);
    if (token.type !== 'inline' || !row) continue;
    const cell = cellText(token);
    widths[row.length] = Math.max(widths[row.length] ?? 1, Math.min(stringWidth(cell), WIDEST_COLUMN));
    row.push(cell);
  }
  const padded = (cell: string, column: number): string =>
    cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - stringWidth(cell)));
  const lines = rows
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => row.map(padded).join('  '));
  return { text: lines.map((line) => line.trimEnd()).join('\n'), end };
}
