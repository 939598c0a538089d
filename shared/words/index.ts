import { catalogue } from './catalogue';
import type { Language, Word } from './word';

export { LANGUAGES, type Language } from './word';

export type WordCode = keyof typeof catalogue;

/** Why a rule decided as it did, in a form that crosses a socket and can be said in any language. */
export type Reason = Readonly<{ code: WordCode; values?: Readonly<Record<string, unknown>> }>;

/** Users' own text, which is shown as it is, or ours, which is translated. */
export type Text = string | Reason;

type Nestable<Values> = { [Name in keyof Values]: string extends Values[Name] ? Values[Name] | Reason : Values[Name] };

export type WordArguments<Code extends WordCode> =
  (typeof catalogue)[Code] extends Word<infer Values>
    ? [Values] extends [undefined]
      ? []
      : [values: Nestable<Values>]
    : never;

export function reason<Code extends WordCode>(code: Code, ...[values]: WordArguments<Code>): Reason {
  return values === undefined ? { code } : { code, values: values as Record<string, unknown> };
}

/** At least one part must be there. */
function joinedBy(code: 'join.lines' | 'join.sentences'): (parts: readonly (Reason | false)[]) => Reason {
  return (parts) => parts.filter((part) => part !== false).reduce((first, second) => reason(code, { first, second }));
}

export const lines = joinedBy('join.lines');
/** Chinese puts no space between them. */
export const sentences = joinedBy('join.sentences');

function isReason(value: unknown): value is Reason {
  return typeof value === 'object' && value !== null && 'code' in value;
}

export function say(text: Text, language: Language = 'en'): string {
  if (typeof text === 'string') return text;
  // A newer Tidewatch at the other end of a socket may use a code that this one lacks.
  const phrase = (catalogue[text.code] as Word<object> | undefined)?.[language] ?? text.code;
  if (typeof phrase === 'string') return phrase;
  const values = { ...text.values };
  for (const name of Object.keys(values)) {
    const value = values[name];
    if (isReason(value)) values[name] = say(value, language);
  }
  return phrase(values);
}
