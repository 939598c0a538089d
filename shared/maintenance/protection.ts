import { isAutomated, isMainKey, type ParsedKey, parseKey } from '../routing/keys';
import type { SessionRow } from '../sessions/row';
import { HOUR_MS } from '../time/units';
import { amountOf } from '../values';
import type { MaintenancePolicy } from './policy';

/** Each has its sentence, `cleanup.kept.<protection>`. */
export type Protection = 'active' | 'main' | 'pinned' | 'kept' | 'thread' | 'group' | 'direct' | 'recent' | 'shelved';

export type ProtectionContext = Readonly<{
  policy: MaintenancePolicy;
  nowMs: number;
  /** Sessions with a turn in flight or something in a queue, and `--active-key`. */
  activeKeys?: ReadonlySet<string>;
  /** The `sessionId` of each conversation that the operator keeps. */
  keptIds?: ReadonlySet<string>;
}>;

/** A crash leaves `status: "running"` behind for good, so it is believed only this long after the row was written. */
const RUNNING_BELIEVED_MS = HOUR_MS;

/** Why age, the cap and the disk budget must pass a session by; nothing if they may take it. */
export function protectionOf(
  key: string,
  row: SessionRow,
  { policy, nowMs, activeKeys, keptIds }: ProtectionContext,
  parsed: ParsedKey = parseKey(key),
): Protection | undefined {
  const idleMs = nowMs - (amountOf(row.updatedAt) ?? 0);
  if (activeKeys?.has(key) || (row.status === 'running' && idleMs <= RUNNING_BELIEVED_MS)) return 'active';
  if (isMainKey(key)) return 'main';
  if (row.pinnedAt !== undefined && row.pinnedAt !== null) return 'pinned';
  if (keptIds?.has(row.sessionId ?? '')) return 'kept';
  if (policy.shelves && row.archivedAt) return 'shelved';
  if (isAutomated(parsed.kind)) return undefined;

  const chatType = row.chatType ?? row.origin?.chatType;
  if (parsed.thread || chatType === 'thread') return 'thread';
  if (parsed.kind === 'group' || parsed.kind === 'channel' || chatType === 'group' || chatType === 'channel') {
    return 'group';
  }
  if (policy.shelves && parsed.kind === 'direct') return 'direct';
  return policy.preserveRecentMs !== null && idleMs <= policy.preserveRecentMs ? 'recent' : undefined;
}

/** The repairs may take a group or a thread, but no step at all takes one of these. */
export function isUntouchable(protection: Protection | undefined): boolean {
  return protection === 'active' || protection === 'main' || protection === 'pinned' || protection === 'kept';
}
