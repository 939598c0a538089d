import type { UserFromGetMe } from 'grammy/types';
// The Node build's `node-fetch` knows its polyfilled signal by a class name, which bundling changes.
import { Api, GrammyError, HttpError } from 'grammy/web';
import { errorDetail } from '../../shared/redact';
import { type ReplyRoute, recipientId } from '../../shared/routing/reply-route';
import { SECOND_MS } from '../../shared/time/units';
import { reason } from '../../shared/words';
import type { Adapter, AdapterContext } from './adapter';
import { judgeRequest, outcomeOfStatus, type SendVerdict, StatusError } from './not-delivered';
import { backoffMs, pause, within } from './retry';
import { GENERAL_TOPIC, readTelegramMessage } from './telegram-message';

const POLL_SECONDS = 30;
const REQUEST_SECONDS = 45;
/** While an update is unconfirmed Telegram answers polls at once, so they are paced. */
const BUSY_POLL_MS = 500;
/** A proxy or a stand-in may answer an empty poll at once, instead of holding it. */
const EMPTY_POLL_MS = 50;
const LAST_CONFIRMATION_MS = 2 * SECOND_MS;

/** grammY declares the signal of a polyfill, and works with Node's. */
function forGrammy(signal: AbortSignal): Parameters<Api['getMe']>[0] {
  return signal as unknown as Parameters<Api['getMe']>[0];
}

/** A proxy in front of the API answers a fault with a page of its own, whose status grammY would lose. */
const fetchWithStatus: typeof fetch = async (...request) => {
  const response = await fetch(...request);
  if (response.ok || response.headers.get('content-type')?.includes('json')) return response;
  await response.body?.cancel();
  throw new StatusError(response);
};

function causeOf(error: unknown): unknown {
  if (error instanceof GrammyError) return error.description;
  const network = error instanceof HttpError ? error.error : error;
  return (network instanceof Error && network.cause) || network;
}

function judge(error: unknown): SendVerdict {
  const cause = causeOf(error);
  if (error instanceof GrammyError) {
    const retryAfterMs = (error.parameters.retry_after ?? 0) * SECOND_MS || undefined;
    return { outcome: outcomeOfStatus(error.error_code), retryAfterMs, cause };
  }
  return judgeRequest(cause);
}

/**
 * An offset confirms every update before it, and Telegram then forgets them. So it moves only past updates that are
 * on disk, while later ones, from other chats, go ahead.
 */
class Unconfirmed {
  private readonly updates = new Map<number, { taken: boolean; work: Promise<void> }>();

  offset(): number | undefined {
    let offset: number | undefined;
    for (const [id, { taken }] of this.updates) {
      if (!taken) break;
      offset = id + 1;
    }
    return offset;
  }

  /** Nothing is remembered past this, because ids may start lower after a quiet week. */
  confirmed(offset: number | undefined): void {
    for (const id of this.updates.keys()) if (offset !== undefined && id < offset) this.updates.delete(id);
  }

  takeOnce(id: number, take: () => Promise<boolean>): void {
    if (this.updates.has(id)) return;
    const work = take().then((taken) => void this.updates.set(id, { taken, work }));
    this.updates.set(id, { taken: false, work });
  }

  settled(withinMs: number): Promise<void> {
    return within(withinMs, Promise.all([...this.updates.values()].map(({ work }) => work)));
  }
}

async function poll(api: Api, { token, signal, take, report }: AdapterContext): Promise<void> {
  const unconfirmed = new Unconfirmed();
  let bot: UserFromGetMe | undefined;
  let failures = 0;
  let proven = false;
  while (!signal.aborted) {
    try {
      bot ??= await api.getMe(forGrammy(signal));
      const offset = unconfirmed.offset();
      // The first poll returns at once, so that "connected" is known and not assumed.
      const query = { offset, timeout: proven ? POLL_SECONDS : 0, allowed_updates: ['message' as const] };
      const updates = await api.getUpdates(query, forGrammy(signal));
      unconfirmed.confirmed(offset);
      if (proven) failures = 0;
      else report('connected', null, `@${bot.username}`);
      proven = true;
      for (const { update_id: id, message } of updates) {
        const incoming = message && readTelegramMessage(message, bot);
        unconfirmed.takeOnce(id, async () => (incoming ? take(incoming) : true));
      }
      await unconfirmed.settled(BUSY_POLL_MS);
      if (updates.length === 0 && query.timeout > 0) await pause(EMPTY_POLL_MS, signal);
    } catch (error) {
      if (signal.aborted) break;
      const status = error instanceof GrammyError ? error.error_code : undefined;
      if (status === 401 || status === 404) return report('failed', reason('channel.tokenRefused'));
      const detail = errorDetail(causeOf(error), [token]);
      report('retrying', reason(status === 409 ? 'channel.otherPoller' : 'channel.lost', { detail }));
      proven = false;
      await pause(Math.max(backoffMs(++failures), judge(error).retryAfterMs ?? 0), signal);
    }
  }

  await unconfirmed.settled(BUSY_POLL_MS);
  const offset = unconfirmed.offset();
  if (offset === undefined) return;
  // If this fails the updates come again, and their message ids keep them from being recorded twice.
  await api.getUpdates({ offset, limit: 1 }, forGrammy(AbortSignal.timeout(LAST_CONFIRMATION_MS))).catch(() => {});
}

function topicOf(route: ReplyRoute): { message_thread_id?: number } {
  const topic = route.threadId ?? /:topic:(\d+)$/.exec(route.to ?? '')?.[1];
  return topic && topic !== GENERAL_TOPIC ? { message_thread_id: Number(topic) } : {};
}

export function startTelegram(context: AdapterContext): Adapter {
  const { token, url, signal } = context;
  const api = new Api(token, { apiRoot: url, timeoutSeconds: REQUEST_SECONDS, fetch: fetchWithStatus });
  return {
    maxChars: 4096,
    finished: poll(api, context),
    showTyping: (route, until) => api.sendChatAction(recipientId(route), 'typing', topicOf(route), forGrammy(until)),
    judge,
    async send(route, text) {
      await api.sendMessage(recipientId(route), text, topicOf(route), forGrammy(signal));
    },
  };
}
