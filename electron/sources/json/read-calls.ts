import { type KnownLog, logCalls, type PlacedEntry, type ReadLog } from '../../../shared/usage/call-log';
import { linesForward } from '../../store/lines';
import type { Unreadable } from './read-files';
import { skimLine } from './skim';

export type CallFile = Readonly<{ path: string; version: string; known?: KnownLog }>;

function* entriesOf(path: string, from: number): Generator<PlacedEntry> {
  for (const { start, text } of linesForward(path, { from, encoding: 'latin1' })) {
    const entry = skimLine(text);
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
