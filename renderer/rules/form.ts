import type { RulesState } from '../../shared/api/rules';
import type { Config } from '../../shared/config/schema';
import { type SessionConfig, sessionSchemaOf } from '../../shared/config/session-schema';
import { typedDuration } from '../../shared/time/typed-duration';
import { changeDraft } from './store';

/** What each section of the form works with. Paths start inside `session`. */
export type Form = Readonly<{
  rules: RulesState;
  draft: SessionConfig;
  valid: boolean;
  isInvalid(path: readonly string[]): boolean;
  /** Null removes the key. */
  set(path: readonly string[], value: unknown): void;
}>;

export type SectionProps = Readonly<{ form: Form }>;

export function formOf(rules: RulesState, draft: SessionConfig): Form {
  const { error } = sessionSchemaOf(rules.generation).safeParse(draft);
  const invalid = new Set(error?.issues.map(({ path }) => JSON.stringify(path)));
  return {
    rules,
    draft,
    valid: invalid.size === 0,
    isInvalid: (path) => invalid.has(JSON.stringify(path)),
    set: (path, value) => changeDraft(rules.session, [{ path: ['session', ...path], value }]),
  };
}

/** Enough of a config to ask the shared rules what a blank field stands for. */
export function configWith({ rules }: Form, session: SessionConfig): Config {
  return { session, generation: rules.generation };
}

/** Full-width digits and stray spaces are taken as meant, and a blank field removes the key. */
export function typedText(text: string): string | null {
  return text.normalize('NFKC').replace(/\s/g, '') || null;
}

/** What is no duration stays as it was typed, so that the field can show it with its error. */
export function typedPeriod(text: string): string | null {
  return typedDuration(text) ?? (text.trim() || null);
}

/** Anything but a whole number stays as it was typed, so that the field can show it with its error. */
export function typedNumber(text: string): number | string | null {
  const typed = typedText(text);
  return typed !== null && /^\d{1,15}$/.test(typed) ? Number(typed) : typed;
}
