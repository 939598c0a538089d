import { setImmediate } from 'node:timers/promises';
import type { TokenCounts, Usage } from '../../shared/transcript/entry';

/** The tokenizer's time grows with the square of an unbroken run, so it gets short pieces. */
const PIECE_CHARS = 1000;
const PIECES_BETWEEN_PAUSES = 20;
const TOKENS_PER_PRICE = 1_000_000;

/** An estimate for any model, from one common vocabulary. It pauses often, so that other turns go on. */
export async function estimateTokens(text: string): Promise<number> {
  const { countTokens } = await import('gpt-tokenizer/encoding/cl100k_base');
  const asPlainText = { disallowedSpecial: new Set<string>() };
  let tokens = 0;
  for (let piece = 0; piece * PIECE_CHARS < text.length; piece++) {
    tokens += countTokens(text.slice(piece * PIECE_CHARS, (piece + 1) * PIECE_CHARS), asPlainText);
    if ((piece + 1) % PIECES_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return tokens;
}

/** Prices are in USD per million tokens. What the provider says that it charged wins over their sum. */
export function pricedUsage(tokens: TokenCounts, prices: Partial<TokenCounts> = {}, chargedUsd?: number): Usage {
  const costOf = (kind: keyof TokenCounts): number => (tokens[kind] * (prices[kind] ?? 0)) / TOKENS_PER_PRICE;
  const sum = (counts: TokenCounts): number => counts.input + counts.output + counts.cacheRead + counts.cacheWrite;
  const cost = {
    input: costOf('input'),
    output: costOf('output'),
    cacheRead: costOf('cacheRead'),
    cacheWrite: costOf('cacheWrite'),
  };
  return { ...tokens, totalTokens: sum(tokens), cost: { ...cost, total: chargedUsd ?? sum(cost) } };
}
