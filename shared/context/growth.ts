import type { ContextPoint } from '../api/sessions';
import { entryTimeMs, promptUsage, type TranscriptEntry } from '../transcript/entry';

const GROWTH_POINTS = 60;

/** The prompt size of the latest model calls, oldest first. It reads no further back than it needs. */
export function contextGrowth(newestFirst: Iterable<TranscriptEntry>): ContextPoint[] {
  const points: ContextPoint[] = [];
  for (const entry of newestFirst) {
    const usage = promptUsage(entry);
    if (usage && points.push({ ...usage, atMs: entryTimeMs(entry) ?? 0 }) === GROWTH_POINTS) break;
  }
  return points.reverse();
}
