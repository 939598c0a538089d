import { isRunning, type Session, sessionHandle } from '../../shared/sessions/row';

/** Which of OpenClaw's rows have a turn in flight. A row stays "running" after some aborts, and after a crash. */
export class ForeignRuns {
  private readonly idleAsOf = new Map<string, number | undefined>();

  isLive(session: Session): boolean {
    if (!isRunning(session.row)) return false;
    const handle = sessionHandle(session);
    return !this.idleAsOf.has(handle) || this.idleAsOf.get(handle) !== session.row.updatedAt;
  }

  /** It holds until the row is next updated. */
  markIdle(session: Session): void {
    this.idleAsOf.set(sessionHandle(session), session.row.updatedAt);
  }
}
