import type { ConfigEdit } from '../config/edit/edits';
import { type Account, SERVICE_KEYS } from './accounts';
import { listsSender, nearest, roomRules, type Visit } from './decide';

/** The least change to the config that lets this sender in where they wrote, and nobody else anywhere. */
export function changesToAdmit(account: Account, visit: Visit): ConfigEdit[] {
  const { channel, settings } = account;
  const { senderId, room, places = [] } = visit;
  const change = (path: readonly string[], value: unknown): ConfigEdit => ({
    path: [...account.path, ...path],
    value,
  });
  if (!room) return [change(['allowFrom'], [...(settings.allowFrom ?? []), senderId])];

  const { rooms: roomsKey, people: peopleKey } = SERVICE_KEYS[channel];
  const rules = roomRules(account, visit);
  const inherited = settings.groupAllowFrom ?? (channel === 'telegram' ? settings.allowFrom : undefined) ?? [];
  const people = nearest(rules, peopleKey) ?? inherited;
  const withSender = listsSender(people, senderId) ? people : [...people, senderId];

  // An account's own table replaces the one it inherits, and a room's own entry replaces `*`: each starts as a copy.
  const copy = change([roomsKey], { ...settings[roomsKey], [room.id]: rules.entries.at(-1)?.settings ?? {} });
  const placePath = rules.placeMissing
    ? ['channels', places.at(-1)?.id ?? '']
    : (rules.entries.find((entry) => entry.settings[peopleKey])?.path.slice(2) ?? []);
  return [copy, change([roomsKey, room.id, ...placePath, peopleKey], withSender)];
}
