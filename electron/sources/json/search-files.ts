import { matchIn } from '../../../shared/search/match';
import { compileQuery, findSnippet, type Query } from '../../../shared/search/query';
import { parseEntry } from '../../../shared/transcript/entry';
import { type Reason, reason } from '../../../shared/words';
import { MAX_LINE_BYTES } from '../../store/lines';
import type { LineMatch } from '../found';
import { candidateLines, READ_BYTES } from './candidate-lines';
import { itemId } from './read-page';
import { unreadable } from './unreadable';

/** It is read no further once it has given `mostMatches`. */
export type FileToSearch = Readonly<{ path: string; bytes: number; mostMatches: number }>;

export type FileMatches = Readonly<{ matches: LineMatch[]; problems: Reason[] }>;

/** One search comes in many batches. Its finders' tables, and the code that V8 fits to them, are made once. */
let latest: Readonly<{ text: string; query: Query }> | undefined;

export function queryFor(text: string): Query {
  if (latest?.text !== text) latest = { text, query: compileQuery(text) };
  return latest.query;
}

function searchFile(file: FileToSearch, query: Query, buffer: Buffer, into: FileMatches): void {
  const { path, bytes, mostMatches } = file;
  const { matches, problems } = into;
  let toldOfDamage = false;
  const scan = { patterns: query.inBytes, buffer, maxLineBytes: MAX_LINE_BYTES };
  for (const line of candidateLines(path, bytes, scan)) {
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
export function searchFiles({
  text,
  files,
}: Readonly<{ text: string; files: readonly FileToSearch[] }>): FileMatches[] {
  const query = queryFor(text);
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  return files.map((file) => {
    const found: FileMatches = { matches: [], problems: [] };
    try {
      searchFile(file, query, buffer, found);
    } catch (error) {
      found.problems.push(unreadable(file.path, error));
    }
    return found;
  });
}
