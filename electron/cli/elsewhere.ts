import type { Elsewhere } from '../../shared/turn/reach';
import { type Reason, reason } from '../../shared/words';

/** Follows a warning that no message comes to a session. */
export function insteadLines(instead: readonly Elsewhere[] = []): Reason[] {
  return instead.length > 0 ? [reason('next.reachesInstead', { keys: instead.map(({ key }) => key).join(', ') })] : [];
}
