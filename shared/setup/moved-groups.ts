import { type Account, chatAccounts } from '../access/accounts';
import type { GroupMove } from '../access/own-settings';
import { SERVICES } from '../access/services';
import type { ConfigEdit } from '../config/edit/edits';
import { valueAt } from '../config/edit/edits';
import type { Binding, Config } from '../config/schema';
import { own } from '../values';

function isListed({ channel, settings }: Account, move: GroupMove): boolean {
  const rooms = settings[SERVICES[channel].rooms];
  return move.channel === channel && own(rooms, move.from) !== undefined && !own(rooms, move.to);
}

function isBound({ match }: Binding, { channel, from }: GroupMove): boolean {
  return match.channel === channel && match.peer?.id === from;
}

/** Those after which the config still knows a group by its old id: in the bot's list, or in a binding. */
export function movesToFollow(config: Config, account: Account, moves: readonly GroupMove[]): GroupMove[] {
  return moves.filter(
    (move) =>
      isListed(account, move) ||
      (move.channel === account.channel && config.bindings?.some((binding) => isBound(binding, move))),
  );
}

/** The group's settings and its bindings pass to its new id, for every bot that lists it: it has moved for all. */
export function moveEdits(config: Config, move: GroupMove): ConfigEdit[] {
  const { channel, from, to } = move;
  const tables = chatAccounts(config)
    .filter((account) => isListed(account, move))
    .map(({ path, channel: service }) => {
      const ownTable = [...path, SERVICES[service].rooms];
      return valueAt(config, ownTable) ? ownTable : ['channels', channel, SERVICES[service].rooms];
    });
  const before = config.bindings ?? [];
  const bindings = before.map((binding) => {
    const { match } = binding;
    return isBound(binding, move) ? { ...binding, match: { ...match, peer: { ...match.peer, id: to } } } : binding;
  });
  return [
    ...tables.flatMap((table) => [
      { path: [...table, to], value: valueAt(config, [...table, from]) },
      { path: [...table, from], value: null },
    ]),
    ...(bindings.some((binding, index) => binding !== before[index]) ? [{ path: ['bindings'], value: bindings }] : []),
  ];
}
