import { parseEntry } from '../../../shared/transcript/entry';
import { type KnownLog, logCalls, type PlacedEntry, type ReadLog } from '../../../shared/usage/call-log';
import { linesForward } from '../../store/lines';
import type { Unreadable } from './read-files';

/** Most of a transcript's bytes, and never a call. A line of another shape is parsed like the rest. */
const TOOL_RESULT = /^\{"type":"message",(?:"\w+":(?:"[^"\\]*"|null),){0,4}"message":\{"role":"toolResult"/;

export type CallFile = Readonly<{ path: string; version: string; known?: KnownLog }>;

function* entriesOf(path: string, from: number): Generator<PlacedEntry> {
  for (const { start, text } of linesForward(path, { from })) {
    const entry = TOOL_RESULT.test(text) ? undefined : parseEntry(text);
    if (entry) yield [start, entry];
  }
}

/** Runs in the worker thread. */
export function readCallFiles(files: readonly CallFile[]): (ReadLog | Unreadable)[] {
  return files.map(({ path, version, known }) => {
    try {
      return logCalls(version, (from) => entriesOf(path, from), known);
    } catch (error) {
      return { error: error as Error };
    }
  });
}
