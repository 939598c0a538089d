import { asRead, QUOTES, SPACES } from './as-read';
import { hex, type Prefilter, prefiltersFor } from './prefilter';
import { spellingsOf } from './spellings';

const SNIPPET_BEFORE_CHARS = 36;
const SNIPPET_AFTER_CHARS = 140;

export type Query = Readonly<{
  /** Finds the words in decoded text. */
  inText: RegExp;
  /** For a transcript's raw bytes. A line that none of them finds cannot hold the words. */
  inBytes: readonly Prefilter[];
}>;

export type Snippet = Readonly<{ snippet: string; match: readonly [start: number, end: number] }>;

function literal(text: string): string {
  return text.replace(/./gs, (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`);
}

function anyOf(forms: readonly string[]): string {
  // A class is much faster than a choice.
  if (forms.every((form) => form.length === 1)) return `[${forms.map(literal).join('')}]`;
  return `(?:${forms.map(literal).join('|')})`;
}

function lettersOf(text: string): string[][] {
  const oneSpace = text.replace(new RegExp(`${anyOf(SPACES)}+`, 'g'), ' ');
  return spellingsOf(oneSpace).map(
    (forms) => [SPACES, ...QUOTES].find((alike) => alike.includes(forms[0] ?? '')) ?? forms,
  );
}

/** The text is taken literally, but for letter case, the shape of quotes, and the kind and number of spaces. */
export function compileQuery(text: string): Query {
  // A pattern that began with a run of spaces would be slow on a long one.
  const words = text.trim();
  // Joining accents can also swap or reorder characters, so the text is sought as it was typed too.
  const variants = [...new Set([words, words.normalize('NFC')])].map(lettersOf);
  const patternOf = (forms: readonly string[]): string => anyOf(forms) + (forms === SPACES ? '+' : '');
  return {
    inText: new RegExp(variants.map((letters) => letters.map(patternOf).join('')).join('|')),
    inBytes: prefiltersFor(variants),
  };
}

/** The first match with the words around it, on one line: in the text as it is written, or else as it reads. */
export function findSnippet(text: string, query: Query): Snippet | undefined {
  return snippetIn(text, query) ?? snippetIn(asRead(text), query);
}

function snippetIn(text: string, query: Query): Snippet | undefined {
  const found = query.inText.exec(text);
  if (!found) return undefined;
  const end = found.index + found[0].length;
  const from = Math.max(0, found.index - SNIPPET_BEFORE_CHARS);
  const to = end + SNIPPET_AFTER_CHARS;
  const oneLine = (part: string): string => part.replace(/\p{Surrogate}/gu, '').replace(/[\s\p{Cc}]+/gu, ' ');
  const before = (from > 0 ? '…' : '') + oneLine(text.slice(from, found.index)).trimStart();
  const match = oneLine(found[0]);
  const after = oneLine(text.slice(end, to)).trimEnd() + (to < text.length ? '…' : '');
  return { snippet: before + match + after, match: [before.length, before.length + match.length] };
}
