import type { Config } from '../config/schema';
import type { SessionRow } from '../sessions/row';
import { amountOf, isRecord } from '../values';

const RESERVE_TOKENS = 20_000;
const OLDER_LEAST_PROMPT_TOKENS = 8000;

/** Our own gateway's. Room must stay for the reply, but never so much that a small window compacts on every turn. */
export function ownCompactionPoint(config: Config, window: number): number {
  const reserve = config.agents?.defaults?.compaction?.reserveTokens;
  return Math.floor(
    window - (reserve === undefined ? Math.min(RESERVE_TOKENS, window / 8) : Math.min(reserve, window / 2)),
  );
}

/** A large reserve beside a large system prompt would have every turn compacted, so the history gets a third of the rest. */
export function isPastCompactionPoint(config: Config, window: number, systemTokens: number, used: number): boolean {
  return used > Math.max(ownCompactionPoint(config, window), systemTokens + (window - systemTokens) / 3);
}

/** What OpenClaw noted at the session's last turn, or else what its generation reserves by default. */
export function openClawCompactionPoint(
  config: Config,
  { contextBudgetStatus: noted }: SessionRow,
  window: number,
): number {
  const point = isRecord(noted) && noted.contextTokenBudget === window && amountOf(noted.promptBudgetBeforeReserve);
  if (point) return Math.min(point, window);
  if (config.generation === 'sqlite') return Math.ceil(window - Math.min(RESERVE_TOKENS, window / 4));
  const { reserveTokens = 0, reserveTokensFloor } = config.agents?.defaults?.compaction ?? {};
  const reserve = Math.max(reserveTokens, amountOf(reserveTokensFloor) ?? RESERVE_TOKENS);
  return Math.ceil(Math.max(window - reserve, Math.min(OLDER_LEAST_PROMPT_TOKENS, window / 2)));
}
