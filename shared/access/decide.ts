import type { Config } from '../config/schema';
import { folded, own } from '../values';
import { type Reason, reason } from '../words';
import type { Account, InnerRoom, Room } from './accounts';
import { SERVICES } from './services';

type Named = Readonly<{ id: string; name?: string }>;

/** All that the access rules look at. */
export type Visit = Readonly<{
  senderId: string;
  roleIds?: readonly string[];
  /** A Telegram group or a Discord server; absent in a direct chat. */
  room?: Named;
  /** Within the room, nearest first: a topic, or a thread and its channel. */
  places?: readonly Named[];
  /** It mentions the bot, or replies to it. */
  mentioned: boolean;
  isCommand: boolean;
}>;

export type Access =
  | Readonly<{ verdict: 'allow'; mayCommand: boolean }>
  /** Group talk that is not meant for the bot. */
  | Readonly<{ verdict: 'ignore' }>
  /** `curable`: adding the sender or the room to a list would let them in. */
  | Readonly<{ verdict: 'refuse'; reason: Reason; curable: boolean }>;

export function senderIdOf(entry: string): string {
  return folded(entry).replace(/^(telegram|tg|discord|user):|^<@!?|>$/g, '');
}

/** Only ids count: anyone can take a name. */
export function listsSender(list: readonly string[] | undefined, senderId: string): boolean {
  return (list ?? []).some((entry) => ['*', senderId].includes(senderIdOf(entry)));
}

function slugOf(name: string): string {
  return folded(name)
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

function keyFor(table: Readonly<Record<string, unknown>>, candidates: readonly Named[]): string | undefined {
  const keys = candidates.flatMap(({ id, name }) => (name ? [id, slugOf(name)] : [id]));
  return [...keys, '*'].find((key) => Object.hasOwn(table, key));
}

export type RoomRules = Readonly<{
  /** The entries that apply, nearest first, each with its path below the account. */
  entries: readonly Readonly<{ path: readonly string[]; settings: InnerRoom }>[];
  roomListed: boolean;
  anyRoomListed: boolean;
  /** The server lists its channels, and not this one. */
  placeMissing: boolean;
  turnedOff: boolean;
}>;

export function roomRules(
  { channel, settings }: Account,
  { room, places = [] }: Pick<Visit, 'room' | 'places'>,
): RoomRules {
  const { rooms: roomsKey, places: placesKey, unlistedPlace } = SERVICES[channel];
  const rooms = settings[roomsKey] ?? {};
  // A group's or a server's name is its owner's to choose, so it never stands for the id.
  const roomKey = keyFor(rooms, room ? [{ id: room.id }] : []);
  const listed: Room = own(rooms, roomKey ?? '') ?? {};
  const inner = listed[placesKey] ?? {};
  const placeKey = keyFor(inner, places);
  const entries = [
    ...(placeKey ? [{ path: [roomsKey, roomKey ?? '', placesKey, placeKey], settings: inner[placeKey] ?? {} }] : []),
    ...(roomKey ? [{ path: [roomsKey, roomKey], settings: listed }] : []),
  ];
  return {
    entries,
    roomListed: roomKey !== undefined,
    anyRoomListed: Object.keys(rooms).length > 0,
    placeMissing: unlistedPlace === 'refused' && Object.keys(inner).length > 0 && !placeKey,
    turnedOff: entries.some(({ settings }) => (settings.enabled ?? settings.allow) === false),
  };
}

export function nearest<Key extends keyof InnerRoom>(rules: RoomRules, key: Key): InnerRoom[Key] | undefined {
  return rules.entries.find(({ settings }) => settings[key] !== undefined)?.settings[key];
}

export function policyIn({ settings }: Account, rules: RoomRules): NonNullable<InnerRoom['groupPolicy']> {
  return nearest(rules, 'groupPolicy') ?? settings.groupPolicy ?? 'allowlist';
}

/** Who may speak in a room that the bot takes. With `everyone`, the lists only say who may give commands. */
export type Speakers = Readonly<{ everyone: boolean; people: readonly string[]; roles: readonly string[] }>;

export function speakersIn(account: Account, rules: RoomRules): Speakers {
  const { channel, settings } = account;
  const people = nearest(rules, 'allowFrom') ?? nearest(rules, 'users');
  const roles = nearest(rules, 'roles') ?? [];
  const { emptyRoomList, roomWithoutList } = SERVICES[channel];
  const hasOwnList = emptyRoomList === 'no-list' ? Boolean(people?.length || roles.length) : people !== undefined;
  if (hasOwnList) return { everyone: false, people: people ?? [], roles };
  const shared =
    settings.groupAllowFrom ?? (roomWithoutList === 'every-member' ? undefined : (settings.allowFrom ?? []));
  return { everyone: policyIn(account, rules) !== 'allowlist' || !shared, people: shared ?? [], roles: [] };
}

/** For a room that does not say. */
export function needsMentionByDefault({ channel, settings }: Pick<Account, 'channel' | 'settings'>): boolean {
  const { rooms, sharesMentionRule } = SERVICES[channel];
  return !sharesMentionRule || own(settings[rooms], '*')?.requireMention !== false;
}

function refuse(why: Reason, curable: boolean): Access {
  return { verdict: 'refuse', reason: why, curable };
}

function decideDirect({ settings }: Account, { senderId }: Visit): Access {
  if (settings.dmPolicy === 'disabled') return refuse(reason('access.dmsDisabled'), false);
  if (!listsSender(settings.allowFrom, senderId)) return refuse(reason('access.notInAllowFrom'), true);
  return { verdict: 'allow', mayCommand: true };
}

function decideRoom(account: Account, visit: Visit, isCommander: boolean): Access {
  const { channel, settings } = account;
  const rules = roomRules(account, visit);
  const policy = policyIn(account, rules);
  const { everyone, people, roles } = speakersIn(account, rules);
  const listed = listsSender(people, visit.senderId) || roles.some((role) => visit.roleIds?.includes(role));
  const mayCommand = isCommander || listed || listsSender(settings.allowFrom, visit.senderId);

  const needsMention = nearest(rules, 'requireMention') ?? needsMentionByDefault(account);
  if (needsMention && !visit.mentioned && !(visit.isCommand && mayCommand)) return { verdict: 'ignore' };

  if (policy === 'disabled') return refuse(reason('access.groupsDisabled'), false);
  if (rules.turnedOff) return refuse(reason('access.roomDisabled'), false);
  if (!rules.roomListed && (policy === 'allowlist' || rules.anyRoomListed)) {
    return refuse(reason('access.roomNotListed', { key: SERVICES[channel].rooms }), true);
  }
  if (rules.placeMissing) return refuse(reason('access.placeNotListed'), true);
  if (!everyone && !listed) return refuse(reason('access.notInGroupList'), true);
  return { verdict: 'allow', mayCommand };
}

/** Whether a message gets in, and whether its sender may reset or dock. Nobody does unless the config says so. */
export function decideAccess(config: Config, account: Account, visit: Visit): Access {
  if (account.problem) return refuse(account.problem, false);
  if (!visit.room) return decideDirect(account, visit);
  const commanders = config.commands?.allowFrom;
  const isCommander = listsSender(own(commanders, account.channel) ?? own(commanders, '*'), visit.senderId);
  return decideRoom(account, visit, isCommander);
}
