import type { UsageChart, UsageFilter, UsageGroup, UsageGrouping, UsagePart, UsageReport } from '../api/usage';
import { mapInSteps, type Steps } from '../time/pause';
import { groupBy } from '../values';
import { type Reason, reason } from '../words';
import { type CountedCall, countCalls, type Ledger } from './count';
import { type DayRange, dateOf } from './days';
import { type CallKind, USAGE_SOURCES } from './packed-calls';
import { addCall, dearestFirst, emptyTally, hasFigures, type Spending, sumTotals, type Tally } from './totals';

/** The chart has a colour for each of these, and one for all the rest. */
const CHARTED_PARTS = 5;

const SOURCE_PARTS = Object.fromEntries(USAGE_SOURCES.map((id) => [id, { id, name: reason(`usage.source.${id}`) }]));

export function modelPart({ provider, model }: Pick<CallKind, 'provider' | 'model'>): UsagePart {
  const id = [provider, model].filter(Boolean).join('/');
  return id ? { id, name: id } : { id: 'unknown', name: reason('usage.unknownModel') };
}

/** It gives the same object for the same part. Days are stacked by source. */
function partFinder(by: UsageGrouping): (call: CountedCall) => UsagePart {
  if (by === 'session') return ({ chat }) => chat;
  if (by !== 'model') return ({ source }) => SOURCE_PARTS[source] as UsagePart;
  const byId = new Map<string, UsagePart>();
  const byKind = new Map<CallKind, UsagePart>();
  return ({ call: { kind } }) => {
    const known = byKind.get(kind);
    if (known) return known;
    const made = modelPart(kind);
    const part = byId.get(made.id) ?? made;
    byId.set(part.id, part);
    byKind.set(kind, part);
    return part;
  };
}

export function matcher(filters: readonly UsageFilter[]): (call: CountedCall) => boolean {
  const tests = filters.map((filter) => ({ filter, partOf: partFinder(filter.by) }));
  return (call) =>
    tests.every(({ filter, partOf }) => {
      const { id, agentId } = partOf(call);
      return id === filter.id && agentId === (filter.agentId ?? agentId);
    });
}

/** What one part spent on one day. */
export type Cell<Totals = Spending> = Readonly<{ day: number; part: UsagePart; totals: Totals }>;

function sumSpending(cells: readonly Cell[], field: keyof Spending): number {
  return cells.reduce((sum, { totals }) => sum + totals[field], 0);
}

export function chartOf(cells: readonly Cell[]): UsageChart {
  const ranked = [...groupBy(cells, ({ part }) => part)]
    .map(([part, own]) => ({ part, cost: sumSpending(own, 'cost'), totalTokens: sumSpending(own, 'totalTokens') }))
    .sort(dearestFirst)
    .map(({ part }) => part);
  const named = ranked.length > CHARTED_PARTS + 1 ? ranked.slice(0, CHARTED_PARTS) : ranked;
  const rest = { id: '', name: reason('usage.others', { amount: ranked.length - named.length }) };
  const parts = named.length < ranked.length ? [...named, rest] : named;
  const days = [...groupBy(cells, ({ day }) => day)].sort(([a], [b]) => a - b);
  return {
    parts: parts.map(({ id, name }) => ({ id, name })),
    days: days.map(([day, own]) => {
      const stacked = groupBy(own, ({ part }) => (named.includes(part) ? part : rest));
      const stack = (field: keyof Spending): number[] =>
        parts.map((part) => sumSpending(stacked.get(part) ?? [], field));
      return { date: dateOf(day), cost: stack('cost'), totalTokens: stack('totalTokens') };
    }),
  };
}

export function dayPart(date: string): UsagePart {
  return { id: date, name: date };
}

/** Days go in order, and anything else by cost. */
export function inOrder(by: UsageGrouping, groups: readonly UsageGroup[]): UsageGroup[] {
  return groups.toSorted(by === 'day' ? (a, b) => a.id.localeCompare(b.id) : dearestFirst);
}

function* groupsOf(by: UsageGrouping, cells: readonly Cell<Tally>[]): Steps<UsageGroup[]> {
  const grouped = groupBy(cells, ({ day, part }) => (by === 'day' ? day : part));
  const groups = yield* mapInSteps(grouped, ([which, own]) => {
    const { id, name, agentId, handle } = typeof which === 'number' ? dayPart(dateOf(which)) : which;
    return {
      id,
      name,
      ...(agentId && { agentId }),
      ...(handle && { handle }),
      ...sumTotals(own.map(({ totals }) => totals)),
    };
  });
  return inOrder(by, groups);
}

export type Figures = Pick<UsageReport, 'totals' | 'groups' | 'chart' | 'notes'>;

export function* countUsage(ledger: Ledger, range: DayRange, by: UsageGrouping): Steps<Figures> {
  const partOf = partFinder(by);
  const cells: Cell<Tally>[] = [];
  const byPart = new Map<UsagePart, Map<number, Tally>>();
  const doubtful = { unrecorded: 0, estimated: 0 };
  yield* countCalls(ledger, range, (counted) => {
    const { outcome, failed } = counted.call.kind;
    if (outcome === 'estimated' || (outcome === 'unrecorded' && !failed)) doubtful[outcome]++;
    if (!hasFigures(counted)) return;
    const { day } = counted;
    const part = partOf(counted);
    const days = byPart.get(part) ?? new Map<number, Tally>();
    let totals = days.get(day);
    if (!totals) {
      totals = emptyTally();
      byPart.set(part, days.set(day, totals));
      cells.push({ day, part, totals });
    }
    addCall(totals, counted);
  });

  const groups = yield* groupsOf(by, cells);
  const totals = sumTotals(groups);
  const damaged = ledger.transcripts.filter(({ log }) => log.damaged.length > 0).length;
  const notes: (Reason | 0)[] = [
    totals.unpricedCalls && reason('usage.note.unpriced', { amount: totals.unpricedCalls }),
    doubtful.estimated && reason('usage.note.estimated', { amount: doubtful.estimated }),
    doubtful.unrecorded && reason('usage.note.unrecorded', { amount: doubtful.unrecorded }),
    damaged && reason('usage.note.damaged', { amount: damaged }),
    reason('usage.note.coverage'),
  ];
  yield;
  return { totals, groups, chart: chartOf(cells), notes: notes.flatMap((note) => note || []) };
}
