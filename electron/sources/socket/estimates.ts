import { type SessionTimes, sessionTimes } from '../../../shared/lifecycle/times';
import { type Session, sessionHandle } from '../../../shared/sessions/row';
import { amountOf } from '../../../shared/values';
import type { Connection } from './connection';
import { estimateTimes, type LastReset, type TimesEstimate } from './history';

type Estimate = TimesEstimate & Readonly<{ sessionId?: string; updatedAt?: number }>;

/** The times that resets count from, as far as they have been read off each conversation. */
export class Estimates {
  private readonly byHandle = new Map<string, Estimate>();

  constructor(private readonly connection: Connection) {}

  timesOf(session: Session, nowMs: number): SessionTimes {
    const { row } = session;
    const estimate = this.of(session);
    // A gateway's clock may run a little ahead of ours, and a time in the future would count as none.
    const past = (time?: number): number | undefined => time && Math.min(time, nowMs);
    const lastInteractionAt = past(amountOf(row.lastInteractionAt) ?? estimate?.lastInteractionAt);
    const sessionStartedAt = past(estimate?.sessionStartedAt ?? lastInteractionAt ?? row.updatedAt);
    return { ...sessionTimes({ sessionStartedAt, lastInteractionAt }, nowMs, () => undefined), estimated: true };
  }

  lastResetOf(session: Session): LastReset | undefined {
    return this.of(session)?.lastReset;
  }

  /** A conversation that cannot be read must not hide its row, which then counts from its last update. */
  async update(session: Session): Promise<void> {
    const handle = sessionHandle(session);
    const { sessionId, updatedAt } = session.row;
    const before = this.of(session);
    if (before && before.updatedAt === updatedAt) return;
    const times = await estimateTimes(this.connection, session).catch(() => undefined);
    if (!times || (this.byHandle.get(handle)?.updatedAt ?? 0) > (updatedAt ?? 0)) return;
    // An empty conversation began at the update that we first saw; a rename or a pin since then has not moved it.
    const sessionStartedAt = times.sessionStartedAt ?? before?.sessionStartedAt ?? updatedAt;
    this.byHandle.set(handle, { ...times, sessionStartedAt, sessionId, updatedAt });
  }

  keepOnly(sessions: readonly Session[]): void {
    const handles = new Set(sessions.map(sessionHandle));
    for (const handle of this.byHandle.keys()) if (!handles.has(handle)) this.byHandle.delete(handle);
  }

  private of(session: Session): Estimate | undefined {
    const known = this.byHandle.get(sessionHandle(session));
    return known?.sessionId === session.row.sessionId ? known : undefined;
  }
}
