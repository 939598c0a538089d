/** Any run of these reads as one space. */
export const SPACES = [...' \t\n\r\v\f\u00a0\u2009\u202f\u3000'];
/** Each group reads as one sign. */
export const QUOTES = [[..."'‘’ʼ"], [...'"“”„']];
/** With a link's address, all that `asRead` can take out. */
export const MARKS = [...'*_`~[]\\'];

const ADDRESS = String.raw`\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)`;
/** A code span, an escape, the two ends of a link, or a run of marks. Each is bounded or cannot fail. */
const MARKUP = new RegExp(
  [
    '`([^`\\n]{1,1000})`',
    String.raw`\\([!-/:-@[\]-\`{-~])`,
    String.raw`\[(?=[^[\]]{0,1000}${ADDRESS})`,
    ADDRESS,
    '`+|\\*+|_+|~~+',
  ].join('|'),
  'g',
);

/** A mark between spaces, in `snake_case` or in `2*3` is drawn as it is. */
function isDrawn(run: string, before: string, after: string): boolean {
  const between = (kind: RegExp): boolean => kind.test(before) && kind.test(after);
  if (run.startsWith('_') && between(/[\p{L}\p{N}]/u)) return true;
  return /^[*_~]/.test(run) && (between(/\s/) || (run === '*' && between(/\d/)));
}

/** The text without Markdown's emphasis, code marks and link addresses. It only ever takes characters out. */
export function asRead(text: string): string {
  return text.replace(MARKUP, (run: string, code: string | undefined, escaped: string | undefined, at: number) =>
    isDrawn(run, text[at - 1] ?? ' ', text[at + run.length] ?? ' ') ? run : (code ?? escaped ?? ''),
  );
}
