import { isDeepStrictEqual } from 'node:util';
import PQueue from 'p-queue';
import { changesToAdmit } from '../../shared/access/admit';
import { type Access, decideAccess, type Visit } from '../../shared/access/decide';
import type { GroupMove, OwnChannels } from '../../shared/access/own-settings';
import type { ChannelStatus, Stranger } from '../../shared/access/status';
import type { Sent } from '../../shared/access/waiting';
import type { FailedChannel } from '../../shared/api/home';
import { menuCommands } from '../../shared/chat/commands';
import type { ConfigEdit } from '../../shared/config/edit/edits';
import type { Environment } from '../../shared/config/expand';
import type { Config } from '../../shared/config/schema';
import { Failure } from '../../shared/failure';
import { normaliseAccountId } from '../../shared/routing/ids';
import { type ReplyRoute, recipientId } from '../../shared/routing/reply-route';
import { defaultAccountId } from '../../shared/routing/route';
import { movesToFollow } from '../../shared/setup/moved-groups';
import { type Language, reason } from '../../shared/words';
import { ChannelAccount } from './account';
import type { Delivery, Incoming, Insistence } from './adapter';
import { NotDelivered } from './not-delivered';
import { planChannels } from './plan';

const MAX_STRANGERS = 100;

export type ChannelsHost = Readonly<{
  config(): Config;
  ownSettings(): OwnChannels;
  env(): Environment;
  language(): Language;
  nowMs(): number;
  /** Resolves once the message is on disk, before the reply. After a rejection it is not acknowledged. */
  receive(sent: Sent, insistence: Insistence): Promise<void>;
  /** The channels are as the config now has them. */
  synced(): void;
  refused(stranger: Stranger): void;
  /** A group that is listed has a new id. */
  groupMoved(move: GroupMove): void;
  /** `statuses()` or `strangers()` has changed. */
  statusChanged(): void;
}>;

function accountKey({ channel, accountId }: { channel: string; accountId: string }): string {
  return `${channel}/${accountId}`;
}

/** Every channel of a home that is being served. */
export class Channels {
  private accounts = new Map<string, ChannelAccount>();
  /** Oldest first. */
  private readonly refusals = new Map<string, { stranger: Stranger; visit: Visit }>();
  private readonly toldMoves = new Set<string>();
  private readonly changes = new PQueue({ concurrency: 1 });
  /** Every channel that the settings name has its account, so one that has none does not exist. */
  private complete = false;

  constructor(private readonly host: ChannelsHost) {}

  /** Starts, restarts or stops adapters to match the config. It does not wait for them to connect. */
  sync(): Promise<void> {
    return this.changes.add(async () => {
      const { host } = this;
      this.complete = false;
      const plans = await planChannels(host.config(), host.ownSettings(), host.env());
      const kept = new Map<string, ChannelAccount>();
      for (const plan of plans) {
        const account = this.accounts.get(accountKey(plan));
        if (!account || !isDeepStrictEqual([account.plan.connection, account.plan.off], [plan.connection, plan.off]))
          continue;
        account.plan = plan;
        account.offerCommands();
        kept.set(accountKey(plan), account);
      }
      // Old accounts go first: two pollers of one bot would fight.
      await Promise.all([...this.accounts].flatMap(([id, account]) => (kept.has(id) ? [] : account.stop())));
      const accountHost = {
        take: this.take.bind(this),
        groupMoved: this.groupMoved.bind(this),
        commands: () => menuCommands(host.config()),
        language: host.language,
        statusChanged: () => host.statusChanged(),
        nowMs: host.nowMs,
      };
      this.accounts = new Map(
        plans.map((plan) => [accountKey(plan), kept.get(accountKey(plan)) ?? new ChannelAccount(plan, accountHost)]),
      );
      this.complete = true;
      this.reviewRefusals();
      host.statusChanged();
      host.synced();
    });
  }

  /** After a change of language. */
  offerCommands(): void {
    for (const account of this.accounts.values()) account.offerCommands();
  }

  /** Gives the accounts that have failed, or are waiting to retry, a fresh start. */
  async reconnect(): Promise<void> {
    await this.stopAccounts(({ status }) => ['failed', 'retrying'].includes(status.state));
    await this.sync();
  }

  /** What waits for the bot at Telegram stays, and is then brought by polling. */
  async removeWebhook(bot: Pick<ChannelStatus, 'channel' | 'accountId'>): Promise<void> {
    const account = this.accounts.get(accountKey(bot));
    if (!account) throw new Failure('not-found', reason('setup.gone', { name: accountKey(bot) }));
    await account.removeWebhook();
    await this.reconnect();
  }

  stop(): Promise<void> {
    return this.stopAccounts(() => true);
  }

  private stopAccounts(chosen: (account: ChannelAccount) => boolean): Promise<void> {
    return this.changes.add(async () => {
      this.complete = false;
      const stopping = [...this.accounts].filter(([, account]) => chosen(account));
      for (const [id] of stopping) this.accounts.delete(id);
      await Promise.all(stopping.map(([, account]) => account.stop()));
    });
  }

  statuses(): ChannelStatus[] {
    return [...this.accounts.values()].map((account) => account.status);
  }

  /** Those that have stopped for good, such as a bot whose token is refused, or have long been trying to reconnect. */
  failed(): FailedChannel[] {
    return [...this.accounts.values()].flatMap(({ isDown, status: { channel, accountId, reason: why } }) =>
      isDown && why ? { channel, accountId, reason: why } : [],
    );
  }

  canDeliver(channel: string): boolean {
    return [...this.accounts.values()].some((account) => account.plan.channel === channel && account.canSend);
  }

  private accountFor(route: ReplyRoute): ChannelAccount | undefined {
    const { channel } = route;
    const accountId = normaliseAccountId(route.accountId);
    const first = this.accounts.get(accountKey({ channel, accountId: 'default' }));
    // A bridge serves all its accounts, but one bot never speaks for another.
    return (
      this.accounts.get(accountKey({ channel, accountId })) ??
      (first?.plan.connection?.kind === 'http' ? first : undefined) ??
      (accountId === 'default'
        ? this.accounts.get(accountKey({ channel, accountId: defaultAccountId(this.host.config(), channel) }))
        : undefined)
    );
  }

  /** Gives back the way to end it. */
  showTyping(route: ReplyRoute): () => void {
    const account = this.accountFor(route);
    return account?.canSend ? account.showTyping(route) : () => {};
  }

  /** A channel that is off or has failed may be put right. One that does not exist is not waited for. */
  async deliver(delivery: Delivery): Promise<void> {
    // An account that is being replaced is about to come back.
    await this.changes.onIdle();
    const { route } = delivery;
    const { channel } = route;
    const account = this.accountFor(route);
    const outcome = account || !this.complete ? 'not-taken' : 'refused';
    if (!account?.canSend) throw new NotDelivered(reason('channel.notConnected', { channel }), { outcome });
    if (!recipientId(route)) throw new NotDelivered(reason('channel.noRecipient', { channel }), { outcome: 'refused' });
    await account.send(delivery);
  }

  strangers(): Stranger[] {
    return [...this.refusals.values()].map(({ stranger }) => stranger);
  }

  changesToAdmit(strangerId: string): ConfigEdit[] {
    const refusal = this.refusals.get(strangerId);
    const account = refusal && this.accounts.get(accountKey(refusal.stranger))?.plan.account;
    if (!account || !refusal.stranger.canAllow) throw new Failure('not-found', reason('channel.strangerGone'));
    return changesToAdmit(this.host.config(), account, refusal.visit);
  }

  dismiss(strangerId: string): void {
    if (this.refusals.delete(strangerId)) this.host.statusChanged();
  }

  /** Telegram tells of it in the old chat, in the new one, and at each reply that is sent to the old. */
  private groupMoved({ plan }: ChannelAccount, move: GroupMove): void {
    if (
      !plan.account ||
      this.toldMoves.has(move.from) ||
      movesToFollow(this.host.config(), plan.account, [move]).length === 0
    )
      return;
    this.toldMoves.add(move.from);
    this.host.groupMoved(move);
  }

  private access(account: ChannelAccount | undefined, visit: Visit): Access {
    const settings = account?.plan.account;
    return settings ? decideAccess(this.host.config(), settings, visit) : { verdict: 'ignore' };
  }

  private reviewRefusals(): void {
    for (const [id, { stranger, visit }] of this.refusals) {
      const access = this.access(this.accounts.get(accountKey(stranger)), visit);
      if (access.verdict !== 'refuse') this.refusals.delete(id);
      else this.refusals.set(id, { visit, stranger: { ...stranger, reason: access.reason, canAllow: access.curable } });
    }
  }

  private async take(account: ChannelAccount, incoming: Incoming): Promise<boolean> {
    const { channel, accountId } = account.plan;
    const message = { ...incoming.message, channel, accountId };
    const visit = { ...incoming.visit, isCommand: message.text.startsWith('/') };
    const access = this.access(account, visit);
    if (access.verdict === 'allow') {
      const sent = { message, mayCommand: access.mayCommand, visit };
      return account.record(message, (insistence) => this.host.receive(sent, insistence));
    }
    if (access.verdict === 'ignore') return true;

    const id = [accountKey(message), message.peerId, visit.senderId].join('/');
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
