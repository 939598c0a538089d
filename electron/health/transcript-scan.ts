import { statSync } from 'node:fs';
import type { Peer } from '../../shared/routing/peers';
import { writersIn } from '../../shared/transcript/writers';
import { type Reason, reason } from '../../shared/words';
import { countDamagedLines } from '../sources/json/damage';
import { recentEntries } from '../store/transcript-file';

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
  return { bytes, damagedLines: countDamagedLines(path, bytes, depthBytes), ...writersIn(recentEntries(path)) };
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
