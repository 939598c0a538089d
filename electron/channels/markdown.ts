import MarkdownIt, { type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import stringWidth from 'string-width';

/** Padding every row to a longer cell would multiply a reply's size. */
const WIDEST_COLUMN = 40;

// The window's parser runs in a worker, since some texts take it seconds. This one's time follows their length.
// A reference's definition would vanish from the reply, and bold next to Chinese punctuation needs the plug-in.
const parser = new MarkdownIt({ html: false }).disable('reference').use(cjkFriendly);

// In `C:\Users\me\.ssh` the last backslash escapes nothing.
parser.inline.ruler.before('escape', 'path', (state, silent) => {
  const signs = /^[a-z:](\\[.\\$])/i.exec(state.src.slice(Math.max(state.pos - 1, 0), state.pos + 2))?.[1];
  if (!signs || state.pos + 2 > state.posMax) return false;
  if (!silent) state.pending += signs;
  state.pos += 2;
  return true;
});

export type { Token };

export type Markdown = Readonly<{ tokens: readonly Token[]; lines: readonly string[] }>;

export function parseMarkdown(text: string): Markdown {
  return { tokens: parser.parse(text, {}), lines: text.split(/\r\n?|\n/) };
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
export function alignedTable(
  { tokens, lines: source }: Markdown,
  start: number,
): Readonly<{ text: string; end: number }> {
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
  // The parser drops the cells that a row has too many, as when code in it holds a bar.
  const written = source.slice(...(tokens[start]?.map ?? [0, 0]));
  const cellsIn = (line: string): number =>
    line
      .replace(/^[\s>]*\|?/, '')
      .trimEnd()
      .replace(/\|$/, '')
      .split(/(?<!\\)\|/).length;
  if (written.some((line) => cellsIn(line) > widths.length)) return { text: written.join('\n'), end };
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
