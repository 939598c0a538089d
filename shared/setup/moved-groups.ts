import { type Account, chatAccounts } from '../access/accounts';
import type { GroupMove } from '../access/own-settings';
import { SERVICES } from '../access/services';
import type { ConfigEdit } from '../config/edit/edits';
import { valueAt } from '../config/edit/edits';
import type { Config } from '../config/schema';
import { own } from '../values';

/** Those that leave a listed group unanswered: the bot lists the old id, and not the new one. */
export function movesToFollow({ channel, settings }: Account, moves: readonly GroupMove[]): GroupMove[] {
  const rooms = settings[SERVICES[channel].rooms];
  return moves.filter((move) => move.channel === channel && own(rooms, move.from) && !own(rooms, move.to));
}

/** The group's settings and its bindings pass to its new id, for every bot that lists it: it has moved for all. */
export function moveEdits(config: Config, move: GroupMove): ConfigEdit[] {
  const { channel, from, to } = move;
  const tables = chatAccounts(config)
    .filter((account) => movesToFollow(account, [move]).length > 0)
    .map(({ path, channel: service }) => {
      const ownTable = [...path, SERVICES[service].rooms];
      return valueAt(config, ownTable) ? ownTable : ['channels', channel, SERVICES[service].rooms];
    });
  const before = config.bindings ?? [];
  const bindings = before.map((binding) => {
    const { match } = binding;
    const isBound = match.channel === channel && match.peer?.id === from;
    return isBound ? { ...binding, match: { ...match, peer: { ...match.peer, id: to } } } : binding;
  });
  return [
    ...tables.flatMap((table) => [
      { path: [...table, to], value: valueAt(config, [...table, from]) },
      { path: [...table, from], value: null },
    ]),
    ...(bindings.some((binding, index) => binding !== before[index]) ? [{ path: ['bindings'], value: bindings }] : []),
  ];
}
