import { ANA } from './cast';

/** One day of Ana's, in a form that does for both `usage.cost` and `sessions.usage`. */
export function usageFigures(date: string, totalTokens: number, status: 'fresh' | 'refreshing'): object {
  const totals = { input: totalTokens, totalTokens, totalCost: totalTokens / 100, missingCostEntries: 0 };
  const model = { provider: 'mock', model: 'small', count: 2 };
  const day = { date, tokens: totalTokens, cost: totals.totalCost };
  return {
    ...{ totals, cacheStatus: { status }, daily: [{ date, ...totals }] },
    sessions: [
      { key: ANA, usage: { ...totals, modelUsage: [model], dailyBreakdown: [day] } },
      { key: 'agent:main:idle', usage: null },
    ],
    aggregates: { byModel: [{ ...model, totals }], modelDaily: [{ ...model, ...day }] },
  };
}
