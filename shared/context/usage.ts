import { defaultModel, describeModel, type ModelChoice, sessionModel } from '../config/models';
import type { Config } from '../config/schema';
import type { Session, SessionRow } from '../sessions/row';
import { amountOf, isRecord, textOf } from '../values';
import { openClawCompactionPoint, ownCompactionPoint } from './compaction-point';

const FALLBACK_WINDOW_TOKENS = 200_000;
const NONSENSE_PERCENT = 999;
/** Of the way to where compaction starts. */
const NEARLY_FULL = 0.9;
const TIGHT_PERCENT = 85;

/** The size of the latest prompt in a transcript. */
export type LastUsage = Readonly<{ promptTokens: number; estimated: boolean }>;

export type ContextUsage = Readonly<{
  /** Null where unknown; 0 only in a conversation that has had no turn. */
  used: number | null;
  window: number;
  /** The size at which older turns are summarised. */
  compactsAt: number;
  percent: number | null;
  source: 'store' | 'transcript' | 'estimate' | null;
  /** The figure is from before a change, such as a compaction, so it gives no percentage. */
  stale: boolean;
}>;

/** The window that a turn on this model has. `agents.defaults.contextTokens` can only narrow it. */
export function modelWindow(config: Config, { contextWindow }: ModelChoice): number {
  const limit = config.agents?.defaults?.contextTokens;
  return Math.min(contextWindow ?? limit ?? FALLBACK_WINDOW_TOKENS, limit ?? Number.POSITIVE_INFINITY);
}

export function contextWindow(config: Config, { agentId, row }: Omit<Session, 'key'>): number {
  const lastModel = (): number | null =>
    row.modelOverride
      ? null
      : describeModel(config, textOf(row.modelProvider) ?? '', textOf(row.model) ?? '').contextWindow;
  return (
    amountOf(row.contextTokens) ||
    config.agents?.defaults?.contextTokens ||
    lastModel() ||
    sessionModel(config, agentId, row)?.contextWindow ||
    defaultModel(config, agentId)?.contextWindow ||
    FALLBACK_WINDOW_TOKENS
  );
}

/** OpenClaw 2026.7 keeps the figure from before a compaction, as fresh, until the next turn has ended. */
function predatesCompaction(row: SessionRow): boolean {
  const { latestCompactionCheckpoint, compactionCheckpoints: all, totalTokens, endedAt } = row;
  const latest = latestCompactionCheckpoint ?? (Array.isArray(all) && all.at(-1));
  if (!isRecord(latest) || !totalTokens || [latest.tokensAfter, row.estimatedTotalTokens].includes(totalTokens))
    return false;
  return (amountOf(latest.createdAt) ?? 0) > (amountOf(endedAt) ?? Number.POSITIVE_INFINITY);
}

/** Above the window the row holds a running sum. A 0 that a turn has left in place was never measured. */
export function needsLastUsage(row: SessionRow, window: number): boolean {
  const stored = amountOf(row.totalTokens);
  return stored !== undefined && (stored > window || (stored === 0 && row.status === 'failed'));
}

export function contextUsage(
  config: Config,
  session: Session,
  lastUsage: () => LastUsage | undefined,
  isOurs = false,
): ContextUsage {
  const { row } = session;
  const window = contextWindow(config, session);
  const compactsAt = isOurs ? ownCompactionPoint(config, window) : openClawCompactionPoint(config, row, window);
  const unknown: ContextUsage = { used: null, window, compactsAt, percent: null, source: null, stale: false };
  const measured = (used: number, source: ContextUsage['source']): ContextUsage => {
    const percent = Math.max(Math.round((used / window) * 100), source === 'estimate' ? 1 : 0);
    return percent < NONSENSE_PERCENT ? { used, window, compactsAt, percent, source, stale: false } : unknown;
  };

  const stored = amountOf(row.totalTokens);
  if (stored === undefined) return unknown;
  if (needsLastUsage(row, window)) {
    const last = lastUsage();
    return last ? measured(last.promptTokens, last.estimated ? 'estimate' : 'transcript') : unknown;
  }
  if (row.totalTokensFresh === false || predatesCompaction(row))
    return { ...unknown, ...(stored && { used: stored, source: 'store' }), stale: true };
  return measured(stored, stored > 0 && row.estimatedTotalTokens === stored ? 'estimate' : 'store');
}

export function nearlyFullFrom({ compactsAt }: Pick<ContextUsage, 'compactsAt'>): number {
  return compactsAt * NEARLY_FULL;
}

export function isNearLimit(context: ContextUsage): boolean {
  return context.percent !== null && (context.used ?? 0) >= nearlyFullFrom(context);
}

/** Whether a context fits another model's window. Null where there is nothing to warn of. */
export function misfitOf(
  { used, window }: ContextUsage,
  newWindow: number,
): 'tooSmall' | 'tight' | 'fitUnknown' | null {
  if (used === null) return newWindow < window ? 'fitUnknown' : null;
  if (used > newWindow) return 'tooSmall';
  return used * 100 >= newWindow * TIGHT_PERCENT ? 'tight' : null;
}
