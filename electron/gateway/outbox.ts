import type { Outgoing } from '../../shared/chat/backlog';
import { attempt, Failure, type FailureData } from '../../shared/failure';
import { isStillLinked } from '../../shared/routing/dock';
import { normaliseAccountId } from '../../shared/routing/ids';
import { recipientId } from '../../shared/routing/reply-route';
import { HOUR_MS, SECOND_MS } from '../../shared/time/units';
import { type Reason, reason } from '../../shared/words';
import type { Delivery } from '../channels/adapter';
import { NotDelivered } from '../channels/not-delivered';
import type { Home } from '../home/home';
import { backoffMs, pause } from '../net/retry';
import type { OwnQueue } from '../records/own-queue';
import { uuidOfId } from '../records/own-queue';
import type { SessionRecords } from '../records/records';
import type { ActivityFeed } from './activity';

const RETRY_FOR_MS = HOUR_MS;
/** A caller who is told the outcome waits out pauses up to this long, so that a hiccup is no failure of theirs. */
const PATIENCE_MS = 2 * SECOND_MS;
/** Beyond this many that wait for the operator, the oldest lose their mark. Their text stays in the transcript. */
const MARKS_KEPT = 1000;

const SAVE = { despiteConfig: true, only: 'outbox' };

export type NewReply = Pick<Outgoing, 'session' | 'sessionId' | 'entryId' | 'route' | 'dockedBy' | 'text'>;

export type Send = (delivery: Delivery) => Promise<void>;

type Waiting = Readonly<{
  patient?: boolean;
  /** Called once the reply is the outbox's to remember. */
  onKept?(): Promise<void>;
}>;
type Caller = Waiting & Readonly<{ chat: string; tell(failure?: FailureData): void }>;
type Worker = { done: Promise<void>; alarm: AbortController };

function chatOf({ route }: Pick<Outgoing, 'route'>): string {
  return JSON.stringify([route.channel, normaliseAccountId(route.accountId), recipientId(route)]);
}

const isDue = ({ state }: Outgoing): boolean => state === 'waiting';

/**
 * Every reply waits here, on disk, until its channel has taken it. One that the channel did not take is tried again, in
 * order within its chat. One that may have arrived is never sent again but by the operator.
 */
export class Outbox {
  private readonly home: Home;
  private readonly queue: OwnQueue<Outgoing>;
  private readonly workers = new Map<string, Worker>();
  private readonly callers = new Map<string, Caller>();
  private send?: Send;
  private saving = false;

  constructor(
    private readonly records: SessionRecords,
    private readonly activity: ActivityFeed,
    private readonly keepTrying: (work: () => Promise<void>) => void,
  ) {
    this.home = records.home;
    this.queue = records.backlog.outbox;
  }

  /** Tries at once whatever an earlier run left, however old. */
  async start(send: Send): Promise<void> {
    for (const damage of this.queue.damaged) this.home.report(damage);
    for (const [id, reply] of this.queue.list()) {
      if (reply.state === 'sending') this.mark(id, { ...reply, state: 'unsure' }, reason('turn.unsent'));
    }
    await this.save();
    this.send = send;
    this.wake();
  }

  /** Resolves once the attempts under way have ended. What waits stays on disk. */
  async stop(): Promise<void> {
    this.send = undefined;
    const workers = [...this.workers.values()];
    for (const { alarm } of workers) alarm.abort();
    await Promise.all(workers.map(({ done }) => done));
  }

  /** Cuts every pause short, as when a channel has been set up anew. */
  wake(): void {
    for (const chat of new Set([...this.queue.items.values()].filter(isDue).map(chatOf))) this.work(chat);
  }

  /** For a reply that a crash caught before it got here. `start` sends it. */
  adopt(reply: NewReply): void {
    const sinceMs = this.home.clock.nowMs();
    this.queue.set(this.queue.newId(sinceMs), { ...reply, state: 'waiting', sinceMs, partsSent: 0 });
  }

  /** Resolves once the reply has been delivered, or with why it has not been so far. */
  async add(reply: NewReply, waiting: Waiting): Promise<FailureData | undefined> {
    const id = this.queue.newId(this.home.clock.nowMs());
    const outgoing = { ...reply, state: 'waiting', sinceMs: this.home.clock.nowMs(), partsSent: 0 } as const;
    if (this.send) return this.enqueue(id, outgoing, waiting);
    const failure = this.mark(id, { ...outgoing, state: 'failed' }, reason('turn.notServing'));
    await this.save();
    return failure;
  }

  async resend(id: string): Promise<void> {
    const reply = this.queue.items.get(id);
    if (!reply) throw new Failure('not-found', reason('outbox.gone'));
    if (!this.send) throw new Failure('refused', reason('outbox.needsServing'));
    const failure = await this.enqueue(id, { ...reply, state: 'waiting', sinceMs: this.home.clock.nowMs() }, {});
    if (failure) throw new Failure(failure.code, failure.reason);
  }

  async dismiss(id: string): Promise<void> {
    await this.home.write(async (tx) => {
      const reply = this.queue.items.get(id);
      if (!reply || (reply.state === 'sending' && this.send)) throw new Failure('not-found', reason('outbox.gone'));
      this.queue.set(id, undefined);
      await this.queue.save(tx);
    }, SAVE);
    this.wake();
  }

  private async enqueue(id: string, reply: Outgoing, waiting: Waiting): Promise<FailureData | undefined> {
    const chat = chatOf(reply);
    const earlier = this.callers.get(id);
    const told = new Promise<FailureData | undefined>((resolve) => {
      const tell = (failure?: FailureData): void => {
        earlier?.tell(failure);
        resolve(failure);
      };
      this.callers.set(id, { ...waiting, chat, tell });
    });
    if (this.queue.items.get(id)?.state !== 'sending') this.queue.set(id, reply);
    // Where nothing is ahead of it, the first write is the one that says it is being sent.
    const isBehind = this.workers.has(chat) || this.next(chat)?.[0] !== id;
    this.work(chat);
    if (isBehind) await this.save({ id, key: reply.session.key }).then(waiting.onKept);
    return told;
  }

  private next(chat: string): [string, Outgoing] | undefined {
    return this.queue.list().find(([, reply]) => isDue(reply) && chatOf(reply) === chat);
  }

  private work(chat: string): void {
    const running = this.workers.get(chat);
    running?.alarm.abort();
    if (running) return;
    const worker: Worker = { alarm: new AbortController(), done: Promise.resolve() };
    this.workers.set(chat, worker);
    worker.done = this.workOff(chat, worker).catch(this.home.report);
  }

  private async workOff(chat: string, worker: Worker): Promise<void> {
    try {
      let failures = 0;
      for (let next = this.next(chat); next && this.send; next = this.next(chat)) {
        worker.alarm = new AbortController();
        const refusal = await this.tryToSend(...next, this.send);
        failures = refusal ? failures + 1 : 0;
        if (refusal) await this.waitOut(chat, worker, refusal, backoffMs(failures));
      }
    } finally {
      this.workers.delete(chat);
      this.release(chat, reason('outbox.untilServing'), true);
    }
  }

  /** A new reply to the chat cuts our own pause short, and never one that the service asked for. */
  private async waitOut(chat: string, worker: Worker, refusal: NotDelivered, ownMs: number): Promise<void> {
    const askedMs = Math.min(refusal.retryAfterMs ?? 0, RETRY_FOR_MS);
    // What changed during the attempt, such as the channel's set-up, deserves one of its own.
    if (worker.alarm.signal.aborted && !askedMs) return;
    const startMs = performance.now();
    let leftMs = askedMs || ownMs;
    do {
      worker.alarm = new AbortController();
      this.release(chat, reason('outbox.retrying', { why: refusal.reason }), leftMs > PATIENCE_MS);
      if (this.send) await pause(leftMs, worker.alarm.signal);
      leftMs = startMs + askedMs - performance.now();
    } while (leftMs > 0 && this.send);
  }

  /** Gives the refusal where the reply is to be tried again. */
  private async tryToSend(id: string, waiting: Outgoing, send: Send): Promise<NotDelivered | undefined> {
    const { route, dockedBy, text, partsSent } = waiting;
    if (dockedBy && !isStillLinked(this.home.soundConfig, { ...dockedBy, route }))
      return this.redirect(id, waiting, dockedBy);
    this.queue.set(id, { ...waiting, state: 'sending' });
    const own = { id, key: waiting.session.key };
    const unsaved = await this.save(own);
    await this.callers.get(id)?.onKept?.();
    // The next start would believe the file, and send it a second time.
    if (unsaved && this.queue.isOnDisk(id)) {
      this.queue.set(id, { ...waiting, why: unsaved });
      return new NotDelivered(unsaved, { outcome: 'not-taken' });
    }
    const refusal = await send({ id: uuidOfId(id), route, text, partsSent }).then(() => undefined, NotDelivered.from);

    const reply = { ...waiting, partsSent: refusal?.partsSent ?? partsSent };
    const inTime = this.home.clock.nowMs() - reply.sinceMs < RETRY_FOR_MS;
    const retries = refusal?.outcome === 'not-taken' && inTime;
    let failure: FailureData | undefined;
    if (!refusal) this.queue.set(id, undefined);
    else if (retries) this.queue.set(id, { ...reply, why: refusal.reason });
    else if (refusal.outcome === 'not-taken')
      failure = this.mark(id, { ...reply, state: 'failed' }, reason('outbox.gaveUp', { why: refusal.reason }));
    else
      failure = this.mark(id, { ...reply, state: refusal.outcome === 'unsure' ? 'unsure' : 'failed' }, refusal.reason);
    if (retries && !waiting.why) this.tellOperator(reply, reason('outbox.retrying', { why: refusal.reason }));
    // Whoever resends it during the save waits for the next attempt.
    const caller = retries ? undefined : this.takeCaller(id);
    // A mark may have pushed older ones out.
    await this.save(failure ? undefined : own);
    caller?.tell(failure);
    return retries ? refusal : undefined;
  }

  /** An id that is no longer linked gets nothing more. The reply goes to the chat that asked, if one did. */
  private async redirect(
    id: string,
    reply: Outgoing,
    { person, from }: NonNullable<Outgoing['dockedBy']>,
  ): Promise<undefined> {
    const caller = this.callers.get(id);
    if (from) {
      const back = { ...reply, route: from, dockedBy: undefined, partsSent: 0 };
      if (caller) this.callers.set(id, { ...caller, chat: chatOf(back) });
      this.queue.set(id, back);
      this.work(chatOf(back));
    } else {
      const failure = this.mark(id, { ...reply, state: 'failed' }, reason('outbox.unlinked', { person }));
      this.takeCaller(id)?.tell(failure);
    }
    await this.save();
    return undefined;
  }

  private mark(id: string, reply: Outgoing, why: Reason): FailureData {
    this.queue.set(id, { ...reply, why });
    const marked = this.queue.list().filter(([, { state }]) => state === 'failed' || state === 'unsure');
    for (const [oldId] of marked.slice(0, -MARKS_KEPT)) this.queue.set(oldId, undefined);
    this.tellOperator(reply, why);
    return new Failure('delivery-failed', why).toJSON();
  }

  private tellOperator({ session, route }: Outgoing, why: Reason): void {
    const row = this.records.stores.of(session.agentId).rows.get(session.key) ?? {};
    this.activity.add('delivery-failed', why, { ...session, row }, route);
  }

  private takeCaller(id: string): Caller | undefined {
    const caller = this.callers.get(id);
    this.callers.delete(id);
    return caller;
  }

  private release(chat: string, why: Reason, evenPatient: boolean): void {
    for (const [id, caller] of this.callers) {
      if (caller.chat === chat && (evenPatient || !caller.patient))
        this.takeCaller(id)?.tell(new Failure('delivery-failed', why).toJSON());
    }
  }

  /** Gives why the disk would not take the record, which then follows when it can. */
  private async save(only?: Readonly<{ id: string; key: string }>): Promise<Reason | undefined> {
    const saveAll = async (): Promise<void> => {
      if (this.queue.hasUnsaved) await this.home.write((tx) => this.queue.save(tx), SAVE);
      this.saving = false;
    };
    // Under its session's name, it waits behind no other chat's.
    const saving = only
      ? this.home.write((tx) => this.queue.save(tx, [only.id]), { ...SAVE, only: only.key })
      : saveAll();
    const saved = await attempt(() => saving);
    if (saved.ok) return undefined;
    if (!this.saving) this.keepTrying(saveAll);
    this.saving = true;
    return saved.error.reason;
  }
}
