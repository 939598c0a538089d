import { firstChars } from '../values';

export const CUT_MARK = '\n[The rest was too long, and is left out]';
const FIRST_IDEOGRAPH = 0x2e80;

function weightOf(code: number): number {
  if (code < 0x80) return 1 / 4;
  return code < FIRST_IDEOGRAPH ? 1 / 2 : 1;
}

/** A quick estimate for any model: four letters of English to a token, two of other alphabets, and one of Chinese. */
export function textTokens(text: string): number {
  let tokens = 0;
  for (let at = 0; at < text.length; at++) tokens += weightOf(text.charCodeAt(at));
  return Math.ceil(tokens);
}

/** As much of the text's start as fits. */
export function openingWithin(text: string, maxTokens: number): string {
  let room = maxTokens;
  for (let at = 0; at < text.length; at++) {
    room -= weightOf(text.charCodeAt(at));
    if (room < 0) return firstChars(text, at);
  }
  return text;
}

/** The text, or its opening with a note for the model that there was more. */
export function shortenedTo(text: string, maxTokens: number): string {
  const opening = openingWithin(text, maxTokens);
  return opening === text ? text : opening + CUT_MARK;
}

/** The most that each text may take for all to fit. What a short one leaves goes to the longer ones. */
export function evenShare(texts: readonly string[], maxTokens: number): number {
  let left = Math.max(maxTokens, 0);
  const sizes = texts.map(textTokens).sort((a, b) => a - b);
  for (const [index, size] of sizes.entries()) {
    const share = left / (sizes.length - index);
    if (size > share) return share;
    left -= size;
  }
  return Number.POSITIVE_INFINITY;
}
