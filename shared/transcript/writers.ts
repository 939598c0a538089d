import { type Peer, placedPeers, UNKNOWN_CHANNEL } from '../routing/peers';
import { WINDOW_CHANNEL } from '../routing/reply-route';
import type { Author } from './author';
import { entryTimeMs, messageOf, type TranscriptEntry } from './entry';
import { readMessage } from './reading';

export type Writers = Readonly<{
  /** In order of their latest message. A header need not name the channel. */
  senders: readonly Peer[];
  /** 0 if people wrote in the window alone. */
  lastDirectAtMs?: number;
}>;

function asPeer({ id, name, channel = UNKNOWN_CHANNEL, inGroup }: Author): Peer[] {
  return id && !inGroup && channel !== WINDOW_CHANNEL ? [{ channel, peerId: id, name }] : [];
}

/** The people who wrote in a conversation. */
export function writersIn(newestFirst: Iterable<TranscriptEntry>): Writers {
  const senders: Peer[] = [];
  let lastDirectAtMs: number | undefined;
  for (const entry of newestFirst) {
    const message = messageOf(entry);
    const authors = message?.role === 'user' ? readMessage(message).authors : [];
    for (const peer of authors.flatMap(asPeer).reverse()) senders.push(peer);
    if (!lastDirectAtMs && authors.length > 0) {
      lastDirectAtMs = authors.every(({ channel }) => channel === WINDOW_CHANNEL) ? 0 : entryTimeMs(entry);
    }
  }
  return { senders: placedPeers(senders).reverse(), lastDirectAtMs };
}
