import { createHash } from 'node:crypto';
import { API, type APIChannel, GatewayDispatchEvents, type GatewayDispatchPayload } from '@discordjs/core';
import { DiscordAPIError, HTTPError, RateLimitError, REST } from '@discordjs/rest';
import { errorDetail } from '../../shared/redact';
import { type ReplyRoute, recipientId } from '../../shared/routing/reply-route';
import { MINUTE_MS, SECOND_MS } from '../../shared/time/units';
import { reason } from '../../shared/words';
import type { Adapter, AdapterContext } from './adapter';
import { ChatQueues } from './chat-queues';
import { type DiscordMessage, isFromPerson, readDiscordMessage, threadParentId } from './discord-message';
import { runSocket } from './discord-socket';
import { judgeRequest, outcomeOfStatus, type SendVerdict } from './not-delivered';
import { withRetries } from './retry';

const SEND_WAIT_MS = 2 * SECOND_MS;
const LOOKUP_WAIT_MS = 2 * MINUTE_MS;

/** The library gives up at once on a network that is down. What Discord itself answered, it has dealt with. */
function isNetworkError(error: unknown): boolean {
  return ![DiscordAPIError, HTTPError, RateLimitError].some((kind) => error instanceof kind);
}

class BadId extends Error {}

function judge(cause: unknown): SendVerdict {
  if (cause instanceof BadId) return { outcome: 'refused', cause };
  if (cause instanceof RateLimitError) return { outcome: 'not-taken', retryAfterMs: cause.retryAfter, cause };
  if (cause instanceof DiscordAPIError || cause instanceof HTTPError)
    return { outcome: outcomeOfStatus(cause.status), cause };
  return judgeRequest(cause);
}

function checked(route: ReplyRoute): ReplyRoute {
  const id = recipientId(route);
  if (!/^\d+$/.test(id + (route.threadId ?? ''))) throw new BadId(`${id} is not a Discord id`);
  return route;
}

export function startDiscord(context: AdapterContext): Adapter {
  const { url, signal, take, report } = context;
  const token = context.token.replace(/^Bot\s+/i, '');
  // The library retries timeouts and 5xx, and waits out rate limits. A reply's long wait is the outbox's, on disk.
  const rest = new REST({
    ...(url ? { api: url } : {}),
    rejectOnRateLimit: ({ retryAfter, method }) => retryAfter > (method === 'POST' ? SEND_WAIT_MS : LOOKUP_WAIT_MS),
  }).setToken(token);
  const api = new API(rest);
  const channels = new Map<string, APIChannel>();
  const directChannelIds = new Map<string, string>();
  const lookups = new ChatQueues();
  let botId = '';

  async function placesOf(channelId: string | undefined): Promise<APIChannel[]> {
    if (!channelId) return [];
    const lookUp = async (): Promise<unknown> => channels.set(channelId, await api.channels.get(channelId));
    if (!channels.has(channelId)) await withRetries(lookUp, (error) => !(error instanceof DiscordAPIError), signal);
    const channel = channels.get(channelId);
    return channel ? [channel, ...(await placesOf(threadParentId(channel)))] : [];
  }

  async function onMessage(message: DiscordMessage): Promise<void> {
    try {
      if (!isFromPerson(message)) return;
      if (!message.guild_id) directChannelIds.set(message.author.id, message.channel_id);
      const places = await lookups.run(message.channel_id, () => placesOf(message.guild_id && message.channel_id));
      await take(readDiscordMessage(message, botId, places));
    } catch (error) {
      report('connected', reason('channel.unreadable', { detail: errorDetail(error, [token]) }));
    }
  }

  function onDispatch(event: GatewayDispatchPayload): void {
    switch (event.t) {
      case GatewayDispatchEvents.Ready:
        botId = event.d.user.id;
        break;
      case GatewayDispatchEvents.MessageCreate:
        void onMessage(event.d);
        break;
      case GatewayDispatchEvents.ChannelUpdate:
      case GatewayDispatchEvents.ThreadUpdate:
        channels.delete(event.d.id);
        break;
    }
  }

  async function channelIdFor(route: ReplyRoute): Promise<string> {
    const id = recipientId(route);
    if (!route.to?.startsWith('user:')) return route.threadId ?? id;
    const channelId = directChannelIds.get(id) ?? (await api.users.createDM(id)).id;
    directChannelIds.set(id, channelId);
    return channelId;
  }

  return {
    maxChars: 2000,
    finished: runSocket(rest, { ...context, token }, onDispatch).then(() => {
      rest.clearHashSweeper();
      rest.clearHandlerSweeper();
    }),
    deliversOnce: true,
    showTyping: async (route, until) => api.channels.showTyping(await channelIdFor(checked(route)), { signal: until }),
    judge,
    async send(route, content, id) {
      checked(route);
      // A model's text must not ping anybody, and a retry must not post twice.
      const body = {
        content,
        allowed_mentions: { parse: [] },
        nonce: createHash('sha256').update(id).digest('hex').slice(0, 24),
        enforce_nonce: true,
      };
      const post = async (): Promise<unknown> => api.channels.createMessage(await channelIdFor(route), body);
      // The nonce makes it safe to repeat a request whose answer was lost.
      await withRetries(post, isNetworkError, signal);
    },
  };
}
