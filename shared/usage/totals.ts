import type { UsageTotals } from '../api/usage';
import type { CountedCall } from './count';
import { sumOf } from './prices';

/** Totals that are still being added to. */
export type Tally = { -readonly [Field in keyof UsageTotals]: number };

export const TOTAL_FIELDS = [
  ...(['calls', 'input', 'output', 'cacheRead', 'cacheWrite'] as const),
  ...(['totalTokens', 'cost', 'unpricedCalls'] as const),
];

export function emptyTally(): Tally {
  return { calls: 0, input: 0, output: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0, cost: 0, unpricedCalls: 0 };
}

export function hasFigures({ call }: CountedCall): boolean {
  return call.kind.outcome !== 'unrecorded';
}

export function addCall(tally: Tally, { call, cost }: CountedCall): void {
  tally.calls++;
  tally.input += call.input;
  tally.output += call.output;
  tally.cacheRead += call.cacheRead;
  tally.cacheWrite += call.cacheWrite;
  tally.totalTokens += sumOf(call);
  if (cost === null) tally.unpricedCalls++;
  else tally.cost += cost;
}

/** Without the noise that adding up fractions leaves in the last digits. */
export function sumTotals(parts: Iterable<UsageTotals>): UsageTotals {
  const sum = emptyTally();
  for (const part of parts) for (const field of TOTAL_FIELDS) sum[field] += part[field];
  return { ...sum, cost: Number(sum.cost.toFixed(9)) };
}

export type Spending = Pick<UsageTotals, 'cost' | 'totalTokens'>;

export function dearestFirst(a: Spending, b: Spending): number {
  return b.cost - a.cost || b.totalTokens - a.totalTokens;
}

/** `$2.58`. What is not nothing never reads as nothing. */
export function dollars(cost: number): string {
  if (cost > 0 && cost < 0.005) return '<$0.01';
  return `$${cost.toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',')}`;
}

/** Null where no call has a price. With a `+`, some have none, so the true cost is higher. */
export function costText({
  cost,
  unpricedCalls,
  calls,
}: Pick<UsageTotals, 'cost' | 'unpricedCalls' | 'calls'>): string | null {
  if (unpricedCalls === 0) return dollars(cost);
  return unpricedCalls >= calls && cost === 0 ? null : `${dollars(cost)}+`;
}
