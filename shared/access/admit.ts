import type { ConfigEdit } from '../config/edit/edits';
import type { Config } from '../config/schema';
import { type Account, accountsOf, type Room } from './accounts';
import { listsSender, nearest, type RoomRules, roomRules, speakersIn, type Visit } from './decide';
import { editsForOneBot } from './one-bot';
import { SERVICES } from './services';

/** The path, below a listed room, of the entry whose list of people is to take the sender. */
function listPlace(account: Account, { room }: Visit, { entries }: RoomRules): readonly string[] {
  const placesKey = SERVICES[account.channel].places;
  const listed: Room = entries.at(-1)?.settings ?? {};
  const place = entries.length > 1 ? entries[0] : undefined;
  const { allowFrom, users, roles, groupPolicy } = place?.settings ?? {};
  // A new list for the whole room would close those of its places that are open to everyone.
  const hasOpenPlace = ['*', ...Object.keys(listed[placesKey] ?? {})]
    .map((id) => roomRules(account, { room, places: [{ id }] }))
    .some((rules) => !rules.placeMissing && speakersIn(account, rules).everyone);
  return (allowFrom ?? users ?? roles ?? groupPolicy) || hasOpenPlace ? [placesKey, place?.path.at(-1) ?? '*'] : [];
}

function admission(account: Account, visit: Visit): ConfigEdit[] {
  const { channel, settings } = account;
  const { senderId, room, places = [] } = visit;
  const change = (path: readonly string[], value: unknown): ConfigEdit => ({
    path: [...account.path, ...path],
    value,
  });
  const withSender = (people: readonly string[] = []): readonly string[] =>
    listsSender(people, senderId) ? people : [...people, senderId];
  if (!room) return [change(['allowFrom'], withSender(settings.allowFrom))];

  const { rooms: roomsKey, places: placesKey, people: usualKey } = SERVICES[channel];
  const rules = roomRules(account, visit);
  const peopleKey = (['allowFrom', 'users'] as const).find((key) => nearest(rules, key)) ?? usualKey;
  // An account's own table replaces the one it inherits, and a room's own entry replaces `*`: each starts as a copy.
  const copy = change([roomsKey], { ...settings[roomsKey], [room.id]: rules.entries.at(-1)?.settings ?? {} });
  const set = (path: readonly string[], value: unknown): ConfigEdit => change([roomsKey, room.id, ...path], value);

  // Nobody is answered in a room or a channel that is not listed, so no wider list or role is carried into it.
  if (!rules.roomListed) return [copy, set([peopleKey], [senderId])];
  if (rules.placeMissing) {
    const place = [placesKey, places.at(-1)?.id ?? ''];
    const noRoles = nearest(rules, 'roles')?.length ? [set([...place, 'roles'], [])] : [];
    return [copy, set([...place, peopleKey], [senderId]), ...noRoles];
  }
  // A list here replaces the wider ones, so those who are answered here already have to be in it.
  return [copy, set([...listPlace(account, visit, rules), peopleKey], withSender(speakersIn(account, rules).people))];
}

/** The least change to the config that lets this sender in where they wrote, and lets nobody else in or out. */
export function changesToAdmit(config: Config, { channel, accountId }: Account, visit: Visit): ConfigEdit[] {
  return editsForOneBot(config, channel, (current) =>
    accountsOf(current, channel)
      .filter((account) => account.accountId === accountId)
      .flatMap((account) => admission(account, visit)),
  );
}
