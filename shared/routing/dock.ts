import type { Config } from '../config/schema';
import { Failure } from '../failure';
import type { SessionRow } from '../sessions/row';
import { folded, textOf } from '../values';
import { type Reason, reason } from '../words';
import type { Address } from './address';
import { parseKey } from './keys';
import { type LinkedId, type LinkedPerson, linkedPeople, linkedPerson } from './links';
import type { Peer } from './peers';
import {
  isOutside,
  type ReplyRoute,
  recipientId,
  replyRouteTo,
  routeFields,
  storedRoute,
  WINDOW_CHANNEL,
} from './reply-route';
import { defaultAccountId, type Routing, routeMessage } from './route';

/** One person's replies in one conversation, moved to another of their channels. */
export type Dock = Readonly<{
  person: string;
  route: ReplyRoute;
  /** Docking to this channel again ends the dock. */
  fromChannel: string | null;
  /** When it was made, which tells whether its conversation had expired by then. */
  atMs?: number;
}>;

export type DockTarget = Readonly<{
  person: string;
  route: ReplyRoute;
  /** Replies go there now. */
  current: boolean;
  /** Choosing it ends the dock. */
  undocks: boolean;
  warnings: readonly Reason[];
}>;

export type DockSubject = Readonly<{
  key: string;
  row: SessionRow;
  docks: readonly Dock[];
  /** Those of `docks` that the next message ends, since their conversation has expired. */
  lapsed?: readonly Dock[];
  /** Who wrote in the conversation, the latest last. */
  senders?: readonly Peer[];
}>;

function peopleIn(config: Config, { key, row }: DockSubject): LinkedPerson[] | Reason {
  const parsed = parseKey(key);
  const shared = parsed.kind === 'main' || parsed.kind === 'global';
  if (!shared && parsed.kind !== 'direct') return reason('dock.notDirect');
  const channel = parsed.channel ?? textOf(row.origin?.provider) ?? storedRoute(row)?.channel ?? '';
  const people = linkedPeople(config);
  const inKey = people.some(({ person }) => person === parsed.id)
    ? parsed.id
    : linkedPerson(config, channel, parsed.id);
  const found = shared ? people : people.filter(({ person }) => person === inKey);
  return found.length > 0 ? found : reason('dock.notLinked');
}

/** Where a person's replies go while they are not docked: the channel that they last wrote on, if that is known. */
function homeChannel(config: Config, { key, row, senders = [] }: DockSubject, person: string): string | null {
  const route = storedRoute(row);
  if (parseKey(key).kind === 'direct') return route?.channel ?? parseKey(key).channel ?? null;
  const [channel = '', ...id] = (textOf(row.origin?.from) ?? '').split(':');
  const writers = [...senders, { channel, peerId: id.join(':') }];
  return writers.findLast((peer) => linkedPerson(config, peer.channel, peer.peerId) === person)?.channel ?? null;
}

/** Every dock can be ended. Where nothing says where the person was, their first other channel stands for it. */
function wayBack({ fromChannel, route }: Dock, ids: readonly LinkedId[]): string | undefined {
  const others = ids.flatMap(({ channel }) => (channel && channel !== route.channel ? channel : []));
  return others.find((channel) => channel === fromChannel) ?? others[0];
}

export function directAddress(config: Config, channel: string, peerId: string): Address {
  return { channel, chatType: 'direct', peerId, accountId: defaultAccountId(config, channel) };
}

/** The session that a linked person's own messages on a channel go to. */
export function sessionOn(config: Config, person: string, channel: string): Routing | undefined {
  const ids = linkedPeople(config).find((each) => each.person === person)?.ids;
  const id = ids?.find((each) => each.channel === channel)?.id;
  return id === undefined ? undefined : routeMessage(config, directAddress(config, channel, id));
}

function targetsOf(config: Config, subject: DockSubject, { person, ids }: LinkedPerson): DockTarget[] {
  const dock = subject.docks.find((each) => each.person === person);
  // A lapsed dock can be made again, or ended for the session's own turns, so neither of its ends counts as current.
  const docked = dock && subject.lapsed?.includes(dock) ? null : dock?.route.channel;
  const currentChannel = dock ? docked : homeChannel(config, subject, person);
  return ids.flatMap(({ channel, id }, index) => {
    if (channel === null || ids.findIndex((each) => each.channel === channel) !== index) return [];
    const address = directAddress(config, channel, id);
    const undocks = dock !== undefined && channel === wayBack(dock, ids);
    const apart = !undocks && routeMessage(config, address).sessionKey !== subject.key;
    const warnings = apart ? [reason('dock.separateSessions', { channel })] : [];
    return [{ person, route: replyRouteTo(address), current: channel === currentChannel, undocks, warnings }];
  });
}

/** Everywhere that the session can be docked, or why it cannot be. */
export function dockTargets(config: Config, subject: DockSubject): { targets: DockTarget[]; refusal: Reason | null } {
  const people = peopleIn(config, subject);
  if (!Array.isArray(people)) return { targets: [], refusal: people };
  const targets = people.flatMap((person) => targetsOf(config, subject, person));
  return { targets, refusal: targets.some((target) => !target.current) ? null : reason('dock.nowhereElse') };
}

export type DockDecision = Readonly<{ target: DockTarget; docks: readonly Dock[] }>;

/** `typedIn` is the channel of a chat command, which says where the person is better than the row does. */
export function decideDock(
  config: Config,
  subject: DockSubject,
  request: Readonly<{ channel: string; person?: string; typedIn?: string }>,
  atMs: number,
): DockDecision {
  const refuse = (why: Reason): never => {
    throw new Failure('refused', why);
  };
  const found = peopleIn(config, subject);
  if (!Array.isArray(found)) return refuse(found);
  const people = found.map(({ person }) => person).join(', ');
  if (request.person === undefined && found.length > 1) return refuse(reason('dock.personNeeded', { people }));
  const linked = found.find(({ person }) => person === folded(request.person ?? person));
  if (!linked) return refuse(reason('dock.wrongPerson', { person: request.person ?? '', people }));

  const { person } = linked;
  const channel = folded(request.channel);
  const target = targetsOf(config, subject, linked).find((each) => each.route.channel === channel);
  if (!target) return refuse(reason('dock.noTarget', { person, channel }));

  const dock = subject.docks.find((each) => each.person === person);
  const fromChannel = dock ? dock.fromChannel : (request.typedIn ?? homeChannel(config, subject, person));
  if (dock ? target.current : channel === fromChannel) return refuse(reason('dock.alreadyThere', { channel }));
  const others = subject.docks.filter((each) => each !== dock);
  return { target, docks: target.undocks ? others : [...others, { person, route: target.route, fromChannel, atMs }] };
}

/** The route and the mark that a row has under these docks. */
export function dockFields(config: Config, row: SessionRow, { target, docks }: DockDecision): SessionRow {
  const before = row.dockedFrom ?? storedRoute(row) ?? { channel: WINDOW_CHANNEL };
  const latest = docks.at(-1);
  if (latest) return { ...routeFields(latest.route), dockedFrom: before };
  // In a shared session the route was another person's, and is theirs again.
  const isTheirs = isOutside(before) && linkedPerson(config, before.channel, recipientId(before)) === target.person;
  return { ...routeFields(isTheirs ? target.route : before), dockedFrom: undefined };
}

/** A link may have been a mistake. Once it is removed, that id must get nothing more. */
export function isStillLinked(config: Config, { person, route }: Pick<Dock, 'person' | 'route'>): boolean {
  const isTarget = ({ channel, id }: LinkedId): boolean =>
    channel === route.channel && replyRouteTo({ channel, chatType: 'direct', peerId: id }).to === route.to;
  return linkedPeople(config).some((linked) => linked.person === person && linked.ids.some(isTarget));
}

/** The dock that moves the answer to a message: that of this very sender, and never another's. */
export function dockFor(config: Config, address: Address, docks: readonly Dock[]): Dock | undefined {
  const person = address.chatType === 'direct' ? linkedPerson(config, address.channel, address.peerId) : undefined;
  return docks.find((dock) => dock.person === person);
}

/** Where the session's own turns go, such as a heartbeat: the latest dock, else the row's route. */
export function sessionRoute(row: SessionRow, docks: readonly Dock[]): ReplyRoute | null {
  return docks.at(-1)?.route ?? storedRoute(row);
}

/** `sessionRoute` for our own gateway. A dock that no longer counts has left its route in the row, so that is passed over. */
export function routeInForce(row: SessionRow, docks: readonly Dock[]): ReplyRoute | null {
  return docks.length === 0 && row.dockedFrom ? row.dockedFrom : sessionRoute(row, docks);
}

/** A dock ends with its conversation. One made after that had expired was meant for the next. */
export function outlives({ atMs }: Dock, dueAt: number | null): boolean {
  return atMs !== undefined && dueAt !== null && atMs >= dueAt;
}
