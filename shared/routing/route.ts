import { defaultAgentId } from '../config/agents';
import type { Config } from '../config/schema';
import type { DmScope } from '../config/session-schema';
import { folded, own } from '../values';
import { type Reason, reason } from '../words';
import type { Address } from './address';
import { matchBinding } from './bindings';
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

function directKey(config: Config, address: Address, agentId: string, scope: DmScope): Keyed {
  const channel = folded(address.channel);
  const peerId = address.peerId.trim() || 'unknown';
  // Only Telegram's DM topics are sessions of their own; elsewhere a thread stays in its DM.
  const topic = channel === 'telegram' && address.threadId ? `:thread:${peerId}:${address.threadId}` : '';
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

export function routeMessage(config: Config, address: Address): Routing {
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

  const direct = address.chatType === 'direct';
  const scope = match?.binding.session?.dmScope ?? config.session?.dmScope ?? 'main';
  const keyed = direct
    ? directKey(config, address, agentId, unboundAccount ? 'per-account-channel-peer' : scope)
    : groupKey(address, agentId);
  const keyReason = unboundAccount
    ? reason(direct ? 'route.key.unboundAccount' : 'route.key.unboundGroup')
    : keyed.keyReason;
  return { agentId, sessionKey: keyed.sessionKey, agentReason, keyReason, dropped: unboundAccount && !direct };
}
