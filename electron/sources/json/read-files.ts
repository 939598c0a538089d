import { readFileSync } from 'node:fs';
import type { FileFacts } from '../../../shared/maintenance/files';
import { parseEntry } from '../../../shared/transcript/entry';
import { fileFacts } from '../../store/files';
import { countDamagedLines } from './damage';
import { glanceAt, lastHumanTurnAt, tracedKey } from './glance';

const KILOBYTE = 1024;
/** How much of a transcript's end is looked at for damage. */
export const DAMAGE_BYTES = { thorough: 2048 * KILOBYTE, quick: 4 * KILOBYTE };
/** A larger transcript is taken to hold messages without being read. */
const BARE_TRANSCRIPT_BYTES = 4 * KILOBYTE;

/** A line that cannot be read may have been a message, and so may a file that cannot be. */
export function mayHoldMessages(path: string, bytes = 0): boolean {
  if (bytes === 0 || bytes > BARE_TRANSCRIPT_BYTES) return bytes > 0;
  try {
    const lines = readFileSync(path, 'utf8').split('\n');
    return lines.some((line) => line.trim() && (parseEntry(line)?.type ?? 'message') === 'message');
  } catch {
    return true;
  }
}

const readers = {
  size: () => null,
  mayHoldMessages,
  tracedKey,
  opening: (path: string, bytes: number) => ({ ...glanceAt(path), hasMessages: mayHoldMessages(path, bytes) }),
  glance: (path: string) => ({ ...glanceAt(path), lastInteractionAt: null }),
  glanceAndLastTurn: (path: string) => ({ ...glanceAt(path), lastInteractionAt: lastHumanTurnAt(path) }),
  quickDamage: (path: string, bytes: number) => countDamagedLines(path, bytes, DAMAGE_BYTES.quick),
  thoroughDamage: (path: string, bytes: number) => countDamagedLines(path, bytes, DAMAGE_BYTES.thorough),
};

export type ReaderName = keyof typeof readers;
export type FileRead<Name extends ReaderName> = FileFacts & Readonly<{ value: ReturnType<(typeof readers)[Name]> }>;
export type Unreadable = Readonly<{ error: Error }>;

/** A file that is still as `known` is not opened. */
export type FileToRead = Readonly<{ path: string; known?: FileFacts }>;

type Outcome = FileRead<ReaderName> | Unreadable | 'unchanged' | 'missing';

function readOne(reader: ReaderName, { path, known }: FileToRead): Outcome {
  try {
    const facts = fileFacts(path);
    if (!facts) return 'missing';
    if (facts.bytes === known?.bytes && facts.modifiedAtMs === known.modifiedAtMs) return 'unchanged';
    return { ...facts, value: readers[reader](path, facts.bytes) };
  } catch (error) {
    return { error: error as Error };
  }
}

/** Runs in the worker thread. */
export function readFiles({
  reader,
  files,
}: Readonly<{ reader: ReaderName; files: readonly FileToRead[] }>): Outcome[] {
  return files.map((file) => readOne(reader, file));
}
