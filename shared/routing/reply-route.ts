import type { SessionRow } from '../sessions/row';
import { textOf } from '../values';
import type { Address } from './address';
import { normaliseAccountId } from './ids';

/** The channel of the window's own chat, as of OpenClaw's. */
export const WINDOW_CHANNEL = 'webchat';

/** Where replies go. `to` is in OpenClaw's form: `telegram:5100`, `user:72` or `channel:91`. */
export type ReplyRoute = Readonly<{ channel: string; to?: string; accountId?: string; threadId?: string }>;

const USER_AND_CHANNEL_TARGETS = ['discord', 'slack', 'mattermost'];

export function replyRouteTo({ channel, accountId, chatType, peerId, threadId }: Address): ReplyRoute {
  const id = peerId.trim();
  const topic = threadId && chatType !== 'direct' ? `:topic:${threadId}` : '';
  let to = id;
  if (channel === 'telegram') to = `telegram:${id}${topic}`;
  if (USER_AND_CHANNEL_TARGETS.includes(channel)) to = `${chatType === 'direct' ? 'user' : 'channel'}:${id}`;
  return { channel, to, accountId: normaliseAccountId(accountId), ...(threadId ? { threadId } : {}) };
}

/** On these a target may begin with the service that carries it. */
export function isAppleChannel(channel: string): boolean {
  return channel === 'imessage' || channel === 'bluebubbles';
}

/** The chat's own id, without the prefix and the topic that `to` may carry. */
export function recipientId({ channel, to = '' }: ReplyRoute): string {
  const prefix = [channel, 'user', 'channel', 'group'].find((each) => to.startsWith(`${each}:`));
  const id = to.slice(prefix ? prefix.length + 1 : 0).replace(/:topic:\d+$/, '');
  return isAppleChannel(channel) ? id.replace(/^((imessage|sms|auto):\s*)+/i, '') : id;
}

function routeFrom(channel: unknown, to: unknown, accountId: unknown, thread: unknown): ReplyRoute | null {
  const name = textOf(channel)?.toLowerCase();
  const threadId = typeof thread === 'number' ? String(thread) : textOf(thread);
  return name ? { channel: name, to: textOf(to), accountId: textOf(accountId), threadId } : null;
}

/** A row holds its route three times; OpenClaw believes `route` over the other two. */
export function storedRoute(row: SessionRow): ReplyRoute | null {
  const { route, deliveryContext: delivery } = row;
  return (
    routeFrom(route?.channel, route?.target?.to, route?.accountId, route?.thread?.id) ??
    routeFrom(row.lastChannel ?? row.lastProvider, row.lastTo, row.lastAccountId, row.lastThreadId) ??
    routeFrom(delivery?.channel, delivery?.to, delivery?.accountId, delivery?.threadId)
  );
}

export function sameRoute(a: ReplyRoute | null, b: ReplyRoute | null): boolean {
  const parts = (route: ReplyRoute | null): string =>
    JSON.stringify(route && [route.channel, route.to, normaliseAccountId(route.accountId), route.threadId]);
  return parts(a) === parts(b);
}

/** All three forms, which must move together. Fields set to `undefined` leave the row when it is written. */
export function routeFields({ channel, to, accountId, threadId }: ReplyRoute): SessionRow {
  const thread = channel === 'telegram' && /^\d+$/.test(threadId ?? '') ? Number(threadId) : threadId;
  return {
    route: { channel, accountId, target: to ? { to } : undefined, thread: thread ? { id: thread } : undefined },
    deliveryContext: { channel, to, accountId, threadId: thread },
    lastChannel: channel,
    lastTo: to,
    lastAccountId: accountId,
    lastThreadId: thread,
  };
}

/** Takes all three forms off a row. */
export const NO_ROUTE: SessionRow = Object.fromEntries(
  Object.keys(routeFields({ channel: '' })).map((field) => [field, undefined]),
);

/** A route that leads out of the window, to some chat. */
export function isOutside(route: ReplyRoute | null | undefined): route is ReplyRoute {
  return Boolean(route?.to) && route?.channel !== WINDOW_CHANNEL;
}

export function routeLabel(route: ReplyRoute): string {
  return [route.channel, recipientId(route), route.threadId && `#${route.threadId}`].filter(Boolean).join(' ');
}
