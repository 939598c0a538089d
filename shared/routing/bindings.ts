import type { Binding, Config } from '../config/schema';
import { folded } from '../values';
import type { Address } from './address';
import { normaliseAccountId } from './ids';

const NO_MATCH = Number.POSITIVE_INFINITY;

function peerTier({ kind, id }: NonNullable<Binding['match']['peer']>, address: Address): number {
  const namesPerson = ['direct', 'dm'].includes(folded(kind));
  // The room of a direct message counts as its parent.
  if (address.chatType === 'direct' && !namesPerson) return id.trim() === address.roomId?.trim() ? 2 : NO_MATCH;
  if (address.chatType !== 'direct' && namesPerson) return NO_MATCH;
  const peerId = address.peerId.trim();
  const isTopic = address.threadId && address.chatType !== 'direct' && folded(address.channel) === 'telegram';
  const [exact, parent] = isTopic ? [`${peerId}:topic:${address.threadId}`, peerId] : [peerId, address.parentPeerId];
  const tier = [exact, parent, '*'].indexOf(id.trim());
  return tier < 0 ? NO_MATCH : tier + 1;
}

/** Lower is more specific: peer, parent, any peer, roles, guild, team, account, any account. */
function tierOf({ match }: Binding, address: Address): number {
  const anyAccount = match.accountId?.trim() === '*';
  const fits =
    folded(match.channel) === folded(address.channel) &&
    (anyAccount || normaliseAccountId(match.accountId) === normaliseAccountId(address.accountId)) &&
    (!match.guildId || match.guildId === address.guildId) &&
    (!match.teamId || match.teamId === address.teamId) &&
    (!match.roles?.length || match.roles.some((role) => address.roleIds?.includes(role)));
  if (!fits) return NO_MATCH;
  if (match.peer) return peerTier(match.peer, address);
  if (match.guildId) return match.roles?.length ? 4 : 5;
  if (match.teamId) return 6;
  return anyAccount ? 8 : 7;
}

export function matchBinding(config: Config, address: Address): { binding: Binding; index: number } | undefined {
  const bindings = config.bindings ?? [];
  const tiers = bindings.map((binding) => (binding.type === 'acp' ? NO_MATCH : tierOf(binding, address)));
  const best = Math.min(...tiers);
  const index = tiers.indexOf(best);
  const binding = bindings[index];
  return binding && best !== NO_MATCH ? { binding, index } : undefined;
}
