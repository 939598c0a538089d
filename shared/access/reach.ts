import type { Account } from './accounts';
import { policyIn, roomRules, speakersIn } from './decide';
import { SERVICES } from './services';

/** The list of people of a topic, or of a server's channel. */
export type PlaceList = Readonly<{ roomId: string; placeId: string; people: readonly string[] }>;

/** What a bot's table of groups comes to. */
export type BotReach = Readonly<{
  /** It also takes groups that are not listed by id. */
  anyRoom: boolean;
  /** The ids of the listed groups in which somebody is answered, and of the rest. */
  answered: readonly string[];
  silent: readonly string[];
  placeLists: readonly PlaceList[];
}>;

function answersSomebody(account: Account, roomId: string, placeId: string): boolean {
  const rules = roomRules(account, { room: { id: roomId }, places: [{ id: placeId }] });
  if (rules.placeMissing || rules.turnedOff || policyIn(account, rules) === 'disabled') return false;
  const { everyone, people, roles } = speakersIn(account, rules);
  return everyone || people.length + roles.length > 0;
}

/** By the same rules that decide each message. */
export function reachOf(account: Account): BotReach {
  const { channel, settings } = account;
  const keys = SERVICES[channel];
  const rooms = Object.entries(settings[keys.rooms] ?? {}).map(([id, room]) => {
    const places = room[keys.places] ?? {};
    return { id, places, answers: ['*', ...Object.keys(places)].some((place) => answersSomebody(account, id, place)) };
  });
  return {
    anyRoom:
      rooms.length === 0 ? settings.groupPolicy === 'open' : rooms.some(({ id, answers }) => id === '*' && answers),
    answered: rooms.filter(({ answers }) => answers).map(({ id }) => id),
    silent: rooms.filter(({ answers }) => !answers).map(({ id }) => id),
    placeLists: rooms.flatMap(({ id: roomId, places }) =>
      Object.entries(places).map(([placeId, place]) => ({ roomId, placeId, people: place[keys.people] ?? [] })),
    ),
  };
}
