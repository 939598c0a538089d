import PQueue from 'p-queue';
import { Failure } from '../../shared/failure';
import type { SessionName } from '../../shared/sessions/row';
import { sessionHandle } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import type { SessionRecords } from '../records/records';

export const WAITING_PER_SESSION = 200;
export const WAITING_IN_ALL = 2000;

/** Turns run in order within a session, and side by side across sessions. */
export class Lanes {
  private readonly queues = new Map<string, PQueue>();
  private stopping = new AbortController();
  private total = 0;

  constructor(private readonly records: SessionRecords) {}

  isBusy(session: SessionName): boolean {
    return this.queues.has(sessionHandle(session));
  }

  /** Takes its place in the queue before it returns, or throws if there is none. `signal` says that we are stopping. */
  run<Value>(session: SessionName, turn: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const handle = sessionHandle(session);
    const full = (limit: number): Failure => new Failure('too-many', reason('turn.queueFull', { limit }));
    const queue = this.queues.get(handle) ?? new PQueue({ concurrency: 1 });
    if (queue.size >= WAITING_PER_SESSION) throw full(WAITING_PER_SESSION);
    if (this.total >= WAITING_IN_ALL) throw full(WAITING_IN_ALL);

    const { signal } = this.stopping;
    if (!this.queues.has(handle)) this.records.setBusy(session, true);
    this.queues.set(handle, queue);
    this.total++;
    return queue.add(async () => {
      try {
        if (signal.aborted) throw new Failure('locked', reason('turn.stopping'));
        // A signal of its own, so that listeners do not pile up on the shared one.
        return await turn(AbortSignal.any([signal]));
      } finally {
        this.total--;
        if (queue.size === 0) {
          this.queues.delete(handle);
          this.records.setBusy(session, false);
        }
      }
    });
  }

  /** Gives turns a moment to finish, then stops those in flight and refuses those that wait. */
  async drain(graceMs: number): Promise<void> {
    const timer = setTimeout(() => this.stopping.abort(), graceMs);
    while (this.queues.size > 0) await Promise.all([...this.queues.values()].map((queue) => queue.onIdle()));
    clearTimeout(timer);
    this.stopping = new AbortController();
  }
}
