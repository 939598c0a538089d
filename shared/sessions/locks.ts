import type { Config } from '../config/schema';
import { HOUR_MS, SECOND_MS } from '../time/units';
import { type Reason, reason } from '../words';

/** `pid` is null where the lock names no process. */
export type LockFacts = Readonly<{ path: string; pid: number | null; ageMs: number }>;

export function lockHolder({ pid, ageMs }: LockFacts): Reason {
  const ms = Math.floor(ageMs);
  return pid === null ? reason('lock.heldByUnknown', { ms }) : reason('lock.heldBy', { pid, ms });
}

export function whyLocked(lock: LockFacts): Reason {
  return reason('file.locked', { file: lock.path, holder: lockHolder(lock) });
}

/** A transcript is locked for one turn, and a config may allow long turns. */
export function outlastsAnyTurn({ ageMs }: LockFacts, config: Config): boolean {
  return ageMs > Math.max(HOUR_MS, 2 * (config.agents?.defaults?.timeoutSeconds ?? 0) * SECOND_MS);
}
