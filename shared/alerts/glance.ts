import { knownPercent } from '../context/usage';
import type { SessionView } from '../sessions/view';
import { isPeoplesChat } from './gather';

export type Glance = Readonly<{
  nextReset: Readonly<{ session: SessionView; dueAtMs: number }> | null;
  fullest: Readonly<{ session: SessionView; percent: number }> | null;
}>;

/** What the tray shows. An expired chat is left out of both: its next message starts afresh. */
export function glanceAt(sessions: readonly SessionView[], nowMs: number): Glance {
  let nextReset: Glance['nextReset'] = null;
  let fullest: Glance['fullest'] = null;
  for (const session of sessions.filter(isPeoplesChat)) {
    const dueAtMs = session.reset?.dueAt ?? Infinity;
    const percent = knownPercent(session.context) ?? 0;
    if (dueAtMs <= nowMs) continue;
    if (dueAtMs < (nextReset?.dueAtMs ?? Infinity)) nextReset = { session, dueAtMs };
    if (percent > (fullest?.percent ?? 0)) fullest = { session, percent };
  }
  return { nextReset, fullest };
}
