import type { Arrival } from '../../shared/chat/backlog';
import { Failure, toFailure } from '../../shared/failure';
import { replyRouteTo } from '../../shared/routing/reply-route';
import { sessionHandle } from '../../shared/sessions/row';
import { SECOND_MS } from '../../shared/time/units';
import { reason } from '../../shared/words';
import type { Insistence } from '../channels/adapter';
import { ChatQueues } from '../channels/chat-queues';
import type { Home } from '../home/home';
import { ReportOnce } from '../home/report-once';
import { backoffMs, pause } from '../net/retry';
import type { OwnQueue } from '../records/own-queue';
import type { SessionRecords } from '../records/records';
import type { Transaction } from '../store/write-queue';
import type { ActivityFeed } from './activity';
import { WAITING_IN_ALL, WAITING_PER_SESSION } from './lanes';

/** Short, so that waiting messages follow soon after the operator has mended whatever held them. */
const RETRY_EVERY_MS = 2 * SECOND_MS;
const SAVE = { despiteConfig: true, only: 'inbox' };

/** How a turn reports to the inbox. It does not begin once `signal` has aborted. */
export type Taking = Readonly<{ id: string; signal: AbortSignal; onRecorded(tx: Transaction): Promise<void> }>;

type Turns = Readonly<{
  /** Resolves after the turn. */
  run(arrival: Arrival, taking: Taking): Promise<unknown>;
  isBusy(arrival: Arrival): boolean;
  /** It goes ahead of what its chat has waiting, however much that is. */
  overtakes(arrival: Arrival): boolean;
}>;

/** `turn` settles after the turn, or when the message is left for the next start. */
export type Accepted = Readonly<{ id: string; turn: Promise<unknown> }>;

type Recorded = Readonly<{ turn?: Promise<unknown> }>;

/** `once` is for a caller who waits for the turn: what cannot be recorded is handed back with the cause, and not kept. */
export type Persistence = 'until-recorded' | 'once';

/** What must keep its order. A message's session would not do, since a change of the rules moves it. */
function chatOf(arrival: Arrival): string {
  if (!('message' in arrival))
    return 'system' in arrival
      ? `system ${sessionHandle(arrival.system.session)}`
      : `operator ${sessionHandle(arrival.operator.session)}`;
  const { channel, accountId, peerId, threadId } = arrival.message;
  return JSON.stringify([channel, accountId, peerId, threadId]);
}

/**
 * The way in for all that is acknowledged before its turn: a channel's message, a webhook, the operator's own. Each waits
 * here, on disk, until its transcript has it. Nothing else retries recording.
 */
export class Inbox {
  private readonly home: Home;
  private readonly queue: OwnQueue<Arrival>;
  private readonly saves = new ChatQueues();
  private readonly recordings = new ChatQueues();
  private readonly takenUp = new Map<string, AbortSignal>();
  private readonly open = new AbortController();
  private served = new AbortController();
  private unsaved = 0;
  /** One fault holds up many messages. */
  private readonly delays = new ReportOnce((error) =>
    this.home.emit('home.trouble', reason('inbox.delayed', { why: toFailure(error).reason })),
  );

  constructor(
    private readonly records: SessionRecords,
    private readonly activity: ActivityFeed,
    private readonly turns: Turns,
  ) {
    this.home = records.home;
    this.queue = records.backlog.inbox;
    this.served.abort();
  }

  /** Takes up all that an earlier run left, in the order that it came. */
  startServing(): void {
    this.served = new AbortController();
    for (const damage of this.queue.damaged) this.home.report(damage);
    this.resume(() => true);
  }

  /** Only the operator's own messages go on. The others stay on disk, as do any that still come. */
  stopServing(): void {
    this.served.abort();
  }

  close(): void {
    this.open.abort();
  }

  resume(chosen: (id: string, arrival: Arrival) => boolean): void {
    for (const [id, arrival] of this.queue.list()) {
      if (chosen(id, arrival) && this.takenUp.get(id)?.aborted !== false)
        void this.takeUp(id, arrival).turn.catch(() => {});
    }
  }

  /** Resolves once it is on disk, and recorded too if nothing is in the way. After a rejection nothing is kept. */
  async accept(arrival: Arrival, persistence?: Persistence): Promise<Accepted> {
    const chat = chatOf(arrival);
    const waiting = [...this.queue.items.values()].filter((each) => chatOf(each) === chat).length;
    if (waiting >= WAITING_PER_SESSION && !this.turns.overtakes(arrival))
      throw new Failure('too-many', reason('turn.queueFull', { limit: WAITING_PER_SESSION }));
    const id = await this.counted(() => this.save(arrival));
    const mustWait = this.recordings.isBusy(chat) || this.turns.isBusy(arrival);
    const { tried, turn } = this.takeUp(id, arrival, persistence);
    turn.catch(() => {});
    if (!mustWait) await tried;
    return { id, turn };
  }

  /** Resolves once it is on disk. It rejects only if the inbox is full, or the channel stops first. */
  insist(arrival: Arrival, { signal, onDelay }: Insistence): Promise<void> {
    const keep = async (): Promise<void> => {
      const id = await this.retrying(
        () => this.save(arrival),
        signal,
        (error) => onDelay(toFailure(error).reason),
      );
      void this.takeUp(id, arrival).turn.catch(() => {});
    };
    return this.counted(() => this.saves.run(chatOf(arrival), keep));
  }

  /** For whatever else of a turn could not be written at the time. */
  readonly keepTrying = (work: () => Promise<void>): void => {
    this.retrying(work, this.open.signal).catch(() => {});
  };

  private async counted<Value>(saving: () => Promise<Value>): Promise<Value> {
    if (this.queue.items.size + this.unsaved >= WAITING_IN_ALL)
      throw new Failure('too-many', reason('turn.queueFull', { limit: WAITING_IN_ALL }));
    this.unsaved++;
    return saving().finally(() => this.unsaved--);
  }

  private save(arrival: Arrival): Promise<string> {
    return this.home.write(async (tx) => {
      const id = this.queue.newId(this.home.clock.nowMs());
      await this.queue.add(tx, id, arrival);
      return id;
    }, SAVE);
  }

  /** Tries at least once, and gives up with the last error when `signal` aborts. */
  private async retrying<Value>(
    work: () => Promise<Value>,
    signal: AbortSignal,
    onFailure?: (error: unknown) => void,
  ): Promise<Value> {
    for (let failures = 1; ; failures++) {
      try {
        return await work();
      } catch (error) {
        if (signal.aborted) throw error;
        onFailure?.(error);
        await pause(backoffMs(failures, RETRY_EVERY_MS), AbortSignal.any([signal]));
      }
    }
  }

  /** The next from the same chat may enter its lane as soon as this one is recorded. */
  private takeUp(
    id: string,
    arrival: Arrival,
    persistence: Persistence = 'until-recorded',
  ): Readonly<{ tried: Promise<void>; turn: Promise<unknown> }> {
    const signal = ('operator' in arrival ? this.open : this.served).signal;
    this.takenUp.set(id, signal);
    let onTried = (): void => {};
    const tried = new Promise<void>((resolve) => {
      onTried = resolve;
    });
    const onFailure = (error: unknown): void => {
      onTried();
      this.delays.report(error);
    };
    const record = (): Promise<Recorded> => this.record(id, arrival, signal);
    const handBack = async (error: unknown): Promise<never> => {
      if (!signal.aborted) await this.withdraw(id);
      throw error;
    };
    const recorded = this.recordings
      .run(this.turns.overtakes(arrival) ? id : chatOf(arrival), () =>
        persistence === 'once' ? record().catch(handBack) : this.retrying(record, signal, onFailure),
      )
      .finally(() => {
        if (this.takenUp.get(id) === signal) this.takenUp.delete(id);
        onTried();
      });
    return { tried, turn: recorded.then(({ turn }) => turn) };
  }

  /** Resolves once the message needs the inbox no more, with the turn that is then under way. */
  private async record(id: string, arrival: Arrival, signal: AbortSignal): Promise<Recorded> {
    if (signal.aborted) throw new Failure('locked', reason('inbox.keptForLater'));
    // Another Tidewatch may have begun to serve, and taken it up.
    if (this.home.owner.kind !== 'none') this.records.backlog.refresh();
    if (!this.queue.items.has(id)) return {};
    let release = (): void => {};
    const recorded = new Promise<void>((resolve) => {
      release = resolve;
    });
    const onRecorded = async (tx: Transaction): Promise<void> => {
      await this.remove(tx, id);
      this.delays.clear();
      release();
    };
    const turn = this.turns.run(arrival, { id, signal, onRecorded });
    try {
      await Promise.race([recorded, turn]);
    } catch (error) {
      // What the operator typed is never dropped: a shelved session takes it once it has been reset.
      const { code, reason: why } = toFailure(error);
      if (code !== 'refused' || 'operator' in arrival) throw error;
      await this.home.write((tx) => this.remove(tx, id), SAVE);
      this.activity.add('refused', why, undefined, 'message' in arrival ? replyRouteTo(arrival.message) : undefined);
      return {};
    }
    turn.catch(this.home.report);
    return { turn };
  }

  /** If its file cannot go, its receipt keeps it from being recorded again. */
  private async remove(tx: Transaction, id: string): Promise<void> {
    this.queue.set(id, undefined);
    await this.queue.save(tx).catch(this.home.report);
  }

  private async withdraw(id: string): Promise<void> {
    this.queue.set(id, undefined);
    const save = (): Promise<void> => this.home.write((tx) => this.queue.save(tx), SAVE);
    await save().catch(() => this.keepTrying(save));
  }
}
