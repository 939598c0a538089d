import { randomBytes } from 'node:crypto';
import { API, type APIChannel, GatewayDispatchEvents, type GatewayDispatchPayload } from '@discordjs/core';
import { DiscordAPIError, HTTPError, RateLimitError, REST } from '@discordjs/rest';
import { errorDetail } from '../../shared/redact';
import { type ReplyRoute, recipientId } from '../../shared/routing/reply-route';
import { reason } from '../../shared/words';
import type { Adapter, AdapterContext } from './adapter';
import { ChatQueues } from './chat-queues';
import { type DiscordMessage, isFromPerson, readDiscordMessage, threadParentId } from './discord-message';
import { runSocket } from './discord-socket';
import { MAX_SEND_WAIT_MS, sendWithRetries } from './retry';

/** The library gives up at once on a network that is down. What Discord itself answered, it has dealt with. */
function isNetworkError(error: unknown): boolean {
  return ![DiscordAPIError, HTTPError, RateLimitError].some((kind) => error instanceof kind);
}

function checked(route: ReplyRoute): ReplyRoute {
  const id = recipientId(route);
  if (!/^\d+$/.test(id + (route.threadId ?? ''))) throw new Error(`${id} is not a Discord id`);
  return route;
}

export function startDiscord(context: AdapterContext): Adapter {
  const { url, signal, take, report } = context;
  const token = context.token.replace(/^Bot\s+/i, '');
  // The library waits out rate limits, and retries timeouts and 5xx.
  const rest = new REST({
    ...(url ? { api: url } : {}),
    rejectOnRateLimit: ({ retryAfter }) => retryAfter > MAX_SEND_WAIT_MS,
  }).setToken(token);
  const api = new API(rest);
  const channels = new Map<string, APIChannel>();
  const directChannelIds = new Map<string, string>();
  const lookups = new ChatQueues();
  let botId = '';

  async function placesOf(channelId: string | undefined): Promise<APIChannel[]> {
    if (!channelId) return [];
    const lookUp = async (): Promise<unknown> => channels.set(channelId, await api.channels.get(channelId));
    if (!channels.has(channelId)) await sendWithRetries(lookUp, (error) => !(error instanceof DiscordAPIError), signal);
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
    async send(route, content) {
      checked(route);
      // A model's text must not ping anybody, and a retry must not post twice.
      const body = {
        content,
        allowed_mentions: { parse: [] },
        nonce: randomBytes(12).toString('hex'),
        enforce_nonce: true,
      };
      const post = async (): Promise<unknown> => api.channels.createMessage(await channelIdFor(route), body);
      await sendWithRetries(post, isNetworkError, signal);
    },
  };
}
