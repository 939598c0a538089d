import type { Message, UserFromGetMe } from 'grammy/types';
import { type Incoming, withAttachments } from './adapter';
import { withLinksShown } from './telegram-format';

/** Messages in a forum's General topic carry no topic id, and replies to it must carry none. */
export const GENERAL_TOPIC = '1';

const ATTACHMENTS = {
  photo: 'a photo',
  animation: 'an animation',
  video: 'a video',
  video_note: 'a video message',
  voice: 'a voice message',
  audio: 'an audio file',
  sticker: 'a sticker',
  document: 'a file',
  location: 'a location',
  contact: 'a contact',
  poll: 'a poll',
  dice: 'a dice roll',
  story: 'a story',
  game: 'a game',
  checklist: 'a checklist',
  paid_media: 'paid media',
} as const;

function writtenIn({ text, entities, caption, caption_entities }: Message): string {
  return withLinksShown(text ?? caption ?? '', entities ?? caption_entities);
}

function attachmentsIn(message: object): string[] {
  const found = Object.entries(ATTACHMENTS).find(([field]) => field in message);
  return found ? [found[1]] : [];
}

function nameOfSender({ from, sender_chat: senderChat }: Message): string {
  return senderChat?.title ?? [from?.first_name, from?.last_name].filter(Boolean).join(' ');
}

/** The passage that the sender marked, or else all of the message that they replied to. */
function quoteIn({ quote, reply_to_message: repliedTo }: Message): Incoming['message']['quote'] {
  const whole = repliedTo && withAttachments(writtenIn(repliedTo), attachmentsIn(repliedTo));
  const text = quote?.text ?? whole;
  return text ? { text, senderName: repliedTo && nameOfSender(repliedTo) } : undefined;
}

/** One message, or an album's. Nothing, for a notice such as "joined the group", and for a command that names another bot. */
export function readTelegramMessages(parts: readonly Message[], bot: UserFromGetMe): Incoming | undefined {
  const [message] = parts;
  if (!message) return undefined;
  const { chat, from, sender_chat: senderChat, reply_to_message: repliedTo } = message;
  const written = parts.map(writtenIn).filter(Boolean).join('\n');
  const handle = `@${bot.username}`.toLowerCase();
  const addressee = /^\s*\/[\w-]+(@\w+)/.exec(written)?.[1]?.toLowerCase();
  if (!from || (addressee && addressee !== handle)) return undefined;

  const stripped = written
    .replace(/^(\s*\/[\w-]+)@\w+/, '$1')
    .replace(/(?<![\w@/])(@\w+)[,:]? ?/g, (whole, name: string) => (name.toLowerCase() === handle ? '' : whole));
  const text = withAttachments(stripped, parts.flatMap(attachmentsIn)) || written.trim();
  if (!text) return undefined;

  // An anonymous admin, or a channel, writes under one placeholder user that all of Telegram shares.
  const senderId = String(senderChat?.id ?? from.id);
  const direct = chat.type === 'private';
  const topic = message.is_topic_message ? String(message.message_thread_id) : undefined;
  const threadId = topic ?? (chat.is_forum ? GENERAL_TOPIC : undefined);
  // Every message in a topic counts as a reply to the notice that opened it.
  const repliesToBot = repliedTo?.from?.id === bot.id && !repliedTo.forum_topic_created;
  return {
    message: {
      chatType: direct ? 'direct' : 'group',
      peerId: String(chat.id),
      threadId,
      senderId,
      senderName: nameOfSender(message),
      chatName: chat.title,
      // Each bot counts its own messages from 1.
      messageId: `${bot.id}:${chat.id}:${message.message_id}`,
      text,
      quote: quoteIn(message),
    },
    visit: {
      senderId,
      room: direct ? undefined : { id: String(chat.id) },
      places: threadId ? [{ id: threadId }] : [],
      mentioned: stripped !== written || repliesToBot,
    },
  };
}
