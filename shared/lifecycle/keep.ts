import { parseKey } from '../routing/keys';
import { type Reason, reason } from '../words';

/** The operator's word that no rule is to reset a conversation before `untilMs`, or with null, until it is released. */
export type Keep = Readonly<{ untilMs: number | null }>;

export function isKept(keep: Keep | undefined, nowMs: number): keep is Keep {
  return keep !== undefined && (keep.untilMs === null || nowMs < keep.untilMs);
}

export function whyNotKept(key: string): Reason | null {
  const { kind } = parseKey(key);
  return kind === 'cron' || kind === 'heartbeat' ? reason('keep.no.rerun') : null;
}
