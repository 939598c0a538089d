import { type Dirent, existsSync, lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FileFacts } from '../../shared/maintenance/files';
import { breather } from './breathe';
import { randomUUID } from './crypto';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}

function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
}

/** Gives `absent` where the file or its folder does not exist. Any other error is thrown. */
export function unlessMissing<Value, Absent>(read: () => Value, absent: Absent): Value | Absent {
  try {
    return read();
  } catch (error) {
    if (isMissing(error)) return absent;
    throw error;
  }
}

export function namesIn(dir: string): string[] {
  return unlessMissing(() => readdirSync(dir), []);
}

/** For a folder of sessions, whose thousands of names take too long to wait for on the main thread. */
export function listFolder(dir: string): Promise<Dirent[]> {
  return readdir(dir, { withFileTypes: true }).catch((error) => (isMissing(error) ? [] : Promise.reject(error)));
}

/** Nothing for what is missing, or is not a file. */
export function fileFacts(path: string): FileFacts | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? { bytes: stats.size, modifiedAtMs: stats.mtimeMs } : undefined;
}

export function bytesUnder(dir: string): number {
  const names = unlessMissing(() => readdirSync(dir, { recursive: true, encoding: 'utf8' }), []);
  return names.reduce((sum, name) => sum + (fileFacts(join(dir, name))?.bytes ?? 0), 0);
}

/** Changes whenever the file does, and survives a rename. A file that cannot be looked at has its error's code. */
export function fileSignature(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.mode}` : 'missing';
  } catch (error) {
    return String(errorCode(error));
  }
}

/** With symlinks resolved, even where the end of the path does not exist yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** Whether the way to a missing path ends at a link that leads nowhere. */
export function hasDeadLink(path: string): boolean {
  if (existsSync(path) || dirname(path) === path) return false;
  return unlessMissing(() => lstatSync(path).isSymbolicLink(), false) || hasDeadLink(dirname(path));
}

export function isInside(dir: string, path: string): boolean {
  const way = relative(dir, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** It looks first: a home that goes away while the call waits for a thread must not be made anew. */
export async function makeFolder(dir: string): Promise<void> {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return;
  await mkdir(dir, { recursive: true, mode: PRIVATE_FOLDER });
}

/** Makes new names in a folder survive a power cut. Windows cannot open a folder, and does not need to. */
export async function flushFolder(dir: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(dir, 'r');
  try {
    await folder.sync();
  } catch (error) {
    // Some network shares cannot flush a folder at all.
    if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error;
  } finally {
    await folder.close();
  }
}

const RENAME_PAUSES_MS = [20, 50, 100, 250, 500];

/** On Windows a virus scanner or an indexer may hold a file for a moment. */
export async function renameWithRetry(from: string, to: string): Promise<void> {
  for (const pauseMs of RENAME_PAUSES_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '')) throw error;
      await sleep(pauseMs);
    }
  }
  return rename(from, to);
}

/** A complete, flushed sibling of a file, which has not yet taken its place. */
export type StagedFile = Readonly<{ signature: string; publish(): Promise<void>; discard(): Promise<void> }>;

/** A symlink keeps pointing where it did. The sibling is named as OpenClaw names its own, so that cleanup knows it. */
export async function stageFile(path: string, parts: readonly Uint8Array[], mode = PRIVATE_FILE): Promise<StagedFile> {
  const target = realPath(path);
  const temporary = `${target}.${process.pid}.${randomUUID()}.tmp`;
  const discard = (): Promise<void> => rm(temporary, { force: true });
  const orDiscard = async (error: unknown): Promise<never> => {
    await discard();
    throw error;
  };

  await makeFolder(dirname(target));
  const file = await open(temporary, 'wx', mode);
  const write = async (): Promise<void> => {
    const { bytesWritten } = await file.writev([...parts]);
    // A full disk shows as a short write. Writing the rest raises the error itself.
    if (bytesWritten < parts.reduce((sum, part) => sum + part.length, 0)) {
      await file.writeFile(Buffer.concat(parts).subarray(bytesWritten));
    }
    await file.sync();
  };
  await write()
    .finally(() => file.close())
    .catch(orDiscard);

  const publish = async (): Promise<void> => {
    await renameWithRetry(temporary, target).catch(orDiscard);
    await flushFolder(dirname(target));
  };
  return { signature: fileSignature(temporary), publish, discard };
}

/** Replaces a file whole, or not at all. */
export async function replaceFile(path: string, content: string | Uint8Array, mode = PRIVATE_FILE): Promise<void> {
  const staged = await stageFile(path, [typeof content === 'string' ? Buffer.from(content) : content], mode);
  await staged.publish();
}

/** One buffer for each value's line. Thousands of them do not stall the process. */
export async function jsonLines(values: readonly unknown[]): Promise<Buffer[]> {
  const breathe = breather();
  const lines: Buffer[] = [];
  for (const value of values) {
    lines.push(Buffer.from(`${JSON.stringify(value)}\n`));
    await breathe();
  }
  return lines;
}

/** Appends lines of JSON and flushes them. A torn last line is ended first, so that it spoils nothing after it. */
export async function appendJsonLines(path: string, values: readonly unknown[]): Promise<void> {
  const lines = await jsonLines(values);
  const isNew = fileSignature(path) === 'missing';
  if (isNew) await makeFolder(dirname(path));
  const file = await open(path, 'a+', PRIVATE_FILE);
  try {
    const { size } = await file.stat();
    const torn = size > 0 && (await file.read(Buffer.alloc(1), 0, 1, size - 1)).buffer.toString() !== '\n';
    await file.appendFile(Buffer.concat([Buffer.from(torn ? '\n' : ''), ...lines]));
    await file.datasync();
  } finally {
    await file.close();
  }
  if (isNew) await flushFolder(dirname(path));
}
