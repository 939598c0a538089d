import { setImmediate } from 'node:timers/promises';
import type { TokenCounts, Usage } from '../../shared/transcript/entry';
import { costsAt, type Prices, sumOf } from '../../shared/usage/prices';

/** The tokenizer's time grows with the square of an unbroken run, so it gets short pieces. */
const PIECE_CHARS = 1000;
const PIECES_BETWEEN_PAUSES = 20;

export const NO_TOKENS: TokenCounts = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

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

/** What the provider says that it charged wins over the sum of the prices. */
export function pricedUsage(tokens: TokenCounts, prices: Prices = {}, chargedUsd?: number): Usage {
  const cost = costsAt(prices, tokens);
  return { ...tokens, totalTokens: sumOf(tokens), cost: { ...cost, total: chargedUsd ?? sumOf(cost) } };
}

function added(a: TokenCounts, b: TokenCounts): TokenCounts {
  const both = (kind: keyof TokenCounts): number => a[kind] + b[kind];
  return { input: both('input'), output: both('output'), cacheRead: both('cacheRead'), cacheWrite: both('cacheWrite') };
}

export function addedUsage(a: Usage, b: Usage): Usage {
  return {
    ...added(a, b),
    totalTokens: a.totalTokens + b.totalTokens,
    cost: { ...added(a.cost, b.cost), total: a.cost.total + b.cost.total },
    ...((a.estimated || b.estimated) && { estimated: true }),
  };
}
