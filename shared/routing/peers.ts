import { remembered } from '../config/remembered';
import type { Config } from '../config/schema';
import { personInLabel } from '../sessions/name';
import type { Session, SessionRow } from '../sessions/row';
import { folded, textOf } from '../values';
import type { Address } from './address';
import { type ParsedKey, parseKey } from './keys';
import { linkedPeople, linkedPerson } from './links';
import { recipientId, storedRoute, WINDOW_CHANNEL } from './reply-route';

/** The channel of a sender whose header names none. */
export const UNKNOWN_CHANNEL = '';

/** Someone who sends direct messages, on one channel. */
export type Peer = Readonly<{
  channel: string;
  peerId: string;
  accountId?: string;
  threadId?: string;
  name?: string;
  /** Stands in for an unknown channel when their messages are routed, and is never shown. */
  likelyChannel?: string;
}>;

export function hasChannel({ channel }: Peer): boolean {
  return channel !== UNKNOWN_CHANNEL;
}

/** A session, with the senders that its transcript records, where it has been read. */
export type SessionWithSenders = Session & Readonly<{ senders?: readonly Peer[] }>;

/** As `identityLinks` writes it. */
export function peerLink(peer: Peer): string {
  return hasChannel(peer) ? `${peer.channel}:${peer.peerId}` : peer.peerId;
}

export function peerLabel(peer: Peer): string {
  return peer.name ? `${peer.name} (${peerLink(peer)})` : peerLink(peer);
}

export function peerAddress({ channel, likelyChannel, peerId, accountId, threadId }: Peer): Address {
  return { channel: likelyChannel ?? channel, chatType: 'direct', peerId, accountId, threadId };
}

function linkedOnAnyChannel(config: Config, peerId: string): string | undefined {
  return linkedPeople(config).find(({ ids }) => ids.some(({ id }) => folded(id) === folded(peerId)))?.person;
}

/** The same for all the linked ids of one person, and different for anyone else. */
export function personOf(config: Config, peer: Peer): string {
  const { channel, peerId } = peer;
  const linked = hasChannel(peer) ? linkedPerson(config, channel, peerId) : linkedOnAnyChannel(config, peerId);
  return linked === undefined ? folded(peerLink(peer)) : ` ${linked}`;
}

/** Whoever last wrote to the row directly, from outside. */
export function lastSender({ origin, chatType }: SessionRow): Peer | undefined {
  const channel = textOf(origin?.provider)?.toLowerCase();
  const to = textOf(origin?.from);
  if (!channel || !to || (origin?.chatType ?? chatType ?? 'direct') !== 'direct') return undefined;
  if ([WINDOW_CHANNEL, 'heartbeat', 'cron-event', 'exec-event'].includes(channel)) return undefined;
  const peerId = recipientId({ channel, to });
  return { channel, peerId, accountId: textOf(origin?.accountId), name: personInLabel(origin?.label) };
}

/** The key names a peer, or a linked person, whose ids are then known from the config alone. */
function peersInKey(linked: LinkedPeers, parsed: ParsedKey, row: SessionRow, hasSender: boolean): Peer[] {
  const name = personInLabel(row.origin?.label);
  const ids = linked.get(parsed.id)?.filter(({ channel }) => channel === (parsed.channel ?? channel));
  if (ids) return ids.map((peer) => ({ ...peer, accountId: parsed.accountId, name }));
  // A row that names its sender needs no guess, and the key may hold the name of a link that is gone.
  if (hasSender) return [];
  const route = storedRoute(row);
  const channel = parsed.channel ?? route?.channel;
  const accountId = parsed.accountId ?? route?.accountId;
  return channel && channel !== WINDOW_CHANNEL ? [{ channel, peerId: parsed.id, accountId, name }] : [];
}

export function uniquePeers(peers: readonly Peer[]): Peer[] {
  const found = new Map<string, Peer>();
  for (const peer of peers) {
    const id = `${peerLink(peer)} ${peer.accountId ?? 'default'} ${peer.threadId ?? ''}`.toLowerCase();
    const earlier = found.get(id);
    if (!earlier) found.set(id, peer);
    else if (!earlier.name && peer.name) found.set(id, { ...earlier, name: peer.name });
  }
  return [...found.values()];
}

/** `uniquePeers`, where an id with no channel is taken for the same id on a known one. */
export function placedPeers(peers: readonly Peer[]): Peer[] {
  const known = new Map(peers.filter(hasChannel).map((peer) => [folded(peer.peerId), peer]));
  return uniquePeers(
    peers.map((peer) => {
      const same = hasChannel(peer) ? undefined : known.get(folded(peer.peerId));
      return same ? { ...same, name: peer.name ?? same.name } : peer;
    }),
  );
}

type LinkedPeers = ReadonlyMap<string, readonly Peer[]>;

const linkedPeers = remembered(
  (config): LinkedPeers =>
    new Map(
      linkedPeople(config).map(({ person, ids }) => [
        person,
        ids.flatMap(({ channel, id }): Peer[] => (channel ? [{ channel, peerId: id }] : [])),
      ]),
    ),
);

/** Everyone who is known to have a direct chat with the agent. */
export function peersSeen(config: Config, sessions: readonly SessionWithSenders[]): Peer[] {
  const linked = linkedPeers(config);
  return uniquePeers(
    sessions.flatMap(({ key, row, senders = [] }) => {
      const parsed = parseKey(key);
      if (!['main', 'global', 'direct'].includes(parsed.kind)) return [];
      const last = lastSender(row);
      const inKey = parsed.kind === 'direct' ? peersInKey(linked, parsed, row, last !== undefined) : [];
      const threadId = parsed.thread?.id.split(':').at(-1);
      const peers = placedPeers([...(last ? [last] : []), ...senders, ...inKey]).filter(hasChannel);
      return threadId ? peers.map((peer) => ({ ...peer, threadId })) : peers;
    }),
  );
}

/** More than one person, once linked ids are counted as one. `*` stands for anyone. */
export function isCrowd(config: Config, peers: readonly Peer[]): boolean {
  return peers.some(({ peerId }) => peerId === '*') || new Set(peers.map((peer) => personOf(config, peer))).size > 1;
}

/** Those whom the transcript names, and whoever wrote last. */
export function sendersOf({ row, senders = [] }: SessionWithSenders): Peer[] {
  const last = lastSender(row);
  const likelyChannel = last?.channel ?? storedRoute(row)?.channel;
  const peers = placedPeers([...senders, ...(last ? [last] : [])]);
  // A header and a row can give one person's id in different forms.
  const isLast = (peer: Peer): boolean => last?.name !== undefined && peer.name === last.name;
  const rowOnly = !senders.some(({ peerId }) => folded(peerId) === folded(last?.peerId ?? ''));
  const twin = rowOnly ? peers.findLast((peer) => !hasChannel(peer) && isLast(peer)) : undefined;
  return peers.filter((peer) => peer !== twin).map((peer) => (hasChannel(peer) ? peer : { ...peer, likelyChannel }));
}
