import { type Account, SERVICE_KEYS } from './accounts';
import { listsSender, nearest, roomRules, type Visit } from './decide';

export type ConfigChange = Readonly<{ path: readonly string[]; value: unknown }>;

/** The least change to the config that lets this sender in where they wrote, and nobody else anywhere. */
export function changesToAdmit(account: Account, visit: Visit): ConfigChange[] {
  const { channel, settings } = account;
  const { senderId, room, places = [] } = visit;
  const change = (path: readonly string[], value: unknown): ConfigChange => ({
    path: [...account.path, ...path],
    value,
  });
  if (!room) return [change(['allowFrom'], [...(settings.allowFrom ?? []), senderId])];

  const roomsKey = SERVICE_KEYS[channel].rooms;
  const peopleKey = channel === 'telegram' ? 'allowFrom' : 'users';
  const rules = roomRules(account, visit);
  const inherited = settings.groupAllowFrom ?? (channel === 'telegram' ? settings.allowFrom : undefined) ?? [];
  const people = nearest(rules, peopleKey) ?? inherited;
  const withSender = listsSender(people, senderId) ? people : [...people, senderId];

  const roomEntry = rules.entries.at(-1);
  const roomPath = [roomsKey, room.id];
  // A room that `*` covered gets an entry of its own, which replaces that one and so starts as its copy.
  const copy = roomEntry?.path[1] === '*' ? [change(roomPath, roomEntry.settings)] : [];
  const placePath = rules.placeMissing
    ? ['channels', places.at(-1)?.id ?? '']
    : (rules.entries.find((entry) => entry.settings[peopleKey])?.path.slice(2) ?? []);
  return [...copy, change([...roomPath, ...placePath, peopleKey], withSender)];
}
