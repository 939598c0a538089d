import { parseEntry } from '../../../shared/transcript/entry';
import { linesBackward, linesForward } from '../../store/lines';

const MAX_LINE_BYTES = 2 * 1024 * 1024;

/** Among a transcript's header and its last `depthBytes`. */
export function countDamagedLines(path: string, bytes: number, depthBytes: number): number {
  const options = { maxLineBytes: MAX_LINE_BYTES };
  let damaged = 0;
  let reached = 0;
  for (const { text, cut, start } of linesBackward(path, options)) {
    if (!cut && !parseEntry(text)) damaged++;
    reached = start;
    if (bytes - start > depthBytes) break;
  }
  const [header] = reached > 0 ? linesForward(path, options) : [];
  if (header && header.start < reached && !header.cut && !parseEntry(header.text)) damaged++;
  return damaged;
}
