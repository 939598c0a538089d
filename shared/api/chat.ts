import * as z from 'zod';
import { expecting } from '../expected';
import type { FailureData } from '../failure';
import { addressSchema, chatId } from '../routing/address';
import type { ReplyRoute } from '../routing/reply-route';
import type { Reason, Text } from '../words';
import { reads, writes } from './operation';
import { agentIdSchema, sessionRef } from './sessions';

export const MAX_TEXT_CHARS = 1024 * 1024;

export const messageText = z
  .string()
  .max(MAX_TEXT_CHARS)
  .refine((text) => text.trim() !== '', expecting('expected.someText'));

export const messageSchema = addressSchema.extend({
  senderId: chatId.optional(),
  senderName: z.string().max(512).optional(),
  /** A group's title. */
  chatName: z.string().max(512).optional(),
  /** A repeated id is recorded once. */
  messageId: chatId.optional(),
  text: messageText,
});
export type InboundMessage = z.infer<typeof messageSchema>;

export const noticeSchema = z.object({
  sessionKey: sessionRef.shape.key,
  kind: z.enum(['exec', 'cron', 'heartbeat']),
  text: messageText,
  contextKey: z.string().max(512).optional(),
});

export type TurnOutcome = Readonly<{
  sessionKey: string;
  sessionId: string;
  reset: 'manual' | 'daily' | 'idle' | null;
  /** `to` is the chat's own id on that channel. */
  reply: Readonly<{ text: string; channel: string; to: string }> | null;
  /** The message had been recorded before. */
  duplicate?: true;
  /** The message is recorded, but the model or the delivery failed. */
  failure?: FailureData;
}>;

/** One line of the activity feed. It never holds what was said. */
export type Activity = Readonly<{
  id: number;
  atMs: number;
  kind:
    | 'message'
    | 'command'
    | 'reset'
    | 'reply'
    | 'system'
    | 'refused'
    | 'model-failed'
    | 'delivery-failed'
    | 'maintenance';
  session?: Readonly<{ handle: string; name: Text }>;
  route?: ReplyRoute;
  /** What happened, and why. */
  reason: Reason;
}>;

export type ModelTest = Readonly<{ model: string; reply: string; elapsedMs: number; sessionKey: string }>;

export const chatOperations = {
  /** The window's own chat. It resolves after the turn, and leaves the session's outside route alone. */
  'chat.send': writes<TurnOutcome>()(sessionRef.extend({ text: messageText })),
  'chat.compact': writes<{ tokensBefore: number | null; tokensAfter: number | null }>()(sessionRef),
  'chat.commands': reads<{ name: string; description: Reason }[]>()(z.object({})),
  'chat.testModel': writes<ModelTest>()(z.object({ model: z.string().max(256), agentId: agentIdSchema.optional() })),
  'chat.activity': reads<Activity[]>()(z.object({})),
};

export type ChatEvents = {
  /** A reply on its way: the whole text so far, and null once it is in the transcript. */
  'chat.streaming': { handle: string; text: string | null };
  /** Lines were added to this session's transcript. */
  'chat.appended': { handle: string };
  'chat.activity': Activity;
};
