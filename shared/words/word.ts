export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

type Phrase<Values> = string | ((values: Values) => string);

/** One sentence in every language. Holding them together keeps a translation from being forgotten. */
export type Word<Values> = Readonly<Record<Language, Phrase<Values>>>;

export function word<Values = undefined>(en: Phrase<Values>, zh: Phrase<Values>): Word<Values> {
  return { en, zh };
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function digits(amount: number): string {
  // Locale data is slow to load, and whole numbers can do without it.
  return Number.isSafeInteger(amount) ? String(amount).replace(/\B(?=(\d{3})+$)/g, ',') : amount.toLocaleString('en');
}

/** English counting: "1 chat", "1,200 chats". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${digits(amount)} ${amount === 1 ? one : many}`;
}

const SPAN_UNITS = [
  { minutes: 24 * 60, en: 'd', zh: '天' },
  { minutes: 60, en: 'h', zh: '小时' },
  { minutes: 1, en: 'min', zh: '分钟' },
] as const;

/** In the largest unit that leaves nothing over: 4320 is "3 d", and 90 is "90 min". */
export function minutesSpan(minutes: number, language: Language): string {
  const unit = SPAN_UNITS.find((each) => minutes % each.minutes === 0) ?? SPAN_UNITS[2];
  return `${minutes / unit.minutes} ${unit[language]}`;
}
