import type { InboundMessage } from '../api/chat';
import type { Dock } from '../routing/dock';
import { replyRouteTo, routeFields } from '../routing/reply-route';
import type { SessionRow } from '../sessions/row';
import type { TranscriptMessage } from '../transcript/entry';
import { textOf } from '../values';

/** What a message tells its row about the chat. While a dock holds, the route stays where the dock put it. */
export function chatFields(message: InboundMessage, old: SessionRow | undefined, docks: readonly Dock[]): SessionRow {
  const { channel, chatType, threadId } = message;
  const peerId = message.peerId.trim();
  const direct = chatType === 'direct';
  const route = replyRouteTo(message);
  const from = direct ? `${channel}:${peerId}` : `${channel}:${chatType}:${peerId}`;
  const name = textOf(direct ? message.senderName : message.chatName);
  const knownLabel = old?.origin?.from === from ? old.origin.label : undefined;
  const label = name ? `${name} id:${peerId}` : knownLabel;
  const dock = docks.at(-1);
  return {
    chatType,
    ...(!direct && { channel, groupId: peerId, ...(name && { subject: name }) }),
    origin: {
      label,
      provider: channel,
      surface: channel,
      chatType,
      from,
      to: route.to,
      accountId: route.accountId,
      threadId,
    },
    ...routeFields(dock?.route ?? route),
    ...((dock || old?.dockedFrom) && { dockedFrom: dock && route }),
    ...(old?.chosenRoute && { chosenRoute: undefined }),
  };
}

export function senderOf(message: InboundMessage): NonNullable<TranscriptMessage['__openclaw']> {
  const senderId = textOf(message.senderId) ?? (message.chatType === 'direct' ? textOf(message.peerId) : undefined);
  return { senderId, senderName: textOf(message.senderName), senderChannel: message.channel };
}

/** A message id is unique only within its chat. */
export function messageKey({ channel, accountId, chatType, peerId, messageId }: InboundMessage): string | undefined {
  const account = replyRouteTo({ channel, accountId, chatType, peerId }).accountId;
  return messageId ? JSON.stringify([channel, account, chatType, peerId.trim(), messageId]) : undefined;
}
