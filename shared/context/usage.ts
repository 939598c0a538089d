import type { Config } from '../config/schema';
import type { Session, SessionRow } from '../sessions/row';
import { amountOf, isRecord } from '../values';
import { openClawCompactionPoint, ownCompactionPoint } from './compaction-point';
import { sessionWindow, type ToldWindows } from './window';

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
  /** Nothing has said how large the window is, so `window`, and `percent` with it, is a guess. */
  windowGuessed?: true;
  /** The size at which older turns are summarised. */
  compactsAt: number;
  percent: number | null;
  source: 'store' | 'transcript' | 'estimate' | null;
  /** The figure is from before a change, such as a compaction, so it gives no percentage. */
  stale: boolean;
}>;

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

/** `toldWindows` is given where our own gateway answers, which compacts at another point than OpenClaw. */
export function contextUsage(
  config: Config,
  session: Session,
  lastUsage: () => LastUsage | undefined,
  toldWindows?: ToldWindows,
): ContextUsage {
  const { row } = session;
  const { tokens: window, guessed } = sessionWindow(config, session, toldWindows);
  const compactsAt = toldWindows ? ownCompactionPoint(config, window) : openClawCompactionPoint(config, row, window);
  const limits = { window, ...(guessed && { windowGuessed: true as const }), compactsAt };
  const unknown: ContextUsage = { used: null, ...limits, percent: null, source: null, stale: false };
  const measured = (used: number, source: ContextUsage['source']): ContextUsage => {
    const percent = Math.max(Math.round((used / window) * 100), source === 'estimate' ? 1 : 0);
    return percent < NONSENSE_PERCENT ? { used, ...limits, percent, source, stale: false } : unknown;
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

/** The share of the window that is in use, where both are known. */
export function knownPercent({ percent, windowGuessed }: ContextUsage): number | null {
  return windowGuessed ? null : percent;
}

export function isNearLimit(context: ContextUsage): boolean {
  return knownPercent(context) !== null && (context.used ?? 0) >= nearlyFullFrom(context);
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
