import type { Config } from '../config/schema';
import { personInLabel } from '../sessions/name';
import type { Session, SessionRow } from '../sessions/row';
import { isHumanTurn, messageOf, type TranscriptEntry } from '../transcript/entry';
import { folded, textOf } from '../values';
import type { Address } from './address';
import { type ParsedKey, parseKey } from './keys';
import { linkedPeople, linkedPerson } from './links';
import { recipientId, storedRoute, WINDOW_CHANNEL } from './reply-route';

/** Someone who sends direct messages, on one channel. */
export type Peer = Readonly<{ channel: string; peerId: string; accountId?: string; threadId?: string; name?: string }>;

/** A session, with the senders that its transcript records, where it has been read. */
export type SessionWithSenders = Session & Readonly<{ senders?: readonly Peer[] }>;

/** As `identityLinks` writes it. */
export function peerLink({ channel, peerId }: Peer): string {
  return `${channel}:${peerId}`;
}

export function peerLabel(peer: Peer): string {
  return peer.name ? `${peer.name} (${peerLink(peer)})` : peerLink(peer);
}

export function peerAddress({ channel, peerId, accountId, threadId }: Peer): Address {
  return { channel, chatType: 'direct', peerId, accountId, threadId };
}

/** The same for all the linked ids of one person, and different for anyone else. */
export function personOf(config: Config, peer: Peer): string {
  const linked = linkedPerson(config, peer.channel, peer.peerId);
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
function peersInKey(
  linked: ReadonlyMap<string, readonly Peer[]>,
  parsed: ParsedKey,
  row: SessionRow,
  hasSender: boolean,
): Peer[] {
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

/** Everyone who is known to have a direct chat with the agent. */
export function peersSeen(config: Config, sessions: readonly SessionWithSenders[]): Peer[] {
  const linked = new Map(
    linkedPeople(config).map(({ person, ids }) => [
      person,
      ids.flatMap(({ channel, id }): Peer[] => (channel ? [{ channel, peerId: id }] : [])),
    ]),
  );
  return uniquePeers(
    sessions.flatMap(({ key, row, senders = [] }) => {
      const parsed = parseKey(key);
      if (!['main', 'global', 'direct'].includes(parsed.kind)) return [];
      const last = lastSender(row);
      const inKey = parsed.kind === 'direct' ? peersInKey(linked, parsed, row, last !== undefined) : [];
      const threadId = parsed.thread?.id.split(':').at(-1);
      const peers = [...(last ? [last] : []), ...senders, ...inKey];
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
  return uniquePeers([...senders, ...(last ? [last] : [])]);
}

/** Only our own turns record a sender's channel. */
export function recordedSender(entry: TranscriptEntry): Peer | undefined {
  const message = messageOf(entry);
  const { senderChannel, senderId, senderName } = (isHumanTurn(message) && message?.__openclaw) || {};
  const [channel, peerId] = [textOf(senderChannel), textOf(senderId)];
  return channel && peerId && channel !== WINDOW_CHANNEL ? { channel, peerId, name: textOf(senderName) } : undefined;
}
