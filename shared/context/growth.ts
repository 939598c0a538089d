import type { ContextPoint } from '../api/sessions';
import { entryTimeMs, messageOf, promptUsage, type TranscriptEntry } from '../transcript/entry';
import type { ContextUsage } from './usage';

const GROWTH_POINTS = 60;
const TURNS_FOR_PACE = 10;

/** As many entries as the latest model calls take. */
export function entriesForGrowth(newestFirst: Iterable<TranscriptEntry>): TranscriptEntry[] {
  const entries: TranscriptEntry[] = [];
  let calls = 0;
  for (const entry of newestFirst) {
    entries.push(entry);
    if (promptUsage(entry) && ++calls === GROWTH_POINTS) break;
  }
  return entries;
}

/** The prompt size of each model call, oldest first. */
export function contextGrowth(newestFirst: readonly TranscriptEntry[]): ContextPoint[] {
  return newestFirst.toReversed().flatMap((entry) => {
    const usage = promptUsage(entry);
    return usage ? { ...usage, atMs: entryTimeMs(entry) ?? 0 } : [];
  });
}

/** How much a turn has added of late: since the last compaction or reset, and over ten turns at most. */
function tokensPerTurn(newestFirst: Iterable<TranscriptEntry>): number {
  const sizes: number[] = [];
  let isMeasured = false;
  for (const entry of newestFirst) {
    if (entry.type === 'compaction' || entry.type === 'reset' || sizes.length > TURNS_FOR_PACE) break;
    const usage = promptUsage(entry);
    // A turn is measured by its last call.
    if (usage && !isMeasured) sizes.push(usage.promptTokens);
    isMeasured = messageOf(entry)?.role !== 'user' && (isMeasured || usage !== undefined);
  }
  return sizes.length > 1 ? ((sizes[0] ?? 0) - (sizes.at(-1) ?? 0)) / (sizes.length - 1) : 0;
}

/** How many more turns fit before compaction starts. Null where the size or the pace is unknown. */
export function turnsLeft(
  { used, percent, compactsAt, windowGuessed }: ContextUsage,
  newestFirst: Iterable<TranscriptEntry>,
): number | null {
  if (!used || percent === null || windowGuessed) return null;
  if (used >= compactsAt) return 0;
  const pace = tokensPerTurn(newestFirst);
  return pace > 0 ? Math.floor((compactsAt - used) / pace) : null;
}
