import { isPeoplesChat } from '../../shared/alerts/gather';
import { isNearLimit } from '../../shared/context/usage';
import { isFresh } from '../../shared/lifecycle/next-reset';
import type { SessionView } from '../../shared/sessions/view';
import { HOUR_MS } from '../../shared/time/units';
import { type Language, say } from '../../shared/words';

export function isExpired({ reset }: SessionView, nowMs: number): boolean {
  return reset !== null && !isFresh(reset, nowMs);
}

export function resetsSoon(session: SessionView, nowMs: number): boolean {
  return !isExpired(session, nowMs) && isExpired(session, nowMs + HOUR_MS);
}

const CONCERNS = {
  soon: resetsSoon,
  full: (session: SessionView, nowMs: number): boolean => isNearLimit(session.context) && !isExpired(session, nowMs),
  expired: isExpired,
  shelved: ({ archived }: SessionView): boolean => archived,
};

export type Concern = keyof typeof CONCERNS;
export const concerns = Object.keys(CONCERNS) as Concern[];

/** Nobody misses the context of a finished cron run, and a shelved chat takes no message that could reset it. */
export function isOfConcern(session: SessionView, concern: Concern, nowMs: number): boolean {
  return (concern === 'shelved' || isPeoplesChat(session)) && CONCERNS[concern](session, nowMs);
}

function comparable(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

const searchable: Record<Language, WeakMap<SessionView, string>> = { en: new WeakMap(), zh: new WeakMap() };

/** Every word must occur in the name, key, channels or model, in any case and with or without accents. */
export function textMatcher(text: string, language: Language): (session: SessionView) => boolean {
  const words = comparable(text).split(/\s+/).filter(Boolean);
  const textOf = (session: SessionView): string => {
    const { name, key, channel, route, model } = session;
    const known =
      searchable[language].get(session) ??
      comparable([say(name, language), key, channel, route?.channel, model].join(' '));
    searchable[language].set(session, known);
    return known;
  };
  return (session) => words.every((word) => textOf(session).includes(word));
}
