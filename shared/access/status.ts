import type { Reason } from '../words';

export type ChannelState = 'off' | 'connecting' | 'connected' | 'retrying' | 'failed';

export type ChannelStatus = Readonly<{
  channel: string;
  accountId: string;
  state: ChannelState;
  /** Why it is off, or what went wrong. */
  reason: Reason | null;
  botName: string | null;
  /** Why the latest reply did not get through; null again once one does. */
  deliveryProblem: Reason | null;
  /** Telegram's privacy mode is on: in a group, the bot is given only commands and replies to it. */
  privacyMode?: boolean;
}>;

/** Somebody whose message was refused. What they wrote is not kept. */
export type Stranger = Readonly<{
  id: string;
  channel: string;
  accountId: string;
  senderId: string;
  senderName: string | null;
  /** The group or channel that they wrote in; null for a direct message. */
  chatName: string | null;
  reason: Reason;
  canAllow: boolean;
  messages: number;
}>;
