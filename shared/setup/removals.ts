import { listsSender, senderIdOf } from '../access/decide';
import { type ChatService, SERVICES } from '../access/services';
import type { BotAccess, BotView } from '../api/setup';
import { type Reason, reason } from '../words';

type PeopleList = Readonly<{ where: Reason; people: readonly string[] }>;

/** Somebody who was taken off one list, and the others that name them. */
export type Leftover = Readonly<{ id: string; where: readonly Reason[] }>;

function names(people: readonly string[], id: string): boolean {
  return people.some((entry) => senderIdOf(entry) === id);
}

function listsOf({ channel, reach }: BotView, { allowFrom, groupAllowFrom, rooms }: BotAccess): PeopleList[] {
  return [
    { where: reason('access.list.direct'), people: allowFrom },
    { where: reason('access.list.groups'), people: groupAllowFrom },
    ...rooms.map(({ id, people }) => ({ where: reason(`access.list.room.${channel}`, { id }), people })),
    ...reach.placeLists
      .filter(({ roomId }) => rooms.some(({ id }) => id === roomId))
      .map(({ people, ...ids }) => ({ where: reason(`access.list.place.${channel}`, ids), people })),
  ];
}

function removedIds(before: BotAccess, draft: BotAccess): string[] {
  const gone = (was: readonly string[], is: readonly string[] = []): string[] =>
    was.map(senderIdOf).filter((id) => id !== '*' && !names(is, id));
  const ids = [
    ...gone(before.allowFrom, draft.allowFrom),
    ...gone(before.groupAllowFrom, draft.groupAllowFrom),
    // Removing a whole group is about the group, and not about its people.
    ...before.rooms.flatMap(({ id, people }) =>
      gone(people, draft.rooms.find((room) => room.id === id)?.people ?? people),
    ),
  ];
  return [...new Set(ids)];
}

/** Those whom the draft takes off a list, and who stay on another of this bot or of its service's other bots. */
export function leftovers(bot: BotView, draft: BotAccess, bots: readonly BotView[]): Leftover[] {
  const lists = [
    ...listsOf(bot, draft),
    ...bots
      .filter(({ channel, accountId }) => channel === bot.channel && accountId !== bot.accountId)
      .map((other) => ({
        where: reason('access.list.bot', { accountId: other.accountId }),
        people: listsOf(other, other.access).flatMap(({ people }) => people),
      })),
  ];
  return removedIds(bot.access, draft)
    .map((id) => ({ id, where: lists.filter(({ people }) => names(people, id)).map(({ where }) => where) }))
    .filter(({ where }) => where.length > 0);
}

/** The draft without these people. A list for groups is never emptied, since a wider one would take its place. */
export function withoutPeople(draft: BotAccess, gone: readonly Leftover[]): BotAccess {
  const ids = gone.map(({ id }) => id);
  const rest = (people: string[]): string[] => people.filter((entry) => !ids.includes(senderIdOf(entry)));
  const restOrAll = (people: string[]): string[] => (rest(people).length > 0 ? rest(people) : people);
  return {
    ...draft,
    allowFrom: rest(draft.allowFrom),
    groupAllowFrom: restOrAll(draft.groupAllowFrom),
    rooms: draft.rooms.map((room) => ({ ...room, people: restOrAll(room.people) })),
  };
}

/** A warning for each group whose list the draft empties, where no other list of people then applies. */
export function openedRooms(channel: ChatService, before: BotAccess, draft: BotAccess): Reason[] {
  const { direct, groupPolicy, groupAllowFrom } = draft;
  const widerIsAnyone = groupAllowFrom.length > 0 ? listsSender(groupAllowFrom, '*') : direct === 'anyone';
  const hasWiderList =
    SERVICES[channel].roomWithoutList === 'direct-list' && groupPolicy === 'allowlist' && !widerIsAnyone;
  if (groupPolicy === 'disabled' || hasWiderList) return [];
  return draft.rooms
    .filter(
      ({ id, people }) => people.length === 0 && before.rooms.some((was) => was.id === id && was.people.length > 0),
    )
    .map(({ id }) => reason('access.roomOpened', { room: reason(`access.list.room.${channel}`, { id }) }));
}
