import { entryTimeMs, parseEntry, type TranscriptEntry, tipOf } from '../../shared/transcript/entry';
import { randomHex } from './crypto';
import { appendJsonLines } from './files';
import { linesBackward, linesForward } from './lines';
import { waitForTranscript } from './transcript-lock';
import type { Transaction } from './write-queue';

const HEADER_BYTES = 8 * 1024;
const RECENT_BYTES = 2 * 1024 * 1024;

/** The time in a transcript's first line, unless that line names another session. */
export function readHeaderTimeMs(path: string, sessionId: string | undefined): number | undefined {
  const [first] = linesForward(path, { maxLineBytes: HEADER_BYTES });
  const header = first && parseEntry(first.text);
  return header?.type === 'session' && (header.id ?? sessionId) === sessionId ? entryTimeMs(header) : undefined;
}

/** The entries of the last 2 MiB, newest first: for figures that are not worth a long read. */
export function* recentEntries(path: string): Generator<TranscriptEntry> {
  let fileEnd: number | undefined;
  for (const line of linesBackward(path, { maxLineBytes: RECENT_BYTES })) {
    fileEnd ??= line.end;
    const entry = parseEntry(line.text);
    if (entry) yield entry;
    if (fileEnd - line.start > RECENT_BYTES) return;
  }
}

/** Undefined where the file has no line at all, and so needs a header. */
export function readTip(path: string): string | null | undefined {
  let fallback: null | undefined;
  for (const line of linesBackward(path)) {
    const entry = parseEntry(line.text);
    const tip = entry && tipOf(entry);
    if (tip !== undefined) return tip;
    fallback = null;
  }
  return fallback;
}

export type NewEntry = Readonly<{ type: string; [field: string]: unknown }>;
export type TranscriptHeader = Readonly<{ sessionId: string; startedAtMs: number; cwd: string }>;

/** Hangs entries from the transcript's tip, and flushes them. */
export async function appendEntries(
  tx: Transaction,
  path: string,
  header: TranscriptHeader,
  entries: readonly NewEntry[],
  nowMs: number,
): Promise<void> {
  await waitForTranscript(path);
  const tip = readTip(path);
  let parentId = tip ?? null;
  const lines: object[] = entries.map(({ type, ...fields }) => {
    const id = randomHex(4);
    const line = { type, id, parentId, timestamp: new Date(nowMs).toISOString(), ...fields };
    parentId = id;
    return line;
  });
  if (tip === undefined) {
    const timestamp = new Date(header.startedAtMs).toISOString();
    lines.unshift({ type: 'session', version: 3, id: header.sessionId, timestamp, cwd: header.cwd });
  }
  tx.assertOpen();
  await appendJsonLines(path, lines);
}
