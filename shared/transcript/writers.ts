import { type Peer, recordedSender, uniquePeers } from '../routing/peers';
import { WINDOW_CHANNEL } from '../routing/reply-route';
import { entryTimeMs, isHumanTurn, messageOf, type TranscriptEntry } from './entry';

export type Writers = Readonly<{
  /** In order of their latest message. */
  senders: readonly Peer[];
  /** 0 if people wrote in the window alone. */
  lastDirectAtMs?: number;
}>;

/** The people who wrote in a conversation. */
export function writersIn(newestFirst: Iterable<TranscriptEntry>): Writers {
  const senders: Peer[] = [];
  let lastDirectAtMs: number | undefined;
  for (const entry of newestFirst) {
    const sender = recordedSender(entry);
    if (sender) senders.push(sender);
    if (!lastDirectAtMs && isHumanTurn(messageOf(entry))) {
      lastDirectAtMs = entry.message?.__openclaw?.senderChannel === WINDOW_CHANNEL ? 0 : entryTimeMs(entry);
    }
  }
  return { senders: uniquePeers(senders).reverse(), lastDirectAtMs };
}
