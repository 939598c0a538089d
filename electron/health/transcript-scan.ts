import { statSync } from 'node:fs';
import { type Peer, recordedSender, uniquePeers } from '../../shared/routing/peers';
import { WINDOW_CHANNEL } from '../../shared/routing/reply-route';
import { entryTimeMs, isHumanTurn, messageOf, parseEntry } from '../../shared/transcript/entry';
import { type Reason, reason } from '../../shared/words';
import { breather } from '../store/breathe';
import { linesBackward, linesForward } from '../store/lines';

const KILOBYTE = 1024;
/** How much of a transcript's end is read. The header is always looked at. */
export const SCAN_BYTES = { thorough: 2048 * KILOBYTE, quick: 4 * KILOBYTE };

export type TranscriptScan = Readonly<{
  bytes: number;
  damagedLines: number;
  problem?: Reason;
  /** In order of their latest message. Only our own turns record a sender's channel. */
  senders: readonly Peer[];
  /** 0 if people wrote in the window alone. */
  lastDirectAtMs?: number;
}>;

async function scan(path: string, bytes: number, depthBytes: number): Promise<TranscriptScan> {
  const options = { maxLineBytes: SCAN_BYTES.thorough };
  const breathe = breather();
  const senders: Peer[] = [];
  let lastDirectAtMs: number | undefined;
  let damagedLines = 0;
  let reached = 0;
  for (const { text, cut, start } of linesBackward(path, options)) {
    const entry = cut ? undefined : parseEntry(text);
    const sender = entry && recordedSender(entry);
    if (!entry && !cut) damagedLines++;
    if (sender) senders.push(sender);
    if (entry && !lastDirectAtMs && isHumanTurn(messageOf(entry))) {
      lastDirectAtMs = entry.message?.__openclaw?.senderChannel === WINDOW_CHANNEL ? 0 : entryTimeMs(entry);
    }
    reached = start;
    if (bytes - start > depthBytes) break;
    await breathe();
  }
  const [header] = reached > 0 ? linesForward(path, options) : [];
  if (header && header.start < reached && !header.cut && !parseEntry(header.text)) damagedLines++;
  return { bytes, damagedLines, senders: uniquePeers(senders).reverse(), lastDirectAtMs };
}

/** Reads a transcript again only when it has changed. */
export class TranscriptScanner {
  private readonly known = new Map<string, { version: string; depthBytes: number; result: TranscriptScan }>();

  /** Nothing, if there is no such file: a new conversation has none until its first turn. */
  async scan(path: string, depthBytes = SCAN_BYTES.thorough): Promise<TranscriptScan | undefined> {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return undefined;
      const version = `${stats.size}:${stats.mtimeMs}`;
      const known = this.known.get(path);
      if (known?.version === version && known.depthBytes >= depthBytes) return known.result;
      const result = await scan(path, stats.size, depthBytes);
      this.known.set(path, { version, depthBytes, result });
      return result;
    } catch (error) {
      const problem = reason('config.unreadable', { file: path, detail: (error as Error).message });
      return { bytes: 0, damagedLines: 0, problem, senders: [] };
    }
  }

  keepOnly(paths: ReadonlySet<string>): void {
    for (const path of this.known.keys()) if (!paths.has(path)) this.known.delete(path);
  }
}
