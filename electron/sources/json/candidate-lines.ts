import { closeSync, openSync, readSync } from 'node:fs';
import type { BytePattern, Prefilter } from '../../../shared/search/prefilter';
import { foldedFinder } from './find-folded';

export const READ_BYTES = 1024 * 1024;
/** Strings under 128 KB are allocated many times faster than larger ones. */
const PIECE_BYTES = 96 * 1024;
const NEWLINE = 0x0a;

/** `text` is null for a line over the limit, which was not looked at. */
export type Candidate = Readonly<{ start: number; end: number; text: string | null }>;

export type Scan = Readonly<{
  /** Trails, and global patterns over bytes, none of which matches a line break. */
  patterns: readonly Prefilter[];
  /** Lent for the scan, since a new one for each file costs more than filling it. At most `maxLineBytes` long. */
  buffer: Buffer;
  maxLineBytes: number;
}>;

/** Gives an offset in each line that may hold the words. */
type Finder = (bytes: Buffer) => number[];
const finders = new WeakMap<Prefilter, Finder>();

function patternFinder({ pattern }: BytePattern): Finder {
  return (bytes) => {
    const piece = bytes.toString('latin1');
    const offsets: number[] = [];
    pattern.lastIndex = 0;
    for (let found = pattern.exec(piece); found; found = pattern.exec(piece)) {
      offsets.push(found.index);
      pattern.lastIndex = piece.indexOf('\n', found.index) + 1 || piece.length;
    }
    return offsets;
  };
}

function finderFor(prefilter: Prefilter): Finder {
  const known = finders.get(prefilter);
  if (known) return known;
  const marks = prefilter.needsOneOf.map((mark) => Buffer.from(mark, 'latin1'));
  const find = 'places' in prefilter ? foldedFinder(prefilter) : patternFinder(prefilter);
  const finder: Finder = (bytes) => (marks.some((mark) => bytes.includes(mark)) ? find(bytes) : []);
  finders.set(prefilter, finder);
  return finder;
}

export function mayHold(lines: Buffer, patterns: readonly Prefilter[]): boolean {
  return patterns.some((prefilter) => finderFor(prefilter)(lines).length > 0);
}

/** `block` holds whole lines, and begins at `offset` in its file. */
function matchingLines(block: Buffer, offset: number, patterns: readonly Prefilter[]): Candidate[] {
  const starts = new Set<number>();
  for (let from = 0; from < block.length; ) {
    const to = block.indexOf(NEWLINE, from + PIECE_BYTES) + 1 || block.length;
    const bytes = block.subarray(from, to);
    for (const prefilter of patterns) {
      for (const at of finderFor(prefilter)(bytes)) starts.add(from + bytes.lastIndexOf(NEWLINE, at) + 1);
    }
    from = to;
  }
  return [...starts]
    .sort((a, b) => a - b)
    .map((start) => {
      const lineBreak = block.indexOf(NEWLINE, start);
      const end = lineBreak < 0 ? block.length : lineBreak;
      return { start: offset + start, end: offset + end, text: block.toString('utf8', start, end) };
    });
}

/** The lines whose raw bytes match. No other line is decoded. */
export function* candidateLines(path: string, size: number, scan: Scan): Generator<Candidate> {
  const file = openSync(path, 'r');
  try {
    let { buffer } = scan;
    let offset = 0;
    let held = 0;
    let skipping = false;
    while (true) {
      const room = Math.min(buffer.length - held, READ_BYTES);
      const bytesRead = readSync(file, buffer, held, room, offset + held);
      const filled = buffer.subarray(0, held + bytesRead);
      const atEnd = bytesRead === 0 || offset + filled.length >= size;
      const lastBreak = filled.subarray(held).lastIndexOf(NEWLINE);
      let used = atEnd ? filled.length : lastBreak < 0 ? 0 : held + lastBreak + 1;
      if (used > 0) {
        const from = skipping ? filled.indexOf(NEWLINE) + 1 || used : 0;
        skipping = false;
        yield* matchingLines(filled.subarray(from, used), offset + from, scan.patterns);
      } else if (skipping || filled.length >= scan.maxLineBytes) {
        if (!skipping) yield { start: offset, end: offset + filled.length, text: null };
        skipping = true;
        used = filled.length;
      }
      if (atEnd) return;
      held = filled.length - used;
      offset += used;
      if (held === buffer.length) buffer = Buffer.concat([buffer], Math.min(held * 4, scan.maxLineBytes));
      else if (used > 0) buffer.copyWithin(0, used, filled.length);
    }
  } finally {
    closeSync(file);
  }
}
