import * as z from 'zod';
import type { ConfigEdit } from '../config/edit/edits';
import { expecting } from '../expected';
import type { TokenCounts } from '../transcript/entry';
import type { UsageSource } from '../usage/packed-calls';
import type { Reason, Text } from '../words';
import { reads } from './operation';
import { agentIdSchema } from './sessions';
import type { ConversationRef } from './transcript';

const USAGE_GROUPINGS = ['day', 'session', 'model', 'source'] as const;
export type UsageGrouping = (typeof USAGE_GROUPINGS)[number];

/** `cost` is in USD, and leaves out the `unpricedCalls`. */
export type UsageTotals = TokenCounts &
  Readonly<{ calls: number; totalTokens: number; cost: number; unpricedCalls: number }>;

/** A day, a chat, a model or a source. A chat has an `agentId`, and while it has a row, a `handle`. */
export type UsagePart = Readonly<{ id: string; name: Text; agentId?: string; handle?: string }>;
export type UsageGroup = UsagePart & UsageTotals;

/** A day's figures are in the order of `parts`. Days with no call are left out. */
export type UsageChart = Readonly<{
  parts: readonly UsagePart[];
  days: readonly Readonly<{ date: string; cost: readonly number[]; totalTokens: readonly number[] }>[];
}>;

export type UsageReport = Readonly<{
  since: string;
  until: string;
  by: UsageGrouping;
  /** `openclaw`: these are the gateway's own figures, which count a copied transcript again. */
  countedBy: 'tidewatch' | 'openclaw';
  totals: UsageTotals;
  groups: readonly UsageGroup[];
  chart: UsageChart;
  /** What the figures do not cover. */
  notes: readonly Reason[];
  /** What could not be read, and so is missing. */
  problems: readonly Reason[];
}>;

export type UsageTurn = UsageTotals &
  Readonly<{
    atMs: number;
    chat: UsagePart;
    source: UsageSource;
    model: Text;
    conversation: ConversationRef;
    /** Its first message. Both are absent where that cannot be opened. */
    itemId?: string;
    opening?: string;
  }>;

export type WasteFix =
  | Readonly<{ kind: 'heartbeat'; change: 'isolate' | 'slow' | 'off'; edits: readonly ConfigEdit[] }>
  | Readonly<{ kind: 'pause'; jobId: string; name: Text }>
  /** `daysOver`: how many of the last 30 cost more. */
  | Readonly<{ kind: 'budget'; usd: number; daysOver: number }>
  | Readonly<{ kind: 'reset'; handle: string }>;

export type WasteFinding = Readonly<{
  id: string;
  title: Reason;
  evidence: readonly Reason[];
  /** What 30 days of it come to. */
  projection: Reason;
  remedy: Reason;
  fix?: WasteFix;
  /** Where its turns are. */
  turns: TurnsQuery;
}>;

const date = z
  .string()
  .trim()
  .pipe(z.iso.date(expecting('expected.date')));
/** Local days, both included. By default, the last 30. */
const range = z.object({ since: date.optional(), until: date.optional() });

const filter = z.object({
  by: z.enum(USAGE_GROUPINGS).exclude(['day']),
  id: z.string().max(2048),
  agentId: agentIdSchema.optional(),
});
export type UsageFilter = z.infer<typeof filter>;

const turnsQuery = range.extend({ only: z.array(filter).max(3).default([]), failed: z.boolean().optional() });
export type TurnsQuery = z.input<typeof turnsQuery>;

export const usageQuery = range.extend({ by: z.enum(USAGE_GROUPINGS).default('day') });
export const dailyBudgetSchema = z.number().positive().max(1_000_000);

export const usageOperations = {
  'usage.report': reads<UsageReport>()(usageQuery),
  /** The dearest that pass every filter of `only`. With `failed`, of those that failed. */
  'usage.turns': reads<UsageTurn[]>()(turnsQuery.extend({ limit: z.int().min(1).max(100).default(20) })),
  /** Judged from the last 30 days. `unchecked` says what could not be looked for. */
  'usage.waste': reads<Readonly<{ findings: readonly WasteFinding[]; unchecked: Reason | null }>>()(
    z.object({ dailyBudget: dailyBudgetSchema.optional() }),
  ),
};

export type UsageEvents = {
  /** While transcripts are being read for the first time. */
  'usage.progress': { fraction: number };
};
