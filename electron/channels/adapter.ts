import type { Visit } from '../../shared/access/decide';
import type { GroupMove } from '../../shared/access/own-settings';
import type { ChannelState, ChannelStatus } from '../../shared/access/status';
import type { InboundMessage } from '../../shared/api/chat';
import type { MenuCommand } from '../../shared/chat/commands';
import type { ProxySettings } from '../../shared/config/proxy';
import type { ReplyRoute } from '../../shared/routing/reply-route';
import type { Language, Reason } from '../../shared/words';
import type { SendVerdict } from './not-delivered';

export type Incoming = Readonly<{
  message: Omit<InboundMessage, 'channel' | 'accountId'>;
  visit: Omit<Visit, 'isCommand'>;
}>;

/** What an adapter is given. It runs until `signal` aborts. */
export type AdapterContext = Readonly<{
  token: string;
  /** The service's API, where it is not the usual one; for an HTTP channel, where replies go. */
  url: string | undefined;
  proxy: ProxySettings;
  signal: AbortSignal;
  /** True once the message is on disk or turned away, so that it may be acknowledged; false if stopped before. */
  take(incoming: Incoming): Promise<boolean>;
  report(state: ChannelState, why?: Reason | null, bot?: Pick<ChannelStatus, 'botName' | 'privacyMode'>): void;
  groupMoved(move: Omit<GroupMove, 'channel'>): void;
}>;

/** A channel's sender cannot be asked to try again, so its message is tried until `signal` aborts. */
export type Insistence = Readonly<{ signal: AbortSignal; onDelay(why: Reason): void }>;

/** A reply on its way out, from the part after those that have arrived. */
export type Delivery = Readonly<{ id: string; route: ReplyRoute; text: string; partsSent: number }>;

/** One attempt to send one message. `id` is the same whenever it is sent again, for a service that can tell a repeat. */
export type Part = (route: ReplyRoute, id: string) => Promise<void>;

export type Adapter = Readonly<{
  /** The messages that a reply comes to, formatted as the service draws them. */
  partsOf(text: string): Part[];
  judge(error: unknown): SendVerdict;
  /** Shows for a few seconds that a reply is being written. */
  showTyping?(route: ReplyRoute, until: AbortSignal): Promise<unknown>;
  /** Fills the bot's menu of commands. It is called once the bot is connected. */
  offerCommands?(commands: readonly MenuCommand[], language: Language): Promise<unknown>;
  removeWebhook?(): Promise<unknown>;
  /** The service brings a message only once, whether or not it was taken. */
  deliversOnce?: true;
  /** Resolves once the adapter has let go of the service. It never rejects. */
  finished: Promise<void>;
}>;

/** Stands for what a text-only agent cannot see, so that the transcript and the model know that something came. */
export function withAttachments(text: string, kinds: readonly string[]): string {
  return [text.trim(), ...kinds.map((kind) => `[Sent ${kind}, which the assistant cannot open]`)]
    .filter(Boolean)
    .join('\n');
}
