import { isUtf8 } from 'node:buffer';
import { isRecord } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { breather } from './breathe';

/**
 * A row, with its own bytes in the file where it has not changed since. Writing the store then costs no more than
 * copying, and whatever we do not understand goes back exactly as it came.
 */
export type StoredEntry = { readonly value: unknown; bytes?: Buffer };
export type StoredEntries = Map<string, StoredEntry>;

const OPENING = Buffer.from('{\n');
const SEPARATOR = Buffer.from(',\n');
const CLOSING = Buffer.from('\n}');
const NEXT_ROW = Buffer.from('},\n  "');
const KEY_END = Buffer.from('": ');

/**
 * JSON text cannot hold a raw line break, so in a two-space file every line that starts `  "` starts a row. Parsing row
 * by row can pause, and can skip the rows that are as before. Gives nothing for a file laid out in any other way.
 */
async function parseByRow(file: Buffer, previous: StoredEntries): Promise<StoredEntries | undefined> {
  const end = file.lastIndexOf('\n}');
  if (end < 0 || file.toString('latin1', 0, 5) !== '{\n  "' || file.toString('latin1', end + 2).trim())
    return undefined;
  const entries: StoredEntries = new Map();
  const breathe = breather();
  try {
    for (let start = OPENING.length; start < end; ) {
      const next = file.indexOf(NEXT_ROW, start);
      const bytes = file.subarray(start, next < 0 ? end : next + 1);
      const keyEnd = bytes.indexOf(KEY_END) + 1;
      const key: string = JSON.parse(bytes.toString('utf8', 0, keyEnd));
      const known = previous.get(key);
      const value = known?.bytes?.equals(bytes) ? known.value : JSON.parse(bytes.toString('utf8', keyEnd + 1));
      entries.set(key, { value, bytes });
      start += bytes.length + SEPARATOR.length;
      const pause = breathe();
      if (pause) await pause;
    }
    return entries;
  } catch {
    return undefined;
  }
}

/** The entries of a `sessions.json`, or what is wrong with it. */
export async function parseStore(file: Buffer, previous: StoredEntries): Promise<StoredEntries | Reason> {
  if (!isUtf8(file)) return reason('store.notUtf8');
  const byRow = await parseByRow(file, previous);
  if (byRow) return byRow;

  const text = new TextDecoder().decode(file);
  if (!text.trim()) return reason('store.empty');
  try {
    const store: unknown = JSON.parse(text);
    if (!isRecord(store)) return reason('store.notObject');
    return new Map(Object.entries(store).map(([key, value]) => [key, { value }]));
  } catch (error) {
    // Only the position is passed on, since the parser's own message may quote a row.
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    if (position === undefined) return reason('store.notJson');
    return reason('store.notJsonAt', { line: text.slice(0, Number(position)).split('\n').length });
  }
}

export function entryBytes(key: string, entry: StoredEntry): Buffer {
  entry.bytes ??= Buffer.from(
    `  ${JSON.stringify(key)}: ${JSON.stringify(entry.value, null, 2).replaceAll('\n', '\n  ')}`,
  );
  return entry.bytes;
}

/** The file's bytes, in parts. Rows that still lie side by side in memory go out as one part. */
export function serialiseStore(entries: StoredEntries): Buffer[] {
  if (entries.size === 0) return [Buffer.from('{}')];
  const parts: Buffer[] = [];
  for (const [key, entry] of entries) {
    const bytes = entryBytes(key, entry);
    const last = parts.at(-1);
    const gap = last?.buffer === bytes.buffer && last.byteOffset + last.length + SEPARATOR.length === bytes.byteOffset;
    if (gap && SEPARATOR.equals(Buffer.from(bytes.buffer, bytes.byteOffset - SEPARATOR.length, SEPARATOR.length))) {
      parts[parts.length - 1] = Buffer.from(
        last.buffer,
        last.byteOffset,
        last.length + SEPARATOR.length + bytes.length,
      );
    } else {
      parts.push(last ? SEPARATOR : OPENING, bytes);
    }
  }
  return [...parts, CLOSING];
}
