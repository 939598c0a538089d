import { setTimeout as delay } from 'node:timers/promises';
import type { UsageGroup, UsageGrouping, UsagePart, UsageTotals } from '../../../shared/api/usage';
import { Failure } from '../../../shared/failure';
import { parseKey } from '../../../shared/routing/keys';
import type { SessionName, SessionRow } from '../../../shared/sessions/row';
import { MINUTE_MS } from '../../../shared/time/units';
import { usageChat } from '../../../shared/usage/count';
import { type DayRange, dateOf, dayOfDate } from '../../../shared/usage/days';
import { type Cell, chartOf, dayPart, type Figures, inOrder, modelPart } from '../../../shared/usage/report';
import { amountOf, groupBy } from '../../../shared/values';
import { reason } from '../../../shared/words';
import type { Connection } from './connection';

const SESSIONS_AT_MOST = 1000;
const ASK_AGAIN_MS = 500;
const MOST_ASKS = 120;
const ANSWER_TIMEOUT_MS = 2 * MINUTE_MS;

type Sums = Readonly<Record<string, unknown>>;
type Model = Readonly<{ provider?: string; model?: string; count?: number }>;
type Daily = Readonly<{ date: string; tokens?: number; cost?: number }>;
type Cached = Readonly<{ cacheStatus?: Readonly<{ status?: string }> }>;

type ListedUsage = SessionRow &
  Readonly<{
    key: string;
    agentId?: string;
    usage?: (Sums & Readonly<{ modelUsage?: readonly Model[]; dailyBreakdown?: readonly Daily[] }>) | null;
  }>;

type Answer = Cached &
  Readonly<{
    totals: Sums;
    sessions: readonly ListedUsage[];
    aggregates: Readonly<{
      byModel?: readonly (Model & Readonly<{ totals: Sums }>)[];
      modelDaily?: readonly (Model & Daily)[];
      /** From 2026.9. */
      costDaily?: readonly (Sums & Daily)[];
    }>;
  }>;

/** An early answer is partial, and looks plausible. */
async function onceComplete<Complete extends Cached>(
  connection: Connection,
  method: string,
  params: object,
): Promise<Complete> {
  for (let asks = 0; asks < MOST_ASKS; asks++) {
    const answer = await connection.request<Complete>(method, params, ANSWER_TIMEOUT_MS);
    if ((answer.cacheStatus?.status ?? 'fresh') === 'fresh') return answer;
    await delay(ASK_AGAIN_MS);
  }
  throw new Failure('refused', reason('usage.stillCounting'));
}

function totalsOf(sums: Sums, models: readonly Model[] = []): UsageTotals {
  const figure = (name: string): number => amountOf(sums[name]) ?? 0;
  return {
    calls: models.reduce((sum, { count = 0 }) => sum + count, 0),
    input: figure('input'),
    output: figure('output'),
    cacheRead: figure('cacheRead'),
    cacheWrite: figure('cacheWrite'),
    totalTokens: figure('totalTokens'),
    cost: figure('totalCost'),
    unpricedCalls: figure('missingCostEntries'),
  };
}

function cellOf(part: UsagePart, { date, tokens = 0, cost = 0 }: Daily): Cell {
  return { day: dayOfDate(date), part, totals: { cost, totalTokens: tokens } };
}

function namedModel({ provider = '', model = '' }: Model): UsagePart {
  return modelPart({ provider, model });
}

function modelCells({ aggregates: { modelDaily = [] } }: Answer): Cell[] {
  return [...groupBy(modelDaily, (each) => namedModel(each).id).values()].flatMap((days) => {
    const part = namedModel(days[0] ?? {});
    return days.map((day) => cellOf(part, day));
  });
}

/** The gateway's own figures. Its days are those of its own zone, as ours are. */
export async function reportedUsage(
  connection: Connection,
  rowOf: (name: SessionName) => SessionRow | undefined,
  { first, last }: DayRange,
  by: UsageGrouping,
): Promise<Figures> {
  if (by === 'source') throw new Failure('read-only', reason('usage.no.source'));
  const days = { agentScope: 'all', mode: 'gateway', startDate: dateOf(first), endDate: dateOf(last) };
  const answer = await onceComplete<Answer>(connection, 'sessions.usage', { ...days, limit: SESSIONS_AT_MOST });
  const { byModel = [], modelDaily = [], costDaily } = answer.aggregates;
  const totals = totalsOf(answer.totals, byModel);
  const notes = [
    ...(totals.unpricedCalls > 0 ? [reason('usage.note.unpriced', { amount: totals.unpricedCalls })] : []),
    ...(answer.sessions.length >= SESSIONS_AT_MOST ? [reason('usage.note.limited', { amount: SESSIONS_AT_MOST })] : []),
    reason('usage.note.openclaw'),
  ];
  const figuresOf = (groups: readonly UsageGroup[], cells: readonly Cell[]): Figures => {
    const used = groups.filter(({ totalTokens, cost }) => totalTokens > 0 || cost > 0);
    const chart = chartOf(cells.filter((cell) => cell.totals.totalTokens > 0));
    return { totals, notes, chart, groups: inOrder(by, used) };
  };

  if (by === 'session') {
    const chats = answer.sessions.map(({ key, agentId: named, usage, ...listed }) => {
      const agentId = parseKey(key).agentId ?? named ?? '';
      const row = rowOf({ agentId, key });
      const { source, ...part } = usageChat(agentId, { key, row: row ?? listed, hasRow: row !== undefined });
      const cells = (usage?.dailyBreakdown ?? []).map((day) => cellOf(part, day));
      return { cells, group: { ...part, ...totalsOf(usage ?? {}, usage?.modelUsage) } };
    });
    return figuresOf(
      chats.map(({ group }) => group),
      chats.flatMap(({ cells }) => cells),
    );
  }
  if (by === 'model') {
    const groups = byModel.map((model) => ({ ...namedModel(model), ...totalsOf(model.totals, [model]) }));
    return figuresOf(groups, modelCells(answer));
  }
  const daily =
    costDaily ??
    (await onceComplete<Cached & { daily: readonly (Sums & Daily)[] }>(connection, 'usage.cost', days)).daily;
  const modelsOn = groupBy(modelDaily, ({ date }) => date);
  const groups = daily.map((day) => ({ ...dayPart(day.date), ...totalsOf(day, modelsOn.get(day.date)) }));
  return figuresOf(groups, modelCells(answer));
}
