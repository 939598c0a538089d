import * as z from 'zod';
import type { Outgoing, Undelivered } from '../chat/backlog';
import { expecting } from '../expected';
import type { FailureData } from '../failure';
import { addressSchema, chatId } from '../routing/address';
import type { ReplyRoute } from '../routing/reply-route';
import type { Language, Reason, Text } from '../words';
import { languageSchema, reads, writes } from './operation';
import { agentIdSchema, sessionRef } from './sessions';

const MAX_TEXT_CHARS = 1024 * 1024;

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
  /** The message that this one replies to. */
  quote: z.object({ text: z.string().max(MAX_TEXT_CHARS), senderName: z.string().max(512).optional() }).optional(),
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
  /** The turn was stopped before its reply was finished. */
  stopped?: true;
}>;

/** What the window needs to know of a turn besides. */
export type TurnAftermath = Readonly<{
  /** An answer that no transcript holds, such as a command's. */
  note?: string;
  /** For `sessions.undo`, after a reset by hand. */
  undoId?: string;
  /** The conversation that the turn ended, if it left an archive. */
  archivedId?: string;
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

/** `from` is null for the operator's own. A long `text` is cut. */
export type WaitingMessage = Readonly<{ id: string; atMs: number; from: Text | null; text: string }>;

export type UndeliveredReply = Undelivered &
  Pick<Outgoing, 'entryId' | 'route' | 'text'> &
  Readonly<{ id: string; atMs: number }>;

/** Oldest first. */
export type SessionBacklog = Readonly<{ waiting: readonly WaitingMessage[]; undelivered: readonly UndeliveredReply[] }>;

export type ModelTest = Readonly<{ model: string; reply: string; elapsedMs: number; sessionKey: string }>;

/** `detail` is the start of the latest call's arguments. */
export type ToolCalls = Readonly<{ amount: number; latest: string; detail: string }>;

/** `text` is what has been streamed and is not yet in the transcript. */
export type RunningTurn = Readonly<{ handle: string; text: string | null; tools: ToolCalls | null }>;

/** `stopped` only once the turn is known to have ended early. With neither that nor `stillRunning`, there was none. */
export type StopOutcome = Readonly<{ sessionKey: string; stopped: boolean; stillRunning?: Reason }>;

/** `language` is that of what Tidewatch itself answers, as to a command. */
const ownMessage = sessionRef.extend({ text: messageText, language: languageSchema.default('en') });
export type OwnMessage = z.infer<typeof ownMessage>;

const replyRef = z.object({ id: z.string().max(128) });

export const chatOperations = {
  /** The window's own chat. It resolves after the turn, and leaves the session's outside route alone. */
  'chat.send': writes<TurnOutcome>()(ownMessage),
  /** As `chat.send`, but it resolves once the message is on disk. `chat.answered` follows, with its `id`. */
  'chat.post': writes<{ id: string; handle: string }>()(ownMessage),
  /** Ends the session's running turn. Messages that wait behind it are still answered. */
  'chat.stop': writes<StopOutcome>()(sessionRef),
  /** For a client that came after a turn began. `chat.streaming` and `chat.tools` keep it up to date. */
  'chat.running': reads<RunningTurn[]>()(z.object({})),
  /** Takes up the operator's messages that an earlier run left waiting. */
  'chat.resume': writes()(z.object({})),
  'chat.backlog': reads<SessionBacklog>()(sessionRef),
  /** Fails, with the cause, unless the reply is delivered now. */
  'chat.resend': writes()(replyRef),
  /** The reply stays in the transcript, and is not sent. */
  'chat.dismiss': writes()(replyRef),
  'chat.compact': writes<{ tokensBefore: number | null; tokensAfter: number | null }>()(sessionRef),
  'chat.commands': reads<{ name: string; description: Reason }[]>()(z.object({})),
  /** Of what our gateway itself says on channels. */
  'chat.language': reads<{ language: Language }>()(z.object({})),
  'chat.setLanguage': writes()(z.object({ language: languageSchema })),
  'chat.testModel': writes<ModelTest>()(z.object({ model: z.string().max(256), agentId: agentIdSchema.optional() })),
  'chat.activity': reads<Activity[]>()(z.object({})),
};

export type ChatEvents = {
  /** A reply on its way: the whole text so far, and null once it is in the transcript. */
  'chat.streaming': { handle: string; text: string | null };
  /** The tools that a running turn has called, and null once it has ended. */
  'chat.tools': { handle: string; tools: ToolCalls | null };
  /** Lines were added to this session's transcript. */
  'chat.appended': { handle: string };
  'chat.activity': Activity;
  /** The turn of an operator's message has ended. */
  'chat.answered': { id: string; handle: string; outcome: TurnOutcome } & TurnAftermath;
  'chat.backlogChanged': { handle: string };
};
