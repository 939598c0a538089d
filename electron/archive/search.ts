import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { SearchHit, SearchResult } from '../../shared/api/archive';
import { matchIn } from '../../shared/search/match';
import { compileQuery, findSnippet } from '../../shared/search/query';
import { sessionIdOfTranscript } from '../../shared/sessions/file-names';
import { sessionName } from '../../shared/sessions/name';
import { parseEntry } from '../../shared/transcript/entry';
import { textOf } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import type { Home } from '../home/home';
import { candidateLines, READ_BYTES } from '../sources/json/candidate-lines';
import { itemId } from '../sources/json/read-page';
import { readTranscriptFolders, type TranscriptFolder, unreadable } from '../sources/json/transcript-folder';
import { breather } from '../store/breathe';
import { MAX_LINE_BYTES } from '../store/lines';
import { agentOf, ownerOf } from './listing';

/** While one file's bytes are matched, the next ones' are on their way from the disk. */
const FILES_AT_ONCE = 4;

type Place = Pick<SearchHit, 'agentId' | 'sessionKey' | 'sessionId' | 'name' | 'file'>;
type Source = Readonly<{ path: string; bytes: number; modifiedAtMs: number; place: () => Place }>;

export type SearchRequest = Readonly<{ text: string; agentId?: string; limit: number; perConversation?: number }>;
export type SearchStep = SearchResult & Readonly<{ fraction: number }>;

function* placesOn(folder: TranscriptFolder): Generator<[file: string, place: () => Place]> {
  for (const [file, { agentId, key, row }] of folder.current) {
    const sessionId = textOf(row.sessionId) ?? sessionIdOfTranscript(file);
    yield [file, () => ({ agentId, sessionKey: key, sessionId, name: sessionName(key, row), file: null })];
  }
  for (const earlier of folder.earlier) {
    const { file, sessionId } = earlier;
    const place = (): Place => {
      const owner = ownerOf(folder, earlier);
      const name = owner ? sessionName(owner.key, owner.row ?? {}) : null;
      return { agentId: agentOf(folder, owner), sessionKey: owner?.key ?? null, sessionId, name, file };
    };
    yield [file, place];
  }
}

/** Latest first, so that a limit cuts off the oldest. */
async function findSources(home: Home, agentId: string | undefined, problems: Reason[]): Promise<Source[]> {
  const sources: Source[] = [];
  const breathe = breather();
  for (const folder of await readTranscriptFolders(home, agentId)) {
    problems.push(...folder.problems);
    for (const [file, place] of placesOn(folder)) {
      const path = join(folder.dir, file);
      try {
        const stats = statSync(path, { throwIfNoEntry: false });
        if (stats?.isFile()) sources.push({ path, bytes: stats.size, modifiedAtMs: stats.mtimeMs, place });
      } catch (error) {
        problems.push(unreadable(path, error));
      }
      await breathe();
    }
  }
  return sources.sort((a, b) => b.modifiedAtMs - a.modifiedAtMs);
}

/** Calls `onStep` with whatever is new, as often as it reads. It resolves early, and quietly, once `cancel` fires. */
export async function searchHome(
  home: Home,
  { text, agentId, limit, perConversation = limit }: SearchRequest,
  cancel: AbortSignal,
  onStep: (step: SearchStep) => void,
): Promise<void> {
  const query = compileQuery(text);
  const problems: Reason[] = [];
  const sources = await findSources(home, agentId, problems);
  const totalBytes = sources.reduce((sum, source) => sum + source.bytes, 0);
  const breathe = breather();
  let readBytes = 0;
  let found = 0;
  let limited = false;
  let full = false;

  const isStopped = (): boolean => full || cancel.aborted;
  const step = (hits: SearchHit[]): void =>
    onStep({ hits, limited, problems: problems.splice(0), fraction: Math.min(1, readBytes / (totalBytes || 1)) });
  const onRead = (bytes: number): void => {
    readBytes += bytes;
    step([]);
  };

  const searchFile = async ({ path, bytes, place }: Source, buffer: Buffer): Promise<void> => {
    let known: Place | undefined;
    let foundHere = 0;
    let toldOfDamage = false;
    const scan = { patterns: query.inBytes, buffer, maxLineBytes: MAX_LINE_BYTES, isStopped, onRead };
    for await (const line of candidateLines(path, bytes, scan)) {
      await breathe();
      if (line.text === null) {
        problems.push(reason('search.lineTooLong', { file: path, megabytes: MAX_LINE_BYTES / 2 ** 20 }));
      }
      const entry = parseEntry(line.text ?? '');
      if (!entry && !toldOfDamage && line.text && findSnippet(line.text, query)) {
        problems.push(reason('search.inDamagedLine', { file: path }));
        toldOfDamage = true;
      }
      const match = entry && matchIn(entry, itemId(line), query);
      if (!match) continue;
      full ||= found === limit;
      if (full || foundHere === perConversation) {
        limited = true;
        return;
      }
      found++;
      foundHere++;
      known ??= place();
      step([{ ...known, ...match }]);
    }
  };

  const queue = sources.values();
  const searchInTurn = async (): Promise<void> => {
    const buffer = Buffer.allocUnsafe(READ_BYTES);
    for (const source of queue) {
      if (isStopped()) return;
      await searchFile(source, buffer).catch((error) => problems.push(unreadable(source.path, error)));
    }
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, searchInTurn));
  step([]);
}
