import { defaultAgentId } from '../config/agents';
import type { Binding, Config } from '../config/schema';
import type { DmScope } from '../config/session-schema';
import { folded, own } from '../values';
import { type Reason, reason } from '../words';
import type { Address } from './address';
import { matchBinding } from './bindings';
import { perRoomSetting, type Scoped, scopedByChannel } from './channel-scopes';
import { normaliseAccountId, normaliseAgentId } from './ids';
import { foldKey, mainKey } from './keys';
import { linkedPerson } from './links';
import { type ReplyRoute, replyRouteTo } from './reply-route';

export type Routing = Readonly<{
  agentId: string;
  sessionKey: string;
  agentReason: Reason;
  keyReason: Reason;
  /** The message belongs to no session, and `keyReason` says why. */
  dropped: boolean;
}>;

export function defaultAccountId(config: Config, channel: string): string {
  const settings = own(config.channels, channel);
  const accounts = Object.keys(settings?.accounts ?? {}).map(normaliseAccountId);
  const hasOwnToken = Boolean(settings?.botToken ?? settings?.token ?? settings?.tokenFile);
  const implied = hasOwnToken || accounts.includes('default') ? undefined : accounts.sort()[0];
  return normaliseAccountId(settings?.defaultAccount ?? implied);
}

/** The route to a chat that an operator or a hook named: by its bare id, or already in OpenClaw's form. */
export function routeToRecipient(config: Config, channel: string, to: string): ReplyRoute {
  const accountId = defaultAccountId(config, channel);
  const [, topic] = /:topic:(\d+)$/.exec(to) ?? [];
  const prefixed = [channel, 'user', 'channel'].some((prefix) => to.startsWith(`${prefix}:`));
  const route = prefixed
    ? { channel, accountId, to }
    : replyRouteTo({ channel, accountId, chatType: 'direct', peerId: to });
  return topic ? { ...route, threadId: topic } : route;
}

type Keyed = Pick<Routing, 'sessionKey' | 'keyReason'>;

/** Only Telegram's topics and Matrix's threads are sessions of their own; elsewhere a thread stays in its DM. */
function directThreadSuffix(channel: string, peerId: string, threadId: string | undefined): string {
  if (!threadId) return '';
  if (channel === 'matrix') return `:thread:${folded(threadId)}`;
  return channel === 'telegram' ? `:thread:${peerId}:${threadId}` : '';
}

function directKey(config: Config, address: Address, agentId: string, scope: DmScope): Keyed {
  const channel = folded(address.channel);
  const peerId = address.peerId.trim() || 'unknown';
  const topic = directThreadSuffix(channel, peerId, address.threadId);
  const scopeReason = reason(`route.key.${scope}`);
  if (scope === 'main') {
    return { sessionKey: topic ? `agent:${agentId}:main${topic}` : mainKey(config, agentId), keyReason: scopeReason };
  }
  const person = linkedPerson(config, channel, address.peerId);
  const prefix = {
    'per-peer': '',
    'per-channel-peer': `${channel}:`,
    'per-account-channel-peer': `${channel}:${normaliseAccountId(address.accountId)}:`,
  }[scope];
  return {
    sessionKey: `agent:${agentId}:${prefix}direct:${person ?? peerId}${topic}`.toLowerCase(),
    keyReason: person ? reason('route.key.linked', { scope: scopeReason, person }) : scopeReason,
  };
}

function groupKey({ channel, chatType, peerId, threadId }: Address, agentId: string): Keyed {
  const thread = threadId?.trim() ? `:${folded(channel) === 'telegram' ? 'topic' : 'thread'}:${threadId.trim()}` : '';
  return {
    sessionKey: foldKey(`agent:${agentId}:${folded(channel)}:${chatType}:${peerId.trim() || 'unknown'}${thread}`),
    keyReason: reason(thread ? 'route.key.thread' : 'route.key.group'),
  };
}

/** Without the room's id there is only the sender's to go by, which at least keeps people apart. */
function perRoomKey(config: Config, address: Address, agentId: string, path: string): Keyed {
  const roomId = address.roomId?.trim();
  const { sessionKey } = roomId
    ? groupKey({ ...address, chatType: 'channel', peerId: roomId }, agentId)
    : directKey(config, address, agentId, 'per-channel-peer');
  const rule = reason('route.key.setting', { path, effect: reason('route.matrix.perRoom') });
  return { sessionKey, keyReason: roomId ? rule : reason('route.matrix.noRoom', { rule, agentId }) };
}

/** A topic is part of its group's id, and goes with it; a thread hangs from whatever session its room has. */
function groupInMainKey(config: Config, { channel, threadId }: Address, agentId: string): Keyed {
  const thread = folded(channel) !== 'telegram' && threadId?.trim();
  return {
    sessionKey: thread ? foldKey(`agent:${agentId}:main:thread:${thread}`) : mainKey(config, agentId),
    keyReason: reason('route.key.groupsInMain'),
  };
}

function keyOf(config: Config, { address, why }: Scoped, agentId: string, binding: Binding | undefined): Keyed {
  const direct = address.chatType === 'direct';
  const groupScope = binding?.session?.groupScope ?? config.session?.groupScope;
  if (!direct && groupScope === 'main' && config.generation === 'sqlite') {
    return groupInMainKey(config, address, agentId);
  }
  const perRoom = perRoomSetting(config, address);
  if (perRoom) return perRoomKey(config, address, agentId, perRoom);
  const { sessionKey, keyReason } = direct
    ? directKey(config, address, agentId, binding?.session?.dmScope ?? config.session?.dmScope ?? 'main')
    : groupKey(address, agentId);
  return { sessionKey, keyReason: why ?? keyReason };
}

export function routeMessage(config: Config, message: Address): Routing {
  const scoped = scopedByChannel(config, message);
  const { address } = scoped;
  const match = matchBinding(config, address);
  const agentId = match ? normaliseAgentId(match.binding.agentId) : defaultAgentId(config);
  const agentReason = match
    ? reason('route.agent.binding', { agentId, index: match.index })
    : reason('route.agent.default', { agentId });
  const unboundAccount =
    !match &&
    folded(address.channel) === 'telegram' &&
    address.accountId !== undefined &&
    normaliseAccountId(address.accountId) !== defaultAccountId(config, 'telegram');
  if (!unboundAccount) {
    const { sessionKey, keyReason } = keyOf(config, scoped, agentId, match?.binding);
    return { agentId, sessionKey, agentReason, keyReason, dropped: false };
  }

  const direct = address.chatType === 'direct';
  const { sessionKey } = direct
    ? directKey(config, address, agentId, 'per-account-channel-peer')
    : groupKey(address, agentId);
  const keyReason = reason(direct ? 'route.key.unboundAccount' : 'route.key.unboundGroup');
  return { agentId, sessionKey, agentReason, keyReason, dropped: !direct };
}
