import type { ServerResponse } from 'node:http';
import { sendJson, serveJson } from './loopback';

const BOT = { id: 700000001, is_bot: true, first_name: 'Tide', username: 'tide_bot' };
const WEBHOOK_CONFLICT =
  "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first";

type Call = {
  offset?: number;
  limit?: number;
  timeout?: number;
  chat_id?: string;
  text?: string;
  message_thread_id?: number;
  entities?: object[];
  commands?: { command: string; description: string }[];
  language_code?: string;
  drop_pending_updates?: boolean;
};
/** Status 0 takes the message, and cuts the connection before it is confirmed. */
type Refusal = Readonly<{ status: number; description?: string; retryAfter?: number; movedTo?: number }>;

export type TelegramPost = Readonly<{
  from: number;
  name?: string;
  text?: string;
  /** Absent for a direct message. */
  group?: Readonly<{ id: number; title: string; forum?: boolean }>;
  topic?: number;
  /** More fields of the Bot API's Message. */
  extra?: object;
}>;

export type TelegramSent = Readonly<{ chatId: string; text: string; threadId?: number; entities?: object[] }>;

export type TelegramServer = Readonly<{
  /** For `channels.telegram`. */
  config: Readonly<{ apiRoot: string; botToken: string }>;
  bot: typeof BOT;
  sent: TelegramSent[];
  /** The chat of each sign of typing, with `#` and its topic. */
  typing: string[];
  /** The menu of commands, by language. */
  menus: Record<string, Call['commands']>;
  /** What another program, or the bot's owner, has set. */
  settings: { webhook: boolean; privacyMode: boolean };
  /** Somebody writes to the bot. */
  post(message: TelegramPost): void;
  /** Resolves with the next message that the bot sends. */
  nextSent(): Promise<TelegramSent>;
  /** How many updates Telegram would still deliver. */
  unconfirmed(): number;
  /** Refuses the coming calls of a method, one each. */
  refuse(method: 'getUpdates' | 'sendMessage', ...refusals: Refusal[]): void;
  /** Refuses every message that the bot sends, until called with nothing. */
  refuseAll(refusal?: Refusal): void;
  dropConnections(): void;
  close(): Promise<void>;
}>;

function toMessage({ from, name, text, group, topic, extra }: TelegramPost, id: number): object {
  return {
    message_id: id,
    date: Math.floor(Date.now() / 1000),
    from: { id: from, is_bot: false, first_name: name ?? `User ${from}` },
    chat: group
      ? { id: group.id, type: 'supergroup', title: group.title, is_forum: group.forum }
      : { id: from, type: 'private', first_name: name },
    text,
    ...(topic ? { message_thread_id: topic, is_topic_message: true } : {}),
    ...extra,
  };
}

/** The Bot API's long polling, with its rule that an offset confirms what came before it. */
export async function startTelegramServer(botId = BOT.id): Promise<TelegramServer> {
  const bot = { ...BOT, id: botId };
  const botToken = `${botId}:mock-telegram-token`;
  let outage: Refusal | undefined;
  let updates: { update_id: number; message: object }[] = [];
  let lastId = 100;
  let wakePoll: (() => void) | undefined;
  const sent: TelegramSent[] = [];
  const typing: string[] = [];
  const menus: TelegramServer['menus'] = {};
  const settings = { webhook: false, privacyMode: false };
  const listeners: ((message: TelegramSent) => void)[] = [];
  const refusals: Record<string, Refusal[]> = { getUpdates: [], sendMessage: [] };

  const accept = (response: ServerResponse, result: unknown): void => sendJson(response, 200, { ok: true, result });
  const refuse = (response: ServerResponse, { status, description = 'Refused', retryAfter, movedTo }: Refusal): void =>
    sendJson(response, status, {
      ok: false,
      error_code: status,
      description,
      parameters: { retry_after: retryAfter, migrate_to_chat_id: movedTo },
    });

  function getUpdates({ offset = 0, limit = 100, timeout = 0 }: Call, response: ServerResponse): void {
    if (settings.webhook) {
      refuse(response, { status: 409, description: WEBHOOK_CONFLICT });
      return;
    }
    updates = updates.filter((update) => update.update_id >= offset);
    const answer = (): void => {
      if (wakePoll === answer) wakePoll = undefined;
      if (!response.headersSent) accept(response, updates.slice(0, limit));
    };
    wakePoll = answer;
    if (updates.length > 0 || timeout === 0) answer();
    else setTimeout(answer, timeout * 1000).unref();
  }

  function sendMessage(
    { chat_id, text = '', message_thread_id: threadId, entities }: Call,
    response: ServerResponse,
  ): void {
    if (!text.trim() || text.length > 4096 || threadId === 1) {
      refuse(response, { status: 400, description: 'Bad Request: bad text or thread' });
      return;
    }
    const message = { chatId: String(chat_id), text, ...(threadId ? { threadId } : {}), ...(entities && { entities }) };
    sent.push(message);
    for (const listener of listeners.splice(0)) listener(message);
    accept(response, { message_id: sent.length, date: 0, chat: { id: Number(chat_id) }, from: bot, text });
  }

  const { url, server, close } = await serveJson<Call>((request, call, response) => {
    const [, token, method = ''] = /^\/bot([^/]*)\/(\w+)/.exec(request.url ?? '') ?? [];
    const refusal =
      token === botToken
        ? (refusals[method]?.shift() ?? (method === 'sendMessage' ? outage : undefined))
        : { status: 401, description: 'Unauthorized' };
    if (method === 'sendChatAction') typing.push([call.chat_id, call.message_thread_id].filter(Boolean).join('#'));
    if (method === 'setMyCommands') menus[call.language_code ?? 'any'] = call.commands;
    if (method === 'deleteWebhook') settings.webhook = false;
    if (method === 'deleteWebhook' && call.drop_pending_updates) updates = [];
    if (refusal?.status === 0) {
      sent.push({ chatId: String(call.chat_id), text: call.text ?? '' });
      response.destroy();
    } else if (refusal) refuse(response, refusal);
    else if (method === 'getUpdates') getUpdates(call, response);
    else if (method === 'sendMessage') sendMessage(call, response);
    else accept(response, method === 'getMe' ? { ...bot, can_read_all_group_messages: !settings.privacyMode } : true);
  });

  return {
    config: { apiRoot: url, botToken },
    bot,
    sent,
    typing,
    menus,
    settings,
    post(message) {
      updates.push({ update_id: ++lastId, message: toMessage(message, lastId) });
      wakePoll?.();
    },
    nextSent: () => new Promise((resolve) => listeners.push(resolve)),
    unconfirmed: () => updates.length,
    refuse: (method, ...more) => void refusals[method]?.push(...more),
    refuseAll(refusal) {
      outage = refusal;
    },
    dropConnections: () => server.closeAllConnections(),
    close,
  };
}
