import { listedModel } from '../config/providers';
import type { Config } from '../config/schema';
import type { TokenCounts } from '../transcript/entry';
import type { CallKind, ModelCall } from './packed-calls';

const TOKENS_PER_PRICE = 1_000_000;

/** In USD per million tokens. */
export type Prices = Partial<TokenCounts>;

export function sumOf({ input, output, cacheRead, cacheWrite }: TokenCounts): number {
  return input + output + cacheRead + cacheWrite;
}

/** All that the model read, from a cache or not. */
export function promptTokensOf({ input, cacheRead, cacheWrite }: TokenCounts): number {
  return input + cacheRead + cacheWrite;
}

export function costsAt(prices: Prices, tokens: TokenCounts): TokenCounts {
  const costOf = (kind: keyof TokenCounts): number => (tokens[kind] * (prices[kind] ?? 0)) / TOKENS_PER_PRICE;
  return {
    input: costOf('input'),
    output: costOf('output'),
    cacheRead: costOf('cacheRead'),
    cacheWrite: costOf('cacheWrite'),
  };
}

/** A price of 0 that the config spells out is a price: a local model is free. */
function configuredPrices(config: Config, { provider, model }: CallKind): Prices | null {
  const cost = listedModel(config, provider, model)?.cost;
  return cost && (cost.input ?? cost.output) !== undefined ? cost : null;
}

/** The recorded figure, else the configured price, else null. */
export function costFinder(config: Config): (call: ModelCall) => number | null {
  const known = new Map<CallKind, Prices | null>();
  return (call) => {
    if (call.recordedCost > 0) return call.recordedCost;
    if (!known.has(call.kind)) known.set(call.kind, configuredPrices(config, call.kind));
    const prices = known.get(call.kind);
    return prices ? sumOf(costsAt(prices, call)) : null;
  };
}
