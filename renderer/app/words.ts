import { type Language, reason, say as sayIn, type Text, type WordArguments, type WordCode } from '../../shared/words';
import { useApp } from './state';

/** The window is mounted anew when this changes, so components need not subscribe to it. */
export function language(): Language {
  return useApp.getState().desktop?.language ?? 'en';
}

export function say(text: Text): string {
  return sayIn(text, language());
}

export function t<Code extends WordCode>(code: Code, ...values: WordArguments<Code>): string {
  return say(reason(code, ...values));
}
