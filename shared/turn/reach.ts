import type { Config } from '../config/schema';
import type { Address } from '../routing/address';
import { type Dock, directAddress } from '../routing/dock';
import { normaliseAgentId } from '../routing/ids';
import { isMainKey, parseKey } from '../routing/keys';
import { linkedPeople, linkedPerson } from '../routing/links';
import { lastSender, type Peer, peerAddress, peersSeen, type SessionWithSenders } from '../routing/peers';
import { recipientId, storedRoute } from '../routing/reply-route';
import { routeMessage } from '../routing/route';
import { sessionName } from '../sessions/name';
import { type Session, type SessionName, sessionHandle } from '../sessions/row';
import { folded, textOf } from '../values';
import { type Reason, reason, type Text } from '../words';
import { type NextTurn, nextTurn } from './next-turn';
import type { Scene } from './scene';

/** A session that someone's messages do reach. */
export type Elsewhere = SessionName & Readonly<{ name: Text; exists: boolean }>;

export type Reach = Readonly<{
  /** Why nobody's message comes here under today's rules; null where one does. */
  stranded: Reason | null;
  instead: readonly Elsewhere[];
}>;

type Writer = Readonly<{ address: Address; name?: string }>;

const OFFERED = 8;

function isIn(turn: NextTurn, session: SessionName): boolean {
  return !turn.refusal && sessionHandle(turn) === sessionHandle(session);
}

function reachBy(scene: Scene, session: SessionName, writers: readonly Writer[], stranded: Reason): Reach {
  const instead = new Map<string, Elsewhere>();
  for (const { address, name } of writers) {
    const { agentId, key } = nextTurn(scene, { kind: 'person', address });
    if (sessionHandle({ agentId, key }) === sessionHandle(session)) return { stranded: null, instead: [] };
    const row = scene.find({ agentId, key })?.row;
    const known = sessionName(key, row ?? { origin: { label: name } });
    instead.set(sessionHandle({ agentId, key }), { agentId, key, name: known, exists: row !== undefined });
  }
  return { stranded, instead: [...instead.values()].slice(0, OFFERED) };
}

/** A room's key does not hold its server or team, so where a binding asks for those, its agent cannot be told. */
function roomWriters({ config }: Scene, { key, row }: Session): Writer[] {
  const { kind, channel, id, thread } = parseKey(key);
  const unknowable = channel === 'discord' || config.bindings?.some(({ match }) => match.teamId ?? match.guildId);
  if (!channel || unknowable || (kind !== 'group' && kind !== 'channel') || (thread && channel !== 'telegram'))
    return [];
  const address = { channel, chatType: kind, peerId: id, threadId: thread?.id, accountId: row.origin?.accountId };
  return [{ address, name: row.subject }];
}

/** Whether those who wrote in a session still reach it, and else the sessions that they do reach. */
export function reachOf(scene: Scene, session: SessionWithSenders): Reach {
  const peers = peersSeen(scene.config, [session]).map((peer) => ({ address: peerAddress(peer), name: peer.name }));
  const writers = [...peers, ...roomWriters(scene, session)];
  if (writers.length > 0) return reachBy(scene, session, writers, reason('next.stranded'));
  const closed = isMainKey(session.key) && !takesDirectMessages(scene, session);
  return { stranded: closed ? reason('next.mainUnreached') : null, instead: [] };
}

/** Some channels, such as Google Chat, key a direct chat by its room and not by who writes there. */
function roomInKey({ row }: Session, id: string): Peer[] {
  const last = lastSender(row);
  if (!last) return [];
  const rooms = [row.origin?.to, storedRoute(row)?.to].map((to) =>
    recipientId({ channel: last.channel, to: textOf(to) }),
  );
  return rooms.filter((room) => folded(room) === id).map((peerId) => ({ ...last, peerId }));
}

/**
 * Whether a direct chat's row shows that today's rules send its person elsewhere, as after a change of scope. The mark
 * silences a chat's alerts, so in doubt it is false. It is asked of every row, and the last sender settles most.
 */
export function isStranded(config: Config, session: Session, { kind, id, thread } = parseKey(session.key)): boolean {
  if (kind !== 'direct' || thread) return false;
  // A binding may go by a team, a room or an account that the row does not give.
  const mayBeBound = config.bindings?.some(({ agentId }) => normaliseAgentId(agentId) === session.agentId);
  const mayReach = (peer: Peer): boolean => {
    const { agentId, sessionKey } = routeMessage(config, peerAddress(peer));
    return sessionKey === session.key || (agentId !== session.agentId && mayBeBound === true);
  };
  const last = lastSender(session.row);
  if (last && mayReach(last)) return false;
  const peers = [...peersSeen(config, [session]), ...roomInKey(session, id)];
  return peers.length > 0 && !peers.some(mayReach);
}

/** Whether anybody's direct message may come to this main session. */
export function takesDirectMessages({ config }: Pick<Scene, 'config'>, { agentId }: SessionName): boolean {
  const bound = config.bindings?.filter((binding) => binding.agentId.toLowerCase() === agentId) ?? [];
  return [undefined, ...bound].some(
    (binding) => (binding?.session?.dmScope ?? config.session?.dmScope ?? 'main') === 'main',
  );
}

export type DockOutlook = Reach &
  Readonly<{
    /** The conversation has expired, so a dock made now passes to the one that the next message starts. */
    passesOn: boolean;
  }>;

/** What docking this person here would come to. */
export function dockOutlook(scene: Scene, session: Session, person: Dock['person']): DockOutlook {
  const ids = linkedPeople(scene.config).find((each) => each.person === person)?.ids ?? [];
  const linked = ids.flatMap(({ channel, id }) => (channel ? [directAddress(scene.config, channel, id)] : []));
  // The row knows which account they wrote to, and the links do not.
  const seen = peersSeen(scene.config, [session]).map(peerAddress);
  const theirs = seen.filter(({ channel, peerId }) => linkedPerson(scene.config, channel, peerId) === person);
  const addresses = [...theirs, ...linked];
  const writers = addresses.map((address) => ({ address, name: person }));
  const reach = reachBy(scene, session, writers, reason('next.personElsewhere', { person }));
  const turn = addresses
    .map((address) => nextTurn(scene, { kind: 'person', address }))
    .find((each) => isIn(each, session));
  return { ...reach, passesOn: Boolean(turn?.ends) };
}
