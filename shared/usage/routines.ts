import type { WasteFinding, WasteFix } from '../api/usage';
import { type HeartbeatPlan, heartbeatPlan } from '../chat/heartbeat';
import { agentConfig } from '../config/agents';
import type { Config } from '../config/schema';
import { periodText } from '../maintenance/reasons';
import { parseKey } from '../routing/keys';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/units';
import { median } from '../values';
import { type Reason, reason, type Text } from '../words';
import type { UsageChat } from './count';
import { USUAL_DAYS } from './days';
import { costText, sumTotals, type Tally } from './totals';

/** A run that starts from nothing takes 2,000 to 15,000. */
const LARGE_PROMPT_TOKENS = 20_000;
const RUNS_TO_TELL = 3;
const RUNS_JUDGED = 5;
/** One that has missed this many runs, and a day, has stopped. */
const RUNS_MISSED = 3;
const SLOWER_TIMES = 4;
const MONTH_MS = USUAL_DAYS * DAY_MS;

export type Run = Readonly<{ atMs: number; promptTokens: number; totals: Tally; failed: boolean; chat: UsageChat }>;

/** An agent's heartbeat, or the cron runs of one session. */
export type Routine = Readonly<{ source: 'heartbeat' | 'cron'; agentId: string; runs: readonly Run[] }>;

export type KnownJob = Readonly<{ id: string; name: string; enabled: boolean; cannotPause?: Reason }>;

/** `jobs` is null where they cannot be listed. */
export type RoutineFacts = Readonly<{ config: Config; nowMs: number; jobs: readonly KnownJob[] | null }>;

type Trouble = 'large' | 'failing';
type Remedy = Readonly<{ remedy: Reason; fix?: WasteFix; jobName?: Text }>;

function heartbeatRemedy(config: Config, agentId: string, plan: HeartbeatPlan, trouble: Trouble): Remedy {
  const slowerMs = Math.ceil((plan.everyMs * SLOWER_TIMES) / MINUTE_MS) * MINUTE_MS;
  const every = slowerMs % HOUR_MS === 0 ? `${slowerMs / HOUR_MS}h` : `${slowerMs / MINUTE_MS}m`;
  const change = trouble === 'failing' ? 'off' : plan.isolatedSession ? 'slow' : 'isolate';
  const [key, value] = ({ off: ['every', '0m'], slow: ['every', every], isolate: ['isolatedSession', true] } as const)[
    change
  ];
  const remedy = reason(`waste.remedy.${change}`, { period: periodText(slowerMs) });
  // The agent's own block would win over a change to the defaults.
  if (agentConfig(config, agentId)?.heartbeat?.[key] !== undefined)
    return { remedy: reason('waste.remedy.byHand', { remedy, key, value: JSON.stringify(value), agentId }) };
  return {
    remedy,
    fix: { kind: 'heartbeat', change, edits: [{ path: ['agents', 'defaults', 'heartbeat', key], value }] },
  };
}

/** Nothing, where it has been seen to since its last run. */
function remedyOf(
  { source, agentId }: Routine,
  { chat }: Run,
  trouble: Trouble,
  facts: RoutineFacts,
): Remedy | undefined {
  const { kind, id } = parseKey(chat.id);
  if (source === 'heartbeat') {
    const plan = heartbeatPlan(facts.config, agentId);
    const isMended = plan.everyMs === 0 || (trouble === 'large' && plan.isolatedSession && kind !== 'heartbeat');
    return isMended ? undefined : heartbeatRemedy(facts.config, agentId, plan, trouble);
  }
  if (kind !== 'cron') {
    const fix = chat.handle && trouble === 'large' ? ({ kind: 'reset', handle: chat.handle } as const) : undefined;
    return { remedy: reason('waste.remedy.inChat'), fix };
  }
  const job = facts.jobs?.find((each) => each.id.toLowerCase() === id);
  if (facts.config.cron?.enabled === false || (facts.jobs && !job?.enabled)) return undefined;
  const jobName = job?.name ?? chat.name;
  if (job?.cannotPause) return { jobName, remedy: reason('waste.remedy.job.builtIn') };
  return {
    jobName,
    remedy: reason(`waste.remedy.job.${trouble}`),
    fix: { kind: 'pause', jobId: job?.id ?? id, name: jobName },
  };
}

/** As the last runs were spaced, or for a heartbeat that has been slowed since, as it will be. */
function meanGapMs({ source, agentId }: Routine, runs: readonly Run[], { config }: RoutineFacts): number {
  const spanMs = (runs.at(-1)?.atMs ?? 0) - (runs[0]?.atMs ?? 0);
  const planned = source === 'heartbeat' ? heartbeatPlan(config, agentId).everyMs : 0;
  return Math.max(spanMs / (runs.length - 1), planned, MINUTE_MS);
}

function projection(sample: readonly Run[], gapMs: number): Reason {
  const runs = Math.round(MONTH_MS / gapMs);
  const totals = sumTotals(sample.map((run) => run.totals));
  if (totals.calls === 0) return reason('waste.month.failures', { runs });
  const times = runs / sample.length;
  const cost = costText({ ...totals, cost: totals.cost * times });
  const tokens = Math.round(totals.totalTokens * times);
  return cost ? reason('waste.month.cost', { cost, tokens, runs }) : reason('waste.month.tokens', { tokens, runs });
}

export function routineFinding(routine: Routine, facts: RoutineFacts): WasteFinding | undefined {
  const runs = routine.runs.toSorted((a, b) => a.atMs - b.atMs);
  const last = runs.at(-1);
  if (!last || runs.length < RUNS_TO_TELL) return undefined;
  const gapMs = meanGapMs(routine, runs.slice(-100), facts);
  if (facts.nowMs - last.atMs > Math.max(DAY_MS, RUNS_MISSED * gapMs)) return undefined;

  const failures = runs.slice(runs.findLastIndex(({ failed }) => !failed) + 1);
  const trouble = failures.length >= RUNS_TO_TELL ? 'failing' : 'large';
  const answered = runs.filter(({ totals }) => totals.calls > 0);
  const sample = (trouble === 'failing' ? failures : answered).slice(-RUNS_JUDGED);
  const promptTokens = Math.round(median(sample.map((run) => run.promptTokens)) ?? 0);
  const isLarge = Math.min(promptTokens, sample.at(-1)?.promptTokens ?? 0) >= LARGE_PROMPT_TOKENS;
  if (trouble === 'large' && (!isLarge || sample.length < RUNS_TO_TELL)) return undefined;
  const found = remedyOf(routine, last, trouble, facts);
  if (!found) return undefined;

  const { source, agentId } = routine;
  const { chat } = last;
  const { jobName: name = chat.name, ...remedy } = found;
  const spent = sumTotals(runs.map((run) => run.totals));
  return {
    id: `${source}.${trouble} ${agentId}${source === 'cron' ? ` ${chat.id}` : ''}`,
    title: reason(`waste.${source}.${trouble}`, { name, agentId }),
    evidence: [
      trouble === 'failing'
        ? reason('waste.evidence.failures', { amount: failures.length })
        : reason('waste.evidence.prompt', { amount: sample.length, tokens: promptTokens, name: chat.name }),
      reason('waste.evidence.spent', {
        runs: runs.length,
        tokens: spent.totalTokens,
        cost: costText(spent) ?? reason('usage.unpriced'),
      }),
    ],
    projection: projection(sample, gapMs),
    ...remedy,
    turns: {
      failed: trouble === 'failing',
      only: [
        { by: 'source', id: source },
        { by: 'session', id: chat.id, agentId: chat.agentId },
      ],
    },
  };
}
