import { rowWorthKeeping } from '../lifecycle/ending';
import type { SessionRow } from '../sessions/row';

function readRow(text: string): SessionRow | undefined {
  const whole = text.slice(0, text.lastIndexOf('}') + 1);
  // The last row of an otherwise complete file is followed by the store's own closing brace.
  for (const candidate of [whole, whole.slice(0, -1)]) {
    try {
      return rowWorthKeeping(JSON.parse(candidate));
    } catch {}
  }
  // Only an id ahead of any nested object is surely this row's own.
  const sessionId = /^\{[^{}]*?"sessionId"\s*:\s*"([\w.-]+)"/.exec(text)?.[1];
  return sessionId ? { sessionId } : undefined;
}

/** The rows that can still be read in the text of a damaged store. Of one that is cut off, only its session id. */
export function* salvageRows(text: string): Generator<[key: string, row: SessionRow]> {
  const starts = [...text.matchAll(/"(agent:[^"\\\n]{1,2048}|global)"\s*:\s*(?=\{)/g)];
  for (const [index, start] of starts.entries()) {
    const row = readRow(text.slice(start.index + start[0].length, starts[index + 1]?.index));
    if (row && start[1]) yield [start[1], row];
  }
}
