import type { InboundMessage } from '../api/chat';
import { textOf } from '../values';

/** Every line of the quote is marked, so that none of it passes for the sender's own words. */
export function withQuote(text: string, quote: InboundMessage['quote']): string {
  const quoted = textOf(quote?.text);
  if (!quoted) return text;
  const name = textOf(quote?.senderName);
  const lines = `${name ? `${name}: ` : ''}${quoted}`.split(/\r\n?|\n/);
  return `${lines.map((line) => `> ${line}`.trimEnd()).join('\n')}\n\n${text}`;
}
