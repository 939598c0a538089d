import { type APIChannel, ChannelType, type GatewayMessageCreateDispatchData, MessageType } from '@discordjs/core';
import { type Incoming, withAttachments } from './adapter';

export type DiscordMessage = GatewayMessageCreateDispatchData;

const THREAD_TYPES = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** The channel that a thread hangs from. An ordinary channel's `parent_id` is only its category. */
export function threadParentId(channel: APIChannel): string | undefined {
  return (THREAD_TYPES.includes(channel.type) && 'parent_id' in channel && channel.parent_id) || undefined;
}

/** Bots are never answered, or two of them would talk for ever. */
export function isFromPerson({ author, webhook_id, type }: DiscordMessage): boolean {
  return !author.bot && !webhook_id && [MessageType.Default, MessageType.Reply].includes(type);
}

/** `places` is the message's channel, then a thread's parent; empty for a direct message. */
export function readDiscordMessage(message: DiscordMessage, botId: string, places: readonly APIChannel[]): Incoming {
  const { author, guild_id: guildId, member, content } = message;
  const stripped = content.replace(/<@!?(\d+)>[,:]? ?/g, (whole, id: string) => (id === botId ? '' : whole));
  const attachments = [
    ...message.attachments.map(({ filename }) => `the file ${JSON.stringify(filename)}`),
    ...(message.sticker_items?.length ? ['a sticker'] : []),
    ...(message.poll ? ['a poll'] : []),
    ...(message.message_snapshots?.length ? ['a forwarded message'] : []),
  ];
  const [channel, parent] = places;
  return {
    message: {
      chatType: guildId ? 'channel' : 'direct',
      peerId: guildId ? message.channel_id : author.id,
      parentPeerId: parent?.id,
      guildId,
      roleIds: member?.roles,
      senderId: author.id,
      senderName: member?.nick ?? author.global_name ?? author.username,
      chatName: channel && (parent ? `#${parent.name} › ${channel.name}` : `#${channel.name}`),
      messageId: message.id,
      text: withAttachments(stripped, attachments) || content.trim() || withAttachments('', ['something']),
    },
    visit: {
      senderId: author.id,
      roleIds: member?.roles,
      room: guildId ? { id: guildId } : undefined,
      // Any member can name a thread, so only a channel is known by its name.
      places: places.map((place) => ({ id: place.id, name: threadParentId(place) ? undefined : (place.name ?? '') })),
      mentioned: message.mentions.some(({ id }) => id === botId) || message.referenced_message?.author.id === botId,
    },
  };
}
