import { parseEntry, type TranscriptEntry } from '../../../shared/transcript/entry';
import { type Glance, glanceOver, lastHumanTurnIn } from '../../../shared/transcript/glance';
import { linesForward } from '../../store/lines';
import { recentEntries } from '../../store/transcript-file';

export type { Glance };

const HEAD_BYTES = 256 * 1024;

function* headOf(path: string): Generator<TranscriptEntry | 'damaged' | 'cut'> {
  for (const line of linesForward(path, { maxLineBytes: HEAD_BYTES })) {
    if (line.text.trim()) yield parseEntry(line.text) ?? 'damaged';
    if (line.end > HEAD_BYTES) return yield 'cut';
  }
}

/** What the first lines of a transcript tell. */
export function glanceAt(path: string): Glance {
  return glanceOver(headOf(path));
}

export function lastHumanTurnAt(path: string): number | null {
  return lastHumanTurnIn(recentEntries(path));
}

/** The session key on a trajectory's first line, where it comes ahead of anything that a message could say. */
export function tracedKey(path: string): string | undefined {
  const [first] = linesForward(path, { maxLineBytes: 4096 });
  return /^\{[^{]*?"sessionKey":\s*"([^"\\]+)"/.exec(first?.text ?? '')?.[1];
}
