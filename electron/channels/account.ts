import { randomUUID } from 'node:crypto';
import type { GroupMove } from '../../shared/access/own-settings';
import type { ChannelStatus } from '../../shared/access/status';
import type { InboundMessage } from '../../shared/api/chat';
import { causeOf } from '../../shared/causes';
import type { MenuCommand } from '../../shared/chat/commands';
import { Failure, toFailure } from '../../shared/failure';
import { type ReplyRoute, replyRouteTo } from '../../shared/routing/reply-route';
import { SECOND_MS } from '../../shared/time/units';
import { type Language, type Reason, reason, say } from '../../shared/words';
import { pause, within } from '../net/retry';
import type { Adapter, AdapterContext, Delivery, Incoming, Insistence } from './adapter';
import { NotDelivered } from './not-delivered';
import { type ChannelPlan, type Connection, offStatus } from './plan';

const LAST_MESSAGES_MS = 2 * SECOND_MS;
/** A quick reply needs no sign that it is coming. */
const TYPING_AFTER_MS = 300;
/** The sign lasts 5 seconds on Telegram, and 10 on Discord. */
const TYPING_EVERY_MS = 4500;
/** A connection that comes back sooner than this was no outage. */
const DOWN_AFTER_MS = 30 * SECOND_MS;

const adapters: Record<Connection['kind'], () => Promise<(context: AdapterContext) => Adapter>> = {
  telegram: async () => (await import('./telegram')).startTelegram,
  discord: async () => (await import('./discord')).startDiscord,
  http: async () => (await import('./http')).startHttp,
};

type AccountHost = Readonly<{
  take(account: ChannelAccount, incoming: Incoming): Promise<boolean>;
  groupMoved(account: ChannelAccount, move: GroupMove): void;
  commands(): readonly MenuCommand[];
  language(): Language;
  statusChanged(): void;
  nowMs(): number;
}>;

/** One bot or bridge while it is served: its adapter and its status. */
export class ChannelAccount {
  private current: ChannelStatus;
  private changedAtMs = 0;
  private offered = '';
  private readonly stopping = new AbortController();
  private readonly adapter: Promise<Adapter> | undefined;
  private readonly waiting = new Set<Promise<boolean>>();

  /** `plan` is replaced when only the access settings change, which needs no reconnection. */
  constructor(
    public plan: ChannelPlan,
    private readonly host: AccountHost,
  ) {
    const { connection } = plan;
    this.current = { ...offStatus(plan), state: connection ? 'connecting' : 'off' };
    if (!connection) return;
    const context: AdapterContext = {
      ...connection,
      signal: this.stopping.signal,
      take: (incoming) => host.take(this, incoming),
      report: (state, why = null, bot) => {
        this.update({ state, reason: why, ...bot });
        this.offerCommands();
      },
      groupMoved: (move) => host.groupMoved(this, { ...move, channel: plan.channel }),
    };
    this.adapter = adapters[connection.kind]().then((start) => start(context));
    this.adapter.catch((error) => this.update({ state: 'failed', reason: toFailure(error).reason }));
  }

  get status(): ChannelStatus {
    return this.current;
  }

  /** An account that is reconnecting still tries: sending does not depend on the connection that receives. */
  get canSend(): boolean {
    return !['off', 'failed'].includes(this.current.state);
  }

  get isDown(): boolean {
    const { state } = this.current;
    return state === 'failed' || (state === 'retrying' && this.host.nowMs() - this.changedAtMs >= DOWN_AFTER_MS);
  }

  private update(change: Partial<ChannelStatus>): void {
    const next = { ...this.current, ...change };
    if (this.stopping.signal.aborted || JSON.stringify(next) === JSON.stringify(this.current)) return;
    if (next.state !== this.current.state) this.changedAtMs = this.host.nowMs();
    this.current = next;
    this.host.statusChanged();
  }

  /** Typed commands work without the menu, so a service that refuses it is asked again only at the next connection. */
  offerCommands(): void {
    if (this.current.state !== 'connected') return;
    const [commands, language] = [this.host.commands(), this.host.language()];
    const menu = JSON.stringify([commands, language]);
    if (menu === this.offered) return;
    this.offered = menu;
    this.adapter
      ?.then((adapter) => adapter.offerCommands?.(commands, language))
      .catch(() => {
        this.offered = '';
      });
  }

  async removeWebhook(): Promise<void> {
    const adapter = await this.adapter;
    await adapter?.removeWebhook?.().catch((error) => {
      const detail = causeOf(adapter.judge(error).cause, [this.plan.connection?.token]);
      throw new Failure('unreachable', reason('channel.webhookKept', { detail }));
    });
  }

  /** True once the message is on disk, or its sender has been told that it is not. False if it will come again. */
  async record(message: InboundMessage, receive: (insistence: Insistence) => Promise<void>): Promise<boolean> {
    const { signal } = this.stopping;
    const onDelay = (why: Reason): void => this.update({ reason: reason('channel.notRecorded', { why }) });
    const recording = receive({ signal, onDelay }).then(
      () => {
        if (this.current.reason?.code === 'channel.notRecorded') this.update({ reason: null });
        return true;
      },
      async () => (signal.aborted && !(await this.adapter)?.deliversOnce ? false : this.turnAway(message)),
    );
    this.waiting.add(recording);
    return recording.finally(() => this.waiting.delete(recording));
  }

  /** Gives back the way to end it. Nothing waits for the sign, and it ends quietly at its first failure. */
  showTyping(route: ReplyRoute): () => void {
    const ending = new AbortController();
    const { signal } = ending;
    const show = async (): Promise<void> => {
      const adapter = await this.adapter;
      for (await pause(TYPING_AFTER_MS, signal); adapter?.showTyping && !signal.aborted; ) {
        await adapter.showTyping(route, signal);
        await pause(TYPING_EVERY_MS, signal);
      }
    };
    show().catch(() => {});
    return () => ending.abort();
  }

  private async turnAway(message: InboundMessage): Promise<boolean> {
    // A failure to say so shows in the status.
    const notice = {
      id: randomUUID(),
      route: replyRouteTo(message),
      text: say(reason('channel.notTaken'), this.host.language()),
      partsSent: 0,
    };
    await this.send(notice).catch(() => {});
    return !this.stopping.signal.aborted;
  }

  /** One attempt, which rejects with `NotDelivered`. The outbox keeps the order and tries again. */
  async send({ id, route, text, partsSent }: Delivery): Promise<void> {
    const { channel, connection } = this.plan;
    const adapter = await this.adapter;
    if (!adapter) throw new NotDelivered(reason('channel.notConnected', { channel }), { outcome: 'not-taken' });
    const parts = adapter.partsOf(text);
    for (const [sent, part] of [...parts.entries()].slice(partsSent)) {
      try {
        await part(route, sent === 0 ? id : `${id}-${sent}`);
      } catch (error) {
        const verdict = adapter.judge(error);
        const detail = causeOf(verdict.cause, [connection?.token, connection?.url]);
        const whole = reason(verdict.outcome === 'unsure' ? 'channel.unconfirmed' : 'channel.deliveryFailed', {
          channel,
          detail,
        });
        const why = sent ? reason('channel.deliveredInPart', { channel, sent, parts: parts.length, detail }) : whole;
        this.update({ deliveryProblem: why });
        throw new NotDelivered(why, verdict, sent);
      }
    }
    this.update({ deliveryProblem: null });
  }

  async stop(): Promise<void> {
    const adapter = await this.adapter?.catch(() => undefined);
    this.stopping.abort();
    await adapter?.finished;
    if (adapter?.deliversOnce) await within(LAST_MESSAGES_MS, Promise.allSettled(this.waiting));
  }
}
