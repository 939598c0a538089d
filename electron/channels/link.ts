import type { ChannelStatus } from '../../shared/access/status';
import type { InboundMessage } from '../../shared/api/chat';
import { Failure, type FailureCode, toFailure } from '../../shared/failure';
import { errorDetail } from '../../shared/redact';
import { type ReplyRoute, recipientId, replyRouteTo } from '../../shared/routing/reply-route';
import { SECOND_MS } from '../../shared/time/units';
import { reason, say } from '../../shared/words';
import type { Adapter, AdapterContext, Incoming } from './adapter';
import { ChatQueues } from './chat-queues';
import { type ChannelPlan, type Connection, offStatus } from './plan';
import { backoffMs, pause, within } from './retry';
import { splitText } from './split';

const MAX_WAITING_MESSAGES = 1000;
const LAST_MESSAGES_MS = 2 * SECOND_MS;
/** A quick reply needs no sign that it is coming. */
const TYPING_AFTER_MS = 300;
/** The sign lasts 5 seconds on Telegram, and 10 on Discord. */
const TYPING_EVERY_MS = 4500;
/** Trying these again would change nothing. */
const FINAL_FAILURES: readonly FailureCode[] = ['invalid-input', 'too-large', 'forbidden', 'refused'];

const adapters: Record<Connection['kind'], () => Promise<(context: AdapterContext) => Adapter>> = {
  telegram: async () => (await import('./telegram')).startTelegram,
  discord: async () => (await import('./discord')).startDiscord,
  http: async () => (await import('./http')).startHttp,
};

type LinkHost = Readonly<{ take(link: Link, incoming: Incoming): Promise<boolean>; statusChanged(): void }>;

/** One bot or bridge while it is served: its adapter, its status, and the order of its messages each way. */
export class Link {
  private current: ChannelStatus;
  private readonly stopping = new AbortController();
  private readonly adapter: Promise<Adapter> | undefined;
  private readonly inbound = new ChatQueues();
  private readonly outbound = new ChatQueues();
  private readonly waiting = new Set<Promise<boolean>>();

  /** `plan` is replaced when only the access settings change, which needs no reconnection. */
  constructor(
    public plan: ChannelPlan,
    private readonly host: LinkHost,
  ) {
    const { connection } = plan;
    this.current = { ...offStatus(plan), state: connection ? 'connecting' : 'off' };
    if (!connection) return;
    const context: AdapterContext = {
      ...connection,
      signal: this.stopping.signal,
      take: (incoming) => host.take(this, incoming),
      report: (state, why = null, botName) => this.update({ state, reason: why, ...(botName ? { botName } : {}) }),
    };
    this.adapter = adapters[connection.kind]().then((start) => start(context));
    this.adapter.catch((error) => this.update({ state: 'failed', reason: toFailure(error).reason }));
  }

  get status(): ChannelStatus {
    return this.current;
  }

  /** A link that is reconnecting still tries: sending does not depend on the connection that receives. */
  get canSend(): boolean {
    return !['off', 'failed'].includes(this.current.state);
  }

  private update(change: Partial<ChannelStatus>): void {
    const next = { ...this.current, ...change };
    if (this.stopping.signal.aborted || JSON.stringify(next) === JSON.stringify(this.current)) return;
    this.current = next;
    this.host.statusChanged();
  }

  /** Tries until the message is on disk, or its sender has been told that it is not. False if stopped first. */
  async record(message: InboundMessage, receive: () => Promise<void>, keep: () => Promise<void>): Promise<boolean> {
    if (this.waiting.size >= MAX_WAITING_MESSAGES) return this.turnAway(message);
    const { signal } = this.stopping;
    const recording = this.inbound.run(`${message.peerId}:${message.threadId}`, async () => {
      for (let attempt = 1; !signal.aborted; attempt++) {
        try {
          await receive();
          if (attempt > 1 && this.current.state === 'connected') this.update({ reason: null });
          return true;
        } catch (error) {
          const failure = toFailure(error);
          if (FINAL_FAILURES.includes(failure.code)) return this.turnAway(message);
          this.update({ reason: reason('channel.notRecorded', { why: failure.reason }) });
          await pause(backoffMs(attempt), signal);
        }
      }
      if (!(await this.adapter)?.deliversOnce) return false;
      return keep().then(
        () => true,
        () => this.turnAway(message),
      );
    });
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
    await this.send(replyRouteTo(message), say(reason('channel.notTaken'))).catch(() => {});
    return !this.stopping.signal.aborted;
  }

  send(route: ReplyRoute, text: string): Promise<void> {
    const { channel, connection } = this.plan;
    return this.outbound.run(recipientId(route), async () => {
      const adapter = await this.adapter;
      if (!adapter) throw new Failure('delivery-failed', reason('channel.notConnected', { channel }));
      const parts = splitText(text, adapter.maxChars);
      for (const [sent, part] of parts.entries()) {
        try {
          await adapter.send(route, part);
        } catch (error) {
          const detail = errorDetail(error, [connection?.token, connection?.url]);
          const why = sent
            ? reason('channel.deliveredInPart', { channel, sent, parts: parts.length, detail })
            : reason('channel.deliveryFailed', { channel, detail });
          this.update({ deliveryProblem: why });
          throw new Failure('delivery-failed', why);
        }
      }
      this.update({ deliveryProblem: null });
    });
  }

  async stop(): Promise<void> {
    const adapter = await this.adapter?.catch(() => undefined);
    this.stopping.abort();
    await adapter?.finished;
    if (adapter?.deliversOnce) await within(LAST_MESSAGES_MS, Promise.allSettled(this.waiting));
  }
}
