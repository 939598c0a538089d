import { scanInWorker } from '../worker-thread';
import type { FileRead, ReaderName, Unreadable } from './read-files';

/** Few enough that another scan, such as a search being typed, soon gets its turn. */
const FILES_AT_ONCE = 500;

/** By path. A file that is not there is left out. */
export type FileReads<Name extends ReaderName> = Map<string, FileRead<Name> | Unreadable>;

/** Reads the same thing from many files, in the worker thread, and opens again only those that have changed. */
export class FileScan<Name extends ReaderName> {
  private known = new Map<string, FileRead<Name>>();

  constructor(private readonly reader: Name) {}

  /** With `isPart`, what is known of other files is kept for a later scan. */
  async read(paths: readonly string[], { isPart = false } = {}): Promise<FileReads<Name>> {
    const reads: FileReads<Name> = new Map();
    const before = this.known;
    const after = isPart ? before : new Map<string, FileRead<Name>>();
    for (let from = 0; from < paths.length; from += FILES_AT_ONCE) {
      const batch = paths.slice(from, from + FILES_AT_ONCE).map((path) => ({ path, was: before.get(path) }));
      const files = batch.map(({ path, was }) => ({
        path,
        known: was && { bytes: was.bytes, modifiedAtMs: was.modifiedAtMs },
      }));
      const outcomes = await scanInWorker('readFiles', { reader: this.reader, files });
      for (const [index, { path, was }] of batch.entries()) {
        const outcome = outcomes[index];
        const read = outcome === 'unchanged' ? was : (outcome as FileRead<Name> | Unreadable | 'missing');
        if (!read || read === 'missing') continue;
        reads.set(path, read);
        if ('value' in read) after.set(path, read);
      }
    }
    this.known = after;
    return reads;
  }
}

/** For a scan that is not repeated. */
export function scanFiles<Name extends ReaderName>(reader: Name, paths: readonly string[]): Promise<FileReads<Name>> {
  return new FileScan(reader).read(paths);
}

export function readOrNothing<Name extends ReaderName>(
  reads: FileReads<Name>,
  path: string,
): FileRead<Name> | undefined {
  const read = reads.get(path);
  return read && 'value' in read ? read : undefined;
}
