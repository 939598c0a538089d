import { type Match, matchIn } from '../../../shared/search/match';
import { compileQuery, findSnippet, type Query } from '../../../shared/search/query';
import { parseEntry } from '../../../shared/transcript/entry';
import { type Reason, reason } from '../../../shared/words';
import { MAX_LINE_BYTES } from '../../store/lines';
import { candidateLines, READ_BYTES } from './candidate-lines';
import { itemId } from './read-page';
import { unreadable } from './unreadable';

/** While one file's bytes are matched, the next ones' are on their way from the disk. */
const FILES_AT_ONCE = 4;

/** It is read no further once it has given `mostMatches`. */
export type FileToSearch = Readonly<{ path: string; bytes: number; mostMatches: number }>;

export type FileMatches = Readonly<{ matches: (Match & Readonly<{ entryId: unknown }>)[]; problems: Reason[] }>;

async function searchFile(file: FileToSearch, query: Query, buffer: Buffer, into: FileMatches): Promise<void> {
  const { path, bytes, mostMatches } = file;
  const { matches, problems } = into;
  let toldOfDamage = false;
  const scan = { patterns: query.inBytes, buffer, maxLineBytes: MAX_LINE_BYTES, isStopped: () => false, onRead() {} };
  for await (const line of candidateLines(path, bytes, scan)) {
    if (line.text === null) {
      problems.push(reason('search.lineTooLong', { file: path, megabytes: MAX_LINE_BYTES / 2 ** 20 }));
    }
    const entry = parseEntry(line.text ?? '');
    if (!entry && !toldOfDamage && line.text && findSnippet(line.text, query)) {
      problems.push(reason('search.inDamagedLine', { file: path }));
      toldOfDamage = true;
    }
    const match = entry && matchIn(entry, itemId(line), query);
    if (match && matches.push({ ...match, entryId: entry.id }) >= mostMatches) return;
  }
}

/** Runs in the worker thread. Gives one answer for each file, in their order. */
export async function searchFiles({
  text,
  files,
}: Readonly<{ text: string; files: readonly FileToSearch[] }>): Promise<FileMatches[]> {
  const query = compileQuery(text);
  const searches = files.map((file) => ({ file, found: { matches: [], problems: [] } as FileMatches }));
  const queue = searches.values();
  const searchInTurn = async (): Promise<void> => {
    const buffer = Buffer.allocUnsafe(READ_BYTES);
    for (const { file, found } of queue) {
      await searchFile(file, query, buffer, found).catch((error) => found.problems.push(unreadable(file.path, error)));
    }
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, searchInTurn));
  return searches.map(({ found }) => found);
}
