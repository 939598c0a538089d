import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { unlessMissing } from './files';

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;
export const MAX_LINE_BYTES = 32 * 1024 * 1024;

/** `start` and `end` are byte offsets, without the newline. A `cut` line was too long, and `text` is its beginning. */
export type Line = Readonly<{ start: number; end: number; text: string; cut: boolean }>;

/** `from` is a line's start. Memory is bounded by `maxLineBytes`, whatever the size of the file. */
export type LineOptions = Readonly<{ from?: number; maxLineBytes?: number; encoding?: BufferEncoding }>;

function readAt(fd: number, start: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  return buffer.subarray(0, readSync(fd, buffer, 0, length, start));
}

type Window = Readonly<{
  fd: number;
  chunk: Buffer;
  chunkStart: number;
  maxLineBytes: number;
  encoding?: BufferEncoding;
}>;

/** None, if it is blank. */
function lineAt({ fd, chunk, chunkStart, maxLineBytes, encoding }: Window, start: number, end: number): Line[] {
  if (end <= start) return [];
  const length = Math.min(end - start, maxLineBytes);
  const at = start - chunkStart;
  const inChunk = at >= 0 && at + length <= chunk.length;
  const text = inChunk ? chunk.toString(encoding, at, at + length) : readAt(fd, start, length).toString(encoding);
  return text.trim() ? [{ start, end, text, cut: length < end - start }] : [];
}

/** The lines that are not blank, first to last. A missing file has none. */
export function* linesForward(
  path: string,
  { from = 0, maxLineBytes = MAX_LINE_BYTES, encoding }: LineOptions = {},
): Generator<Line> {
  const fd = unlessMissing(() => openSync(path, 'r'), undefined);
  if (fd === undefined) return;
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let start = from;
    for (let chunkStart = from; ; ) {
      const chunk = buffer.subarray(0, readSync(fd, buffer, 0, CHUNK_BYTES, chunkStart));
      const window = { fd, chunk, chunkStart, maxLineBytes, encoding };
      if (chunk.length === 0) return yield* lineAt(window, start, chunkStart);
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
        for (const line of lineAt(window, start, chunkStart + at)) yield line;
        start = chunkStart + at + 1;
      }
      chunkStart += chunk.length;
    }
  } finally {
    closeSync(fd);
  }
}

/** The lines before `from` (by default, all of them), last to first. */
export function* linesBackward(
  path: string,
  { from, maxLineBytes = MAX_LINE_BYTES, encoding }: LineOptions = {},
): Generator<Line> {
  const fd = unlessMissing(() => openSync(path, 'r'), undefined);
  if (fd === undefined) return;
  try {
    let end = Math.min(from ?? Number.POSITIVE_INFINITY, fstatSync(fd).size);
    const buffer = Buffer.allocUnsafe(Math.min(end, CHUNK_BYTES));
    for (let chunkEnd = end; chunkEnd > 0; chunkEnd -= CHUNK_BYTES) {
      const chunkStart = Math.max(0, chunkEnd - CHUNK_BYTES);
      const chunk = buffer.subarray(0, readSync(fd, buffer, 0, chunkEnd - chunkStart, chunkStart));
      const window = { fd, chunk, chunkStart, maxLineBytes, encoding };
      for (let at = chunk.lastIndexOf(NEWLINE); at >= 0; at = at === 0 ? -1 : chunk.lastIndexOf(NEWLINE, at - 1)) {
        yield* lineAt(window, chunkStart + at + 1, end);
        end = chunkStart + at;
      }
      if (chunkStart === 0) yield* lineAt(window, 0, end);
    }
  } finally {
    closeSync(fd);
  }
}
