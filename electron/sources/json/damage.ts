import { Gaps, hasUnknownRole } from '../../../shared/transcript/damage';
import { parseEntry, type TranscriptEntry } from '../../../shared/transcript/entry';
import { type Line, linesBackward, linesForward } from '../../store/lines';

const MAX_LINE_BYTES = 2 * 1024 * 1024;
/** A parent is sought this many times as far back as lines are checked. */
const LOOK_BACK_TIMES = 8;

/** The lines from `start` up to `end` are checked, and their parents are sought back to `floor`. */
export type Stretch = Readonly<{ floor: number; start: number; end?: number }>;

type Damage = Readonly<{
  /** Lines that do not parse, or have an unknown role. */
  badLines: number;
  /** Where the lines begin whose parents are missing. None is, unless the search reached the file's start. */
  gaps: number[];
}>;

function isBad(line: Line, entry: TranscriptEntry | undefined): boolean {
  return !line.cut && (!entry || hasUnknownRole(entry));
}

export function damageIn(path: string, { floor, start, end }: Stretch): Damage {
  const gaps = new Gaps<number>();
  let badLines = 0;
  for (const line of linesBackward(path, { from: end, maxLineBytes: MAX_LINE_BYTES })) {
    const isChecked = line.end >= start;
    if (!isChecked && (gaps.isSettled || line.end < floor)) return { badLines, gaps: [] };
    const entry = parseEntry(line.text);
    if (isChecked && isBad(line, entry)) badLines++;
    gaps.add(entry, isChecked ? line.start : undefined);
  }
  return { badLines, gaps: gaps.places() };
}

/** Among a transcript's header and its last `depthBytes`. */
export function countDamagedLines(path: string, bytes: number, depthBytes: number): number {
  const start = bytes - depthBytes;
  const { badLines, gaps } = damageIn(path, { floor: bytes - depthBytes * LOOK_BACK_TIMES, start });
  const [header] = start > 0 ? linesForward(path, { maxLineBytes: MAX_LINE_BYTES }) : [];
  const badHeader = header && header.end < start && isBad(header, parseEntry(header.text));
  return badLines + gaps.length + (badHeader ? 1 : 0);
}
