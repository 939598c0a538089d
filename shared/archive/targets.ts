import { configuredChannels, directWriters } from '../access/writers';
import type { Config } from '../config/schema';
import { isAutomated, mainKey, parseKey, sessionNamed } from '../routing/keys';
import { linkedPeople } from '../routing/links';
import { type Peer, peerAddress, peerLink } from '../routing/peers';
import { routeMessage } from '../routing/route';
import { sessionName } from '../sessions/name';
import type { SessionRow } from '../sessions/row';
import { folded } from '../values';
import { say, type Text } from '../words';

const OFFERED = 30;

/** `wroteHere`: the conversation names its person as a sender, which is a lead and no proof. */
export type RestoreTarget = Readonly<{ key: string; name: Text; wroteHere: boolean }>;

export type TargetSources = Readonly<{
  agentId: string;
  /** Today's, and then any that are known from earlier. */
  rows: Iterable<readonly [key: string, row: SessionRow]>;
  senders: readonly Peer[];
  bridges: readonly string[];
}>;

/** Whoever the text could be the id of: `telegram:5100`, or `5100` on any channel. */
function typedPeers(text: string, channels: readonly string[]): Peer[] {
  const [, channel, peerId = text] = /^([a-z][\w-]*):(\S+)$/.exec(text) ?? [];
  if (channel) return channel === 'agent' ? [] : [{ channel, peerId }];
  return /^[+-]?\d{3,}$/.test(text) ? channels.map((each) => ({ channel: each, peerId })) : [];
}

/** The chats that a conversation of unknown owner could be restored to, found by name, id or key. They need have no row. */
export function restoreTargets(
  config: Config,
  { agentId, rows, senders, bridges }: TargetSources,
  typed: string,
): RestoreTarget[] {
  const text = folded(typed);
  const found = new Map<string, RestoreTarget & { words: string }>();
  const offer = (key: string, row: SessionRow, also = '', wroteHere = false): void => {
    const known = found.get(key) ?? { key, name: sessionName(key, row), wroteHere, words: '' };
    const words = `${known.words} ${say(sessionName(key, row))} ${key} ${row.origin?.from ?? ''} ${also}`;
    found.set(key, { ...known, words, wroteHere: known.wroteHere || wroteHere });
  };
  const offerPeer = (peer: Peer, wroteHere = false): void => {
    const routing = routeMessage(config, peerAddress(peer));
    const row = { origin: { label: peer.name } };
    if (routing.agentId === agentId) offer(routing.sessionKey, row, `${peer.name ?? ''} ${peerLink(peer)}`, wroteHere);
  };

  for (const [key, row] of rows) if (!isAutomated(parseKey(key).kind)) offer(key, row);
  for (const peer of senders) offerPeer(peer, true);
  for (const { person, ids } of linkedPeople(config))
    for (const { channel, id } of ids) if (channel) offerPeer({ channel, peerId: id, name: person });
  for (const peer of directWriters(config).flatMap(({ peers }) => peers)) offerPeer(peer);
  offer(mainKey(config, agentId), {});
  const asKey = sessionNamed(config, text, agentId);
  if (asKey.agentId === agentId && parseKey(asKey.key).kind !== 'other') offer(asKey.key, {}, text);
  else for (const peer of typedPeers(text, [...configuredChannels(config), ...bridges])) offerPeer(peer);

  return [...found.values()]
    .filter(({ words }) => folded(words).includes(text))
    .sort((a, b) => Number(b.wroteHere) - Number(a.wroteHere) || say(a.name).localeCompare(say(b.name)))
    .slice(0, OFFERED)
    .map(({ words, ...target }) => target);
}
