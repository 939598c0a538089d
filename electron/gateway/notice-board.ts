import { type Notice, withNotice } from '../../shared/chat/notices';
import type { SessionName } from '../../shared/sessions/row';
import { type Session, sessionHandle } from '../../shared/sessions/row';

const MAX_SESSIONS = 1000;

/** The notices that wait for each session's next turn. In memory, as OpenClaw's are. */
export class NoticeBoard {
  private readonly queues = new Map<string, readonly Notice[]>();

  add(session: SessionName, notice: Notice): void {
    const handle = sessionHandle(session);
    const queue = withNotice(this.queues.get(handle) ?? [], notice);
    this.queues.delete(handle);
    this.queues.set(handle, queue);
    const [oldest] = this.queues.keys();
    if (this.queues.size > MAX_SESSIONS && oldest) this.queues.delete(oldest);
  }

  /** Those of the session's present conversation. One queued before the session existed is for its first. */
  waitingFor(session: Session): readonly Notice[] {
    const queue = this.queues.get(sessionHandle(session)) ?? [];
    return queue.filter(({ sessionId }) => sessionId === undefined || sessionId === session.row.sessionId);
  }

  /** Takes these off once the model has seen them; any that came meanwhile stay. */
  remove(session: SessionName, seen: readonly Notice[]): void {
    const handle = sessionHandle(session);
    const left = (this.queues.get(handle) ?? []).filter((notice) => !seen.includes(notice));
    if (left.length > 0) this.queues.set(handle, left);
    else this.queues.delete(handle);
  }

  clear(session: SessionName): void {
    this.queues.delete(sessionHandle(session));
  }
}
