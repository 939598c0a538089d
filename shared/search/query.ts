import { spellingsOf } from './spellings';

const SNIPPET_BEFORE_CHARS = 36;
const SNIPPET_AFTER_CHARS = 140;
/** Any part of the text will do to rule lines out, and a short pattern is a fast one. */
const PREFILTER_LETTERS = 24;

export type Query = Readonly<{
  /** Finds the words in decoded text. */
  inText: RegExp;
  /** For a transcript's raw bytes, one to a character. A line that neither matches cannot hold the words. */
  inBytes: readonly [usual: RegExp, unusual: RegExp];
}>;

export type Snippet = Readonly<{ snippet: string; match: readonly [start: number, end: number] }>;

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');
const isAscii = (text: string): boolean => text.charCodeAt(0) < 0x80;

function literal(text: string): string {
  return text.replace(/./gs, (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`);
}

function anyOf(forms: readonly string[]): string {
  // A class is much faster than a choice.
  if (forms.every((form) => form.length === 1)) return `[${forms.map(literal).join('')}]`;
  return `(?:${forms.map(literal).join('|')})`;
}

function jsonBytes(text: string): string {
  return String.fromCharCode(...new TextEncoder().encode(JSON.stringify(text).slice(1, -1)));
}

function bytePatterns(letters: readonly string[][]): Query['inBytes'] {
  const usual: string[] = [];
  const unusual = new Set<string>();
  const escaped = new Set<string>();
  for (const forms of letters) {
    // The Kelvin sign is a k too, but allowing for it in the usual pattern would slow down every search for a k.
    const plain = forms.every((form) => form.length === 1) && forms.some(isAscii) ? forms.filter(isAscii) : forms;
    usual.push(anyOf(plain.map(jsonBytes)));
    for (const form of forms) {
      if (!plain.includes(form)) unusual.add(literal(jsonBytes(form)));
      if (form === '/') unusual.add(literal('\\/'));
      for (const unit of form.split('')) escaped.add(hex(unit.charCodeAt(0), 4));
    }
  }
  const escapes = [...escaped].join('|').replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  return [new RegExp(usual.join(''), 'g'), new RegExp([...unusual, `\\\\u(?:${escapes})`].join('|'), 'g')];
}

/** The text is taken literally, but for letter case. */
export function compileQuery(text: string): Query {
  const letters = spellingsOf(text);
  return {
    inText: new RegExp(letters.map(anyOf).join('')),
    inBytes: bytePatterns(letters.slice(0, PREFILTER_LETTERS)),
  };
}

/** The first match with the words around it, on one line. */
export function findSnippet(text: string, query: Query): Snippet | undefined {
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
