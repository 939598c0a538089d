import { MARKS, QUOTES, SPACES } from './as-read';

/** Any part of the text will do to rule lines out, and a trail's places must fit the bits of one integer. */
const MAX_TRAIL_BYTES = 30;

/** What `pattern` needs is far quicker to look for than it is. */
export type BytePattern = Readonly<{
  pattern: RegExp;
  /** It cannot match where none of these occurs. */
  needsOneOf: readonly string[];
}>;

/** The query's first letters, as UTF-8, with anything that a reader does not see as a letter left out. */
export type Trail = Readonly<{
  /** The bytes that can stand at each place. */
  places: readonly (readonly number[])[];
  /** The bytes that can come between two places. */
  fillers: readonly number[];
  /** As for a pattern. */
  needsOneOf: readonly string[];
}>;

export type Prefilter = BytePattern | Trail;

/** Each letter of a query, as all the ways to write it. */
type Letters = readonly (readonly string[])[];

/** JSON escapes the backspace as `\b`, which no letter's bytes would show. */
const FILLERS = [...SPACES, ...QUOTES.flat(), ...MARKS, '\b'];

export const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');
const bytesOf = (text: string): number[] => [...new TextEncoder().encode(text)];
const byteString = (text: string): string => String.fromCharCode(...bytesOf(text));
const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);
const isFiller = ([form = '']: readonly string[]): boolean => FILLERS.includes(form);

/** A trail's places are of one byte each, so it has room only for the forms of one length. */
function usualForms(forms: readonly string[]): readonly string[] {
  if (forms.some(isAscii)) return forms.filter(isAscii);
  return forms.filter((form) => bytesOf(form).length === bytesOf(forms[0] ?? '').length);
}

function trailOf(letters: Letters): Trail {
  const places = letters.flatMap((forms) => {
    const spelled = usualForms(forms).map(bytesOf);
    return (spelled[0] ?? []).map((_, at) => spelled.flatMap((bytes) => bytes[at] ?? []));
  });
  // A raw line break ends the line. Within a line, it is written as an escape.
  const fillers = FILLERS.filter((each) => each !== '\n').flatMap(bytesOf);
  const needed = letters.find((forms) => !forms.some(isAscii)) ?? [''];
  return { places: places.slice(0, MAX_TRAIL_BYTES), fillers, needsOneOf: usualForms(needed).map(byteString) };
}

function markPattern(text: string): BytePattern {
  const escapes = bytesOf(text).map((byte) => `\\x${hex(byte, 2)}`);
  return { pattern: new RegExp(escapes.join(''), 'g'), needsOneOf: [byteString(text)] };
}

function escapePattern(letters: Letters): BytePattern {
  const units = new Set([...letters.flat(), ...FILLERS, '('].join('').split(''));
  const codes = [...units].map((unit) => hex(unit.charCodeAt(0), 4)).join('|');
  return { pattern: new RegExp(`\\\\u(?:${codes})`, 'gi'), needsOneOf: ['\\u'] };
}

/** A line that none of these finds cannot hold any of the variants, literally or as it reads. */
export function prefiltersFor(variants: readonly Letters[]): Prefilter[] {
  const trails = variants.map((letters) => letters.filter((forms) => !isFiller(forms)).slice(0, MAX_TRAIL_BYTES));
  const rare = trails.flat().flatMap((forms) => forms.filter((form) => !usualForms(forms).includes(form)));
  // With no letters there is no trail, and the first sign is all that there is to go by.
  const signs = trails.flatMap((letters, index) => (letters.length === 0 ? (variants[index]?.[0] ?? []) : []));
  const marks = new Set([
    ...rare.map((form) => [...form].at(-1) ?? ''),
    ...signs.map((sign) => (sign < ' ' ? '\\' : sign)),
  ]);
  return [
    ...trails.filter((letters) => letters.length > 0).map(trailOf),
    escapePattern(trails.flat()),
    ...[...marks].map(markPattern),
  ];
}
