import PQueue from 'p-queue';
import { Failure } from '../../shared/failure';
import type { SessionName } from '../../shared/sessions/row';
import { sessionHandle } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import type { SessionRecords } from '../records/records';
import type { StopRequest } from './stop';

export const WAITING_PER_SESSION = 200;
export const WAITING_IN_ALL = 2000;

type Running = Readonly<{ own: AbortController; ended: Promise<unknown> }>;

/** Turns run in order within a session, and side by side across sessions. */
export class Lanes {
  private readonly queues = new Map<string, PQueue>();
  private readonly running = new Map<string, Running>();
  private stopping = new AbortController();
  private total = 0;

  constructor(private readonly records: SessionRecords) {}

  isBusy(session: SessionName): boolean {
    return this.queues.has(sessionHandle(session));
  }

  /** Takes its place in the queue before it returns, or throws if there is none. `signal` says that we, or this turn, are stopping. */
  run<Value>(session: SessionName, turn: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    const handle = sessionHandle(session);
    const full = (limit: number): Failure => new Failure('too-many', reason('turn.queueFull', { limit }));
    const queue = this.queues.get(handle) ?? new PQueue({ concurrency: 1 });
    if (queue.size >= WAITING_PER_SESSION) throw full(WAITING_PER_SESSION);
    if (this.total >= WAITING_IN_ALL) throw full(WAITING_IN_ALL);

    const { signal } = this.stopping;
    this.queues.set(handle, queue);
    this.total++;
    return queue.add(async () => {
      try {
        if (signal.aborted) throw new Failure('locked', reason('turn.stopping'));
        this.records.setBusy(session, true);
        const own = new AbortController();
        const ended = turn(AbortSignal.any([signal, own.signal]));
        this.running.set(handle, { own, ended });
        return await ended;
      } finally {
        this.running.delete(handle);
        this.total--;
        if (queue.size === 0) {
          this.queues.delete(handle);
          this.records.setBusy(session, false);
        }
      }
    });
  }

  /** Resolves once the session's running turn has ended, and says whether this is why. Those that wait go on. */
  async stop(session: SessionName, request: StopRequest): Promise<boolean> {
    const running = this.running.get(sessionHandle(session));
    running?.own.abort(request);
    await running?.ended.catch(() => {});
    return running?.own.signal.reason.heeded === true;
  }

  /** Gives turns a moment to finish, then stops those in flight and refuses those that wait. */
  async drain(graceMs: number): Promise<void> {
    const timer = setTimeout(() => this.stopping.abort(), graceMs);
    while (this.queues.size > 0) await Promise.all([...this.queues.values()].map((queue) => queue.onIdle()));
    clearTimeout(timer);
    this.stopping = new AbortController();
  }
}
