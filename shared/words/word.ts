export type Language = 'en' | 'zh';

type Phrase<Values> = string | ((values: Values) => string);

/** One sentence in every language. Holding them together keeps a translation from being forgotten. */
export type Word<Values> = Readonly<Record<Language, Phrase<Values>>>;

export function word<Values = undefined>(en: Phrase<Values>, zh: Phrase<Values>): Word<Values> {
  return { en, zh };
}

/** English counting: "1 chat", "1,200 chats". */
export function count(amount: number, one: string, many = `${one}s`): string {
  // Locale data is slow to load, and small numbers do not need it.
  const digits = Number.isInteger(amount) && amount < 1000 ? amount : amount.toLocaleString('en');
  return `${digits} ${amount === 1 ? one : many}`;
}
