import { type APIChannel, ChannelType, type GatewayMessageCreateDispatchData, MessageType } from '@discordjs/core';
import { type Incoming, withAttachments } from './adapter';

type Posted = GatewayMessageCreateDispatchData;

/** As much of a message as a slash command has too. */
export type DiscordMessage = Pick<Posted, 'id' | 'channel_id' | 'author' | 'content' | 'mentions' | 'attachments'> &
  Partial<Posted>;

/** Discord offers a bot's own role beside the bot when somebody types its name, and the two look alike. */
export type DiscordBot = Readonly<{ id: string; roleIds: ReadonlySet<string> }>;

const THREAD_TYPES = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

/** The channel that a thread hangs from. An ordinary channel's `parent_id` is only its category. */
export function threadParentId(channel: APIChannel): string | undefined {
  return (THREAD_TYPES.includes(channel.type) && 'parent_id' in channel && channel.parent_id) || undefined;
}

/** Bots are never answered, or two of them would talk for ever. */
export function isFromPerson({ author, webhook_id, type }: Posted): boolean {
  return !author.bot && !webhook_id && [MessageType.Default, MessageType.Reply].includes(type);
}

function attachmentsIn({ attachments = [], sticker_items, poll }: Partial<Posted>): string[] {
  return [
    ...attachments.map(({ filename }) => `the file ${JSON.stringify(filename)}`),
    ...(sticker_items?.length ? ['a sticker'] : []),
    ...(poll ? ['a poll'] : []),
  ];
}

/** The message that it replies to, or the one that it forwards. */
function quoteIn({ referenced_message: repliedTo, message_snapshots }: DiscordMessage): Incoming['message']['quote'] {
  const quoted = repliedTo ?? message_snapshots?.[0]?.message;
  const text = quoted && withAttachments(quoted.content ?? '', attachmentsIn(quoted));
  return text ? { text, senderName: repliedTo?.author.global_name ?? repliedTo?.author.username } : undefined;
}

/** `places` is the message's channel, then a thread's parent; empty for a direct message. */
export function readDiscordMessage(message: DiscordMessage, bot: DiscordBot, places: readonly APIChannel[]): Incoming {
  const { author, guild_id: guildId, member, content } = message;
  const isBot = (id: string): boolean => id === bot.id || bot.roleIds.has(id);
  const stripped = content.replace(/<@[!&]?(\d+)>[,:]? ?/g, (whole, id: string) => (isBot(id) ? '' : whole));
  const quote = quoteIn(message);
  const addressed = [
    ...message.mentions.map(({ id }) => id),
    ...(message.mention_roles ?? []),
    message.referenced_message?.author.id ?? '',
  ];
  const nothingWritten = quote ? '[Passed on the message above]' : withAttachments('', ['something']);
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
      text: withAttachments(stripped, attachmentsIn(message)) || content.trim() || nothingWritten,
      quote,
    },
    visit: {
      senderId: author.id,
      roleIds: member?.roles,
      room: guildId ? { id: guildId } : undefined,
      // Any member can name a thread, so only a channel is known by its name.
      places: places.map((place) => ({ id: place.id, name: threadParentId(place) ? undefined : (place.name ?? '') })),
      mentioned: addressed.some(isBot),
    },
  };
}
