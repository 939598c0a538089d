import * as z from 'zod';
import { expecting } from '../expected';

export const CHAT_TYPES = ['direct', 'group', 'channel'] as const;
export type ChatType = (typeof CHAT_TYPES)[number];

/** Bridges often send numeric ids as numbers. Past 2^53 those have already lost digits, and are refused. */
export const chatId = z.union([z.string().max(512), z.int().transform(String)], {
  error: expecting('expected.id'),
});

export const channelName = z
  .string()
  .trim()
  .regex(/^[a-z0-9][\w.-]{0,63}$/i, expecting('expected.channel'))
  .toLowerCase();

/** Few channels use it, and a bridge that sends something else under its name must keep working. */
const idOrIgnored = chatId.optional().catch(undefined);

/** Where a message came from: all that routing looks at. */
export const addressSchema = z.object({
  channel: channelName,
  accountId: chatId.optional(),
  chatType: z.enum(CHAT_TYPES),
  /** The sender of a direct message, else the group. */
  peerId: chatId,
  threadId: chatId.optional(),
  /** Who wrote in a group. Feishu can give each of them a session. */
  senderId: idOrIgnored,
  /** The Matrix room that a direct message came in. */
  roomId: idOrIgnored,
  /** For a thread that is a channel of its own, as on Discord: the channel that it hangs from. */
  parentPeerId: chatId.optional(),
  guildId: chatId.optional(),
  teamId: chatId.optional(),
  roleIds: z.array(chatId).max(500).optional(),
});
export type Address = z.infer<typeof addressSchema>;
