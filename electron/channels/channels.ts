import { isDeepStrictEqual } from 'node:util';
import PQueue from 'p-queue';
import { changesToAdmit } from '../../shared/access/admit';
import { type Access, decideAccess, type Visit } from '../../shared/access/decide';
import type { OwnChannels } from '../../shared/access/own-settings';
import type { ChannelStatus, Stranger } from '../../shared/access/status';
import type { Sent } from '../../shared/access/waiting';
import type { ConfigEdit } from '../../shared/config/edit/edits';
import type { Environment } from '../../shared/config/expand';
import type { Config } from '../../shared/config/schema';
import { Failure } from '../../shared/failure';
import { normaliseAccountId } from '../../shared/routing/ids';
import { type ReplyRoute, recipientId } from '../../shared/routing/reply-route';
import { defaultAccountId } from '../../shared/routing/route';
import { reason } from '../../shared/words';
import type { Delivery, Incoming, Insistence } from './adapter';
import { Link } from './link';
import { NotDelivered } from './not-delivered';
import { planChannels } from './plan';

const MAX_STRANGERS = 100;

export type ChannelsHost = Readonly<{
  config(): Config;
  ownSettings(): OwnChannels;
  env(): Environment;
  /** Resolves once the message is on disk, before the reply. After a rejection it is not acknowledged. */
  receive(sent: Sent, insistence: Insistence): Promise<void>;
  /** The channels are as the config now has them. */
  synced(): void;
  refused(stranger: Stranger): void;
  /** `statuses()` or `strangers()` has changed. */
  statusChanged(): void;
}>;

function linkId({ channel, accountId }: { channel: string; accountId: string }): string {
  return `${channel}/${accountId}`;
}

/** Every channel of a home that is being served. */
export class Channels {
  private links = new Map<string, Link>();
  /** Oldest first. */
  private readonly refusals = new Map<string, { stranger: Stranger; visit: Visit }>();
  private readonly changes = new PQueue({ concurrency: 1 });
  /** Every channel that the settings name has its link, so one that has none does not exist. */
  private complete = false;

  constructor(private readonly host: ChannelsHost) {}

  /** Starts, restarts or stops adapters to match the config. It does not wait for them to connect. */
  sync(): Promise<void> {
    return this.changes.add(async () => {
      const { host } = this;
      this.complete = false;
      const plans = await planChannels(host.config(), host.ownSettings(), host.env());
      const kept = new Map<string, Link>();
      for (const plan of plans) {
        const link = this.links.get(linkId(plan));
        if (!link || !isDeepStrictEqual([link.plan.connection, link.plan.off], [plan.connection, plan.off])) continue;
        link.plan = plan;
        kept.set(linkId(plan), link);
      }
      // Old links go first: two pollers of one bot would fight.
      await Promise.all([...this.links].flatMap(([id, link]) => (kept.has(id) ? [] : link.stop())));
      const linkHost = { take: this.take.bind(this), statusChanged: () => host.statusChanged() };
      this.links = new Map(plans.map((plan) => [linkId(plan), kept.get(linkId(plan)) ?? new Link(plan, linkHost)]));
      this.complete = true;
      this.reviewRefusals();
      host.statusChanged();
      host.synced();
    });
  }

  /** Gives the links that have failed, or are waiting to retry, a fresh start. */
  async reconnect(): Promise<void> {
    await this.stopLinks(({ status }) => ['failed', 'retrying'].includes(status.state));
    await this.sync();
  }

  stop(): Promise<void> {
    return this.stopLinks(() => true);
  }

  private stopLinks(chosen: (link: Link) => boolean): Promise<void> {
    return this.changes.add(async () => {
      this.complete = false;
      const stopping = [...this.links].filter(([, link]) => chosen(link));
      for (const [id] of stopping) this.links.delete(id);
      await Promise.all(stopping.map(([, link]) => link.stop()));
    });
  }

  statuses(): ChannelStatus[] {
    return [...this.links.values()].map((link) => link.status);
  }

  canDeliver(channel: string): boolean {
    return [...this.links.values()].some((link) => link.plan.channel === channel && link.canSend);
  }

  private linkFor(route: ReplyRoute): Link | undefined {
    const { channel } = route;
    const accountId = normaliseAccountId(route.accountId);
    const first = this.links.get(linkId({ channel, accountId: 'default' }));
    // A bridge serves all its accounts, but one bot never speaks for another.
    return (
      this.links.get(linkId({ channel, accountId })) ??
      (first?.plan.connection?.kind === 'http' ? first : undefined) ??
      (accountId === 'default'
        ? this.links.get(linkId({ channel, accountId: defaultAccountId(this.host.config(), channel) }))
        : undefined)
    );
  }

  /** Gives back the way to end it. */
  showTyping(route: ReplyRoute): () => void {
    const link = this.linkFor(route);
    return link?.canSend ? link.showTyping(route) : () => {};
  }

  /** A channel that is off or has failed may be put right. One that does not exist is not waited for. */
  async deliver(delivery: Delivery): Promise<void> {
    // A link that is being replaced is about to come back.
    await this.changes.onIdle();
    const { route } = delivery;
    const { channel } = route;
    const link = this.linkFor(route);
    const outcome = link || !this.complete ? 'not-taken' : 'refused';
    if (!link?.canSend) throw new NotDelivered(reason('channel.notConnected', { channel }), { outcome });
    if (!recipientId(route)) throw new NotDelivered(reason('channel.noRecipient', { channel }), { outcome: 'refused' });
    await link.send(delivery);
  }

  strangers(): Stranger[] {
    return [...this.refusals.values()].map(({ stranger }) => stranger);
  }

  changesToAdmit(strangerId: string): ConfigEdit[] {
    const refusal = this.refusals.get(strangerId);
    const account = refusal && this.links.get(linkId(refusal.stranger))?.plan.account;
    if (!account || !refusal.stranger.canAllow) throw new Failure('not-found', reason('channel.strangerGone'));
    return changesToAdmit(this.host.config(), account, refusal.visit);
  }

  dismiss(strangerId: string): void {
    if (this.refusals.delete(strangerId)) this.host.statusChanged();
  }

  private access(link: Link | undefined, visit: Visit): Access {
    const account = link?.plan.account;
    return account ? decideAccess(this.host.config(), account, visit) : { verdict: 'ignore' };
  }

  private reviewRefusals(): void {
    for (const [id, { stranger, visit }] of this.refusals) {
      const access = this.access(this.links.get(linkId(stranger)), visit);
      if (access.verdict !== 'refuse') this.refusals.delete(id);
      else this.refusals.set(id, { visit, stranger: { ...stranger, reason: access.reason, canAllow: access.curable } });
    }
  }

  private async take(link: Link, incoming: Incoming): Promise<boolean> {
    const { channel, accountId } = link.plan;
    const message = { ...incoming.message, channel, accountId };
    const visit = { ...incoming.visit, isCommand: message.text.startsWith('/') };
    const access = this.access(link, visit);
    if (access.verdict === 'allow') {
      const sent = { message, mayCommand: access.mayCommand, visit };
      return link.record(message, (insistence) => this.host.receive(sent, insistence));
    }
    if (access.verdict === 'ignore') return true;

    const id = [linkId(message), message.peerId, visit.senderId].join('/');
    const stranger: Stranger = {
      id,
      channel,
      accountId,
      senderId: visit.senderId,
      senderName: message.senderName ?? null,
      chatName: visit.room ? (message.chatName ?? message.peerId) : null,
      reason: access.reason,
      canAllow: access.curable,
      messages: (this.refusals.get(id)?.stranger.messages ?? 0) + 1,
    };
    this.refusals.set(id, { stranger, visit });
    const [oldest = id] = this.refusals.keys();
    if (this.refusals.size > MAX_STRANGERS) this.refusals.delete(oldest);
    this.host.refused(stranger);
    this.host.statusChanged();
    return true;
  }
}
