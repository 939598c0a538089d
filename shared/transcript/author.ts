import { WINDOW_CHANNEL } from '../routing/reply-route';
import { personInLabel } from '../sessions/name';
import { isRecord, textOf } from '../values';

/** What a line tells of the person who wrote it. */
export type Author = Readonly<{
  id?: string;
  name?: string;
  channel?: string;
  inGroup?: boolean;
  /** It names a message on a channel. A heartbeat can borrow a person's id, but has no such message. */
  hasMessage?: boolean;
}>;

/** As an envelope names them. Without spaces and in lower case, each is the channel's id. */
export const CHANNEL_LABELS = [
  ...'BlueBubbles Discord Feishu iMessage IRC LINE Matrix Mattermost Nostr Signal Slack'.split(' '),
  ...['Google Chat', 'Telegram', 'Twitch', 'WebChat', 'WhatsApp', 'Zalo'],
];

const channelId = (label: string): string => label.toLowerCase().replaceAll(' ', '');
const CHANNELS = new Set(CHANNEL_LABELS.map(channelId));
/** OpenClaw's own clients sign with their program's name. Whoever uses one is the operator. */
const OPERATOR_ID = /^(openclaw-[a-z-]+|webchat(-ui)?|gateway-(owner|client)|cli)$/;
const NUMBER = /^\+?\d{5,}$/;

function idOf(value: unknown): string | undefined {
  return typeof value === 'number' ? String(value) : textOf(value);
}

function orOperator(author: Author): Author {
  return OPERATOR_ID.test(author.id ?? '') ? { ...author, name: undefined, channel: WINDOW_CHANNEL } : author;
}

/** What is known first stands, and `later` fills it in. */
export function filledIn(first: Author, later: Author): Author {
  const known = Object.entries(first).filter(([, value]) => value !== undefined);
  return { ...later, ...Object.fromEntries(known) };
}

/** From the fields beside the text, which nobody can type. 2026.7 has them, with no channel, in groups only. */
export function recordedAuthor(fields: Record<string, unknown>): Author {
  const transport = isRecord(fields.transport) ? fields.transport : {};
  const ours = textOf(fields.senderChannel);
  const channel = ours ?? textOf(transport.channel) ?? (transport.clients ? WINDOW_CHANNEL : undefined);
  const author = { id: idOf(fields.senderId), name: textOf(fields.senderName), channel };
  return ours ? author : orOperator({ ...author, inGroup: (author.id && !channel) || undefined });
}

export function authorInSenderBlock(fields: Record<string, unknown>): Author {
  const name = textOf(fields.name) ?? textOf(fields.username) ?? textOf(fields.label);
  return orOperator({ id: idOf(fields.id), name });
}

export function authorInConversationBlock(fields: Record<string, unknown>): Author {
  const sender = isRecord(fields.sender) ? authorInSenderBlock(fields.sender) : { name: idOf(fields.sender) };
  // Early releases have only `sender`, which then holds an id.
  const bare = [NUMBER, OPERATOR_ID].some((shape) => shape.test(sender.name ?? '')) ? sender.name : undefined;
  const id = idOf(fields.sender_id) ?? sender.id ?? bare;
  const prefix = textOf(fields.chat_id)?.split(':', 1)[0] ?? '';
  return orOperator({
    id,
    name: sender.name === id ? undefined : sender.name,
    channel: textOf(fields.channel)?.toLowerCase() ?? (CHANNELS.has(prefix) ? prefix : undefined),
    inGroup: fields.is_group_chat === true || fields.group_subject !== undefined || undefined,
    hasMessage: fields.message_id !== undefined || undefined,
  });
}

/** `inside` is what follows the channel, such as `Noor (@noor) id:1 +5m 2026-01-30 01:43 UTC`. */
export function authorInEnvelope(label: string, inside: string): Author {
  const known = { channel: channelId(label), hasMessage: true };
  const from = inside.replace(/(^| )(\+\d+[smhd] )?([A-Z][a-z]{2} )?\d{4}-\d\d-\d\d.*$/, '');
  if (/^(Guild |#)|(channel|group) id:|id:-|@g\.us/.test(from)) return { ...known, inGroup: true };
  if (NUMBER.test(from)) return { ...known, id: from };
  // A name can hold anything, and the id comes after it.
  return { ...known, id: [...from.matchAll(/(?:^| )id:(\S+)/g)].at(-1)?.[1], name: personInLabel(from) };
}
