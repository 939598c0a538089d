import { createHash } from 'node:crypto';
import {
  API,
  type APIChannel,
  type APIRole,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
} from '@discordjs/core';
import { DiscordAPIError, HTTPError, RateLimitError, REST, type RESTOptions } from '@discordjs/rest';
import { causeOf, WordedError } from '../../shared/causes';
import { type ReplyRoute, recipientId } from '../../shared/routing/reply-route';
import { MINUTE_MS, SECOND_MS } from '../../shared/time/units';
import { reason } from '../../shared/words';
import { fetchThrough } from '../net/outside';
import { withRetries } from '../net/retry';
import type { Adapter, AdapterContext, Part } from './adapter';
import { ChatQueues } from './chat-queues';
import { SlashCommands } from './discord-commands';
import { discordParts } from './discord-format';
import { type DiscordMessage, isFromPerson, readDiscordMessage, threadParentId } from './discord-message';
import { runSocket } from './discord-socket';
import { judgeRequest, outcomeOfStatus, type SendVerdict } from './not-delivered';

const SEND_WAIT_MS = 2 * SECOND_MS;
const LOOKUP_WAIT_MS = 2 * MINUTE_MS;

/** The library gives up at once on a network that is down. What Discord itself answered, it has dealt with. */
function isNetworkError(error: unknown): boolean {
  return ![DiscordAPIError, HTTPError, RateLimitError].some((kind) => error instanceof kind);
}

class BadId extends WordedError {}

function judge(cause: unknown): SendVerdict {
  if (cause instanceof BadId) return { outcome: 'refused', cause };
  if (cause instanceof RateLimitError) return { outcome: 'not-taken', retryAfterMs: cause.retryAfter, cause };
  if (cause instanceof DiscordAPIError || cause instanceof HTTPError)
    return { outcome: outcomeOfStatus(cause.status), cause: cause.message };
  return judgeRequest(cause);
}

function checked(route: ReplyRoute): ReplyRoute {
  const id = recipientId(route);
  if (!/^\d+$/.test(id + (route.threadId ?? ''))) throw new BadId(reason('cause.notDiscordId', { id }));
  return route;
}

export function startDiscord(context: AdapterContext): Adapter {
  const { url, proxy, signal, take, report } = context;
  const token = context.token.replace(/^Bot\s+/i, '');
  // The library retries timeouts and 5xx, and waits out rate limits. A reply's long wait is the outbox's, on disk.
  const rest = new REST({
    ...(url ? { api: url } : {}),
    makeRequest: fetchThrough(proxy) as unknown as RESTOptions['makeRequest'],
    rejectOnRateLimit: ({ retryAfter, method }) => retryAfter > (method === 'POST' ? SEND_WAIT_MS : LOOKUP_WAIT_MS),
  }).setToken(token);
  const api = new API(rest);
  const channels = new Map<string, APIChannel>();
  const directChannelIds = new Map<string, string>();
  const lookups = new ChatQueues();
  const commands = new SlashCommands(api);
  const bot = { id: '', applicationId: '', roleIds: new Set<string>() };

  async function placesOf(channelId: string | undefined): Promise<APIChannel[]> {
    if (!channelId) return [];
    const lookUp = async (): Promise<unknown> => channels.set(channelId, await api.channels.get(channelId));
    if (!channels.has(channelId)) await withRetries(lookUp, (error) => !(error instanceof DiscordAPIError), signal);
    const channel = channels.get(channelId);
    return channel ? [channel, ...(await placesOf(threadParentId(channel)))] : [];
  }

  async function onMessage(message: DiscordMessage): Promise<void> {
    try {
      const places = await lookups.run(message.channel_id, () => placesOf(message.guild_id && message.channel_id));
      await take(readDiscordMessage(message, bot, places));
    } catch (error) {
      report('connected', reason('channel.unreadable', { detail: causeOf(error, [token]) }));
    }
  }

  function noteRoles(roles: readonly APIRole[] = []): void {
    for (const { id, tags } of roles) if (tags?.bot_id === bot.id) bot.roleIds.add(id);
  }

  function onDispatch(event: GatewayDispatchPayload): void {
    switch (event.t) {
      case GatewayDispatchEvents.Ready:
        bot.id = event.d.user.id;
        bot.applicationId = event.d.application.id;
        break;
      case GatewayDispatchEvents.GuildCreate:
        noteRoles(event.d.roles);
        break;
      case GatewayDispatchEvents.GuildRoleCreate:
        noteRoles([event.d.role]);
        break;
      case GatewayDispatchEvents.MessageCreate:
        if (!isFromPerson(event.d)) break;
        if (!event.d.guild_id) directChannelIds.set(event.d.author.id, event.d.channel_id);
        void onMessage(event.d);
        break;
      case GatewayDispatchEvents.InteractionCreate:
        // If its sign comes too late, the command has been taken all the same.
        commands.answer(event.d, onMessage).catch(() => {});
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

  const message =
    (content: string): Part =>
    async (route, id) => {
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
    };

  return {
    finished: runSocket(rest, { ...context, token }, onDispatch).then(() => {
      rest.clearHashSweeper();
      rest.clearHandlerSweeper();
    }),
    deliversOnce: true,
    showTyping: async (route, until) => api.channels.showTyping(await channelIdFor(checked(route)), { signal: until }),
    judge,
    partsOf: (text) => discordParts(text).map(message),
    offerCommands: (menu, language) => commands.offer(bot.applicationId, menu, language),
  };
}
