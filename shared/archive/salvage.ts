import JSON5 from 'json5';
import type { SessionRow } from '../sessions/row';
import { isRecord, jsonOf } from '../values';

/** `row` is absent where nothing of it can be read. Of one that is not `whole`, there is only its session id. */
export type SalvagedRow = Readonly<{ key: string; row?: SessionRow; whole: boolean }>;

/** In a file laid out as OpenClaw does it, a row begins two spaces in. In any other, only its key gives it away. */
const INDENTED_START = /^ {2}("(?:[^"\\\n]|\\.){1,2048}")\s*:\s*/gm;
const KEYED_START = /("(?:agent:[^"\\\n]{1,2048}|global)")\s*:\s*(?=\{|null)/g;

/** Strict JSON is many times faster, and nearly every row is that. The rest may hold a stray comma or a comment. */
function objectIn(text: string): SessionRow | undefined {
  try {
    const value: unknown = jsonOf(text) ?? JSON5.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function readRow(text: string, isLast: boolean): Omit<SalvagedRow, 'key'> {
  const closed = (part: string): string => part.slice(0, part.lastIndexOf('}') + 1);
  // The last row of an otherwise complete file is followed by the store's own closing brace.
  const row = objectIn(closed(text)) ?? (isLast ? objectIn(closed(closed(text).slice(0, -1))) : undefined);
  if (row) return { row, whole: true };
  // Only an id ahead of any nested object is surely this row's own.
  const sessionId = /^\{[^{}]*?"sessionId"\s*:\s*"([\w.-]+)"/.exec(text)?.[1];
  return { row: sessionId ? { sessionId } : undefined, whole: false };
}

/** The rows in the text of a damaged store, as far as each can be read. Gives back whether the text has its end. */
export function* salvageRows(text: string): Generator<SalvagedRow, boolean> {
  const starts = [...text.matchAll(/^\s*\{\r?\n {2}"/.test(text) ? INDENTED_START : KEYED_START)];
  for (const [index, start] of starts.entries()) {
    const end = starts[index + 1]?.index;
    yield { key: String(jsonOf(start[1] ?? '')), ...readRow(text.slice(start.index + start[0].length, end), !end) };
  }
  const last = starts.at(-1);
  return last !== undefined && objectIn(`{${text.slice(last.index)}`) !== undefined;
}
