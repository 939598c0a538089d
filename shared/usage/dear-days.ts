import type { UsageGroup, WasteFinding } from '../api/usage';
import { isAutomated, parseKey } from '../routing/keys';
import { median } from '../values';
import { type Reason, reason } from '../words';
import { dateOf, USUAL_DAYS } from './days';
import { dollars, type Spending } from './totals';

const FAR_ABOVE_TIMES = 3;
/** Three times very little is no news. Tokens decide only where nothing has a price. */
const LEAST_EXCESS = { cost: 1, totalTokens: 500_000 };
const DAYS_TO_TELL = 5;
const RECENT_DAYS = 7;
const BUDGET_TIMES = 2;

/** `days` are the last 30 on which anything was spent. */
export type DayFacts = Readonly<{ days: readonly UsageGroup[]; today: number; dailyBudget?: number }>;

/** A finding about one day. It is made whole by the chat that spent most on that day. */
export type DearDay = Readonly<{ date: string; finding(dearest: UsageGroup | undefined): WasteFinding }>;

function amountText(measure: keyof Spending, amount: number): string | Reason {
  return measure === 'cost' ? dollars(amount) : reason('usage.tokensAmount', { amount: Math.round(amount) });
}

function shareOf(measure: keyof Spending, chat: UsageGroup | undefined): Reason[] {
  return chat
    ? [reason('waste.evidence.dearest', { name: chat.name, amount: amountText(measure, chat[measure]) })]
    : [];
}

export function overBudget({ days, today, dailyBudget }: DayFacts): DearDay | undefined {
  const date = dateOf(today);
  const cost = days.find(({ id }) => id === date)?.cost ?? 0;
  if (dailyBudget === undefined || cost <= dailyBudget) return undefined;
  const finding = (dearest: UsageGroup | undefined): WasteFinding => {
    const handle = dearest && !isAutomated(parseKey(dearest.id).kind) ? dearest.handle : undefined;
    return {
      id: `budget ${date}`,
      title: reason('alert.budgetTitle'),
      evidence: [
        reason('waste.evidence.budget', { cost: dollars(cost), budget: dollars(dailyBudget) }),
        ...shareOf('cost', dearest),
      ],
      projection: reason('waste.month.budget', {
        cost: dollars(cost * USUAL_DAYS),
        budget: dollars(dailyBudget * USUAL_DAYS),
      }),
      remedy: handle && dearest ? reason('waste.remedy.reset', { name: dearest.name }) : reason('waste.remedy.look'),
      ...(handle && { fix: { kind: 'reset', handle } }),
      turns: { since: date, until: date },
    };
  };
  return { date, finding };
}

/** The dearest day of the last week, if it is far above the median of the others. */
export function farAboveUsual({ days, today, dailyBudget }: DayFacts): DearDay | undefined {
  const measure = days.some(({ cost }) => cost > 0) ? 'cost' : 'totalTokens';
  const [peak] = days.filter(({ id }) => id > dateOf(today - RECENT_DAYS)).sort((a, b) => b[measure] - a[measure]);
  const others = days.filter((day) => day !== peak);
  const usual = median(others.map((day) => day[measure])) ?? 0;
  if (!peak || others.length < DAYS_TO_TELL) return undefined;
  if (peak[measure] < Math.max(usual * FAR_ABOVE_TIMES, usual + LEAST_EXCESS[measure])) return undefined;

  const { id: date } = peak;
  const usd = Math.max(0.5, Math.ceil(usual * BUDGET_TIMES * 2) / 2);
  const wouldHelp = measure === 'cost' && usd < peak.cost && (dailyBudget ?? Infinity) >= peak.cost;
  const amounts = (times: number): Readonly<{ amount: string | Reason; usual: string | Reason }> => ({
    amount: amountText(measure, peak[measure] * times),
    usual: amountText(measure, usual * times),
  });
  const finding = (dearest: UsageGroup | undefined): WasteFinding => ({
    id: `peak ${date}`,
    title: reason('waste.peak', { date }),
    evidence: [reason('waste.evidence.peak', amounts(1)), ...shareOf(measure, dearest)],
    projection: reason('waste.month.peak', amounts(USUAL_DAYS)),
    remedy: reason(wouldHelp ? 'waste.remedy.budget' : 'waste.remedy.look'),
    ...(wouldHelp && { fix: { kind: 'budget', usd, daysOver: days.filter(({ cost }) => cost > usd).length } }),
    turns: { since: date, until: date },
  });
  return { date, finding };
}
