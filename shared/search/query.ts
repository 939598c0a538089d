import { spellingsOf } from './spellings';

const SNIPPET_BEFORE_CHARS = 36;
const SNIPPET_AFTER_CHARS = 140;
/** Any part of the text will do to rule lines out, and a short pattern is a fast one. */
const PREFILTER_LETTERS = 24;

/** What `pattern` needs is far quicker to look for than it is. */
export type BytePattern = Readonly<{
  pattern: RegExp;
  /** It cannot match where none of these occurs. */
  needsOneOf: readonly string[];
  /** Nor where this does not, in any ASCII case. */
  needsInAnyCase?: string;
}>;

export type Query = Readonly<{
  /** Finds the words in decoded text. */
  inText: RegExp;
  /** For a transcript's raw bytes, one to a character. A line that none matches cannot hold the words. */
  inBytes: readonly BytePattern[];
}>;

export type Snippet = Readonly<{ snippet: string; match: readonly [start: number, end: number] }>;

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');
const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);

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

/** The Kelvin sign is a k too, but allowing for it in the usual pattern would slow down every search for a k. */
function usualForms(forms: readonly string[]): readonly string[] {
  return forms.some(isAscii) ? forms.filter(isAscii) : forms;
}

/** The longest stretch of letters whose bytes are always the same, but for ASCII case. */
function fixedStretch(letters: readonly (readonly string[])[]): string {
  const lowered = (form: string): string => jsonBytes(form).replace(/[A-Z]/g, (capital) => capital.toLowerCase());
  let [longest, stretch] = ['', ''];
  for (const forms of letters) {
    const [only = '', ...others] = new Set(forms.map(lowered));
    stretch = others.length > 0 ? '' : stretch + only;
    if (stretch.length > longest.length) longest = stretch;
  }
  return longest;
}

function usualPattern(letters: readonly string[][]): BytePattern {
  const forms = letters.map(usualForms);
  return {
    pattern: new RegExp(forms.map((each) => anyOf(each.map(jsonBytes))).join(''), 'g'),
    needsOneOf: forms.find((each) => !each.some(isAscii))?.map(jsonBytes) ?? [''],
    needsInAnyCase: fixedStretch(forms),
  };
}

/** These match any one letter that is written in a way that the usual pattern leaves out. */
function unusualPatterns(letters: readonly string[][]): BytePattern[] {
  const units = [...new Set(letters.flat().join('').split(''))];
  const codes = units.map((unit) => hex(unit.charCodeAt(0), 4)).join('|');
  const escaped = { pattern: new RegExp(`\\\\u(?:${codes})`, 'gi'), needsOneOf: ['\\u'] };
  const rare = letters.flatMap((forms) => forms.filter((form) => !usualForms(forms).includes(form)));
  const marks = new Set([...rare.map((form) => jsonBytes(form.slice(-1))), ...(units.includes('/') ? ['\\/'] : [])]);
  return [escaped, ...[...marks].map((mark) => ({ pattern: new RegExp(literal(mark), 'g'), needsOneOf: [mark] }))];
}

/** The text is taken literally, but for letter case. */
export function compileQuery(text: string): Query {
  // Joining accents can also swap or reorder characters, so the text is sought as it was typed too.
  const variants = [...new Set([text, text.normalize('NFC')])].map(spellingsOf);
  const beginnings = variants.map((letters) => letters.slice(0, PREFILTER_LETTERS));
  return {
    inText: new RegExp(variants.map((letters) => letters.map(anyOf).join('')).join('|')),
    inBytes: [...beginnings.map(usualPattern), ...unusualPatterns(beginnings.flat())],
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
