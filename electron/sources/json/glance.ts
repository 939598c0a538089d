import { entryTimeMs, isHumanTurn, messageOf, messageText, parseEntry } from '../../../shared/transcript/entry';
import { linesForward } from '../../store/lines';
import { recentEntries } from '../../store/transcript-file';

const HEAD_BYTES = 256 * 1024;
const OPENING_CHARS = 160;

export type Glance = Readonly<{
  startedAt: number | null;
  opening: string;
  /** It was read to the end, and machines took every turn. */
  machinesOnly: boolean;
}>;

/** What the first lines of a transcript tell. */
export function glanceAt(path: string): Glance {
  let startedAt: number | undefined;
  let opening = '';
  let machinesOnly = false;
  for (const line of linesForward(path, { maxLineBytes: HEAD_BYTES })) {
    const entry = parseEntry(line.text);
    startedAt ??= entry && entryTimeMs(entry);
    const message = entry && messageOf(entry);
    const byPerson = isHumanTurn(message);
    if (message && (byPerson || !opening)) {
      const words = messageText(message).trim().slice(0, OPENING_CHARS);
      // Joining copies the words: a slice would keep its whole message in memory.
      opening = [...words.replace(/\s+/g, ' ').replace(/\p{Surrogate}/u, '')].join('') || opening;
    }
    if (byPerson || line.end > HEAD_BYTES) return { startedAt: startedAt ?? null, opening, machinesOnly: false };
    machinesOnly ||= message?.role === 'user';
  }
  return { startedAt: startedAt ?? null, opening, machinesOnly };
}

export function lastHumanTurnAt(path: string): number | null {
  for (const entry of recentEntries(path)) if (isHumanTurn(messageOf(entry))) return entryTimeMs(entry) ?? null;
  return null;
}

/** The session key on a trajectory's first line, where it comes ahead of anything that a message could say. */
export function tracedKey(path: string): string | undefined {
  const [first] = linesForward(path, { maxLineBytes: 4096 });
  return /^\{[^{]*?"sessionKey":\s*"([^"\\]+)"/.exec(first?.text ?? '')?.[1];
}
