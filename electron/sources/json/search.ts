import { join } from 'node:path';
import type { SearchHit } from '../../../shared/api/archive';
import { sessionIdOfTranscript } from '../../../shared/sessions/file-names';
import { sessionName } from '../../../shared/sessions/name';
import { textOf } from '../../../shared/values';
import type { Reason } from '../../../shared/words';
import type { SessionRecords } from '../../records/records';
import { breather, mapInSlices } from '../../store/breathe';
import type { Found, SearchPart, SearchRequest } from '../source';
import { SCAN_THREADS, scanInWorker } from '../worker-thread';
import { conversationIdOf } from './conversation-id';
import { scanFiles } from './file-scan';
import type { FileMatches } from './search-files';
import { agentOf, ownerOf, readTranscriptFolders, type TranscriptFolder } from './transcript-folder';
import { unreadable } from './unreadable';

/** What is searched between two reports, and by each thread after a cancel. A larger file goes alone. */
const BATCH = { bytes: 32 * 1024 * 1024, files: 200 };

type Whose = Pick<SearchHit, 'agentId' | 'sessionKey' | 'name' | 'file'>;

/** Telling `whose` it is may open files, and is left until something is found there. */
type Transcript = Readonly<{ dir: string; name: string; sessionId: string; isBackup: boolean; whose(): Whose }>;
type Measured = Readonly<{ transcript: Transcript; path: string; bytes: number; modifiedAtMs: number }>;

function* transcriptsIn(folder: TranscriptFolder): Generator<Transcript> {
  const { dir } = folder;
  for (const [name, { agentId, key, row }] of folder.current) {
    const sessionId = textOf(row.sessionId) ?? sessionIdOfTranscript(name);
    const whose = (): Whose => ({ agentId, sessionKey: key, name: sessionName(key, row), file: null });
    yield { dir, name, sessionId, isBackup: false, whose };
  }
  for (const earlier of folder.earlier) {
    const { file, sessionId, kind } = earlier;
    const whose = (): Whose => {
      const owner = ownerOf(folder, earlier);
      const name = owner ? sessionName(owner.key, owner.row ?? {}) : null;
      return { agentId: agentOf(folder, owner), sessionKey: owner?.key ?? null, name, file };
    };
    yield { dir, name: file, sessionId, isBackup: kind === 'bak', whose };
  }
}

/** In the order that they are searched. */
async function measure(folders: readonly TranscriptFolder[], problems: Reason[]): Promise<Measured[]> {
  const breathe = breather();
  const byPath = new Map<string, Transcript>();
  for (const folder of folders) {
    await mapInSlices(transcriptsIn(folder), (each) => byPath.set(join(each.dir, each.name), each));
  }
  const originals: Measured[] = [];
  const backups: Measured[] = [];
  for (const [path, read] of await scanFiles('size', [...byPath.keys()])) {
    const transcript = byPath.get(path);
    if ('error' in read) problems.push(unreadable(path, read.error));
    else if (transcript)
      (transcript.isBackup ? backups : originals).push({
        transcript,
        path,
        bytes: read.bytes,
        modifiedAtMs: read.modifiedAtMs,
      });
    await breathe();
  }
  const latestFirst = (a: Measured, b: Measured): number => b.modifiedAtMs - a.modifiedAtMs;
  return originals.sort(latestFirst).concat(backups.sort(latestFirst));
}

function* batchesOf(transcripts: readonly Measured[]): Generator<Measured[]> {
  let batch: Measured[] = [];
  let bytes = 0;
  for (const transcript of transcripts) {
    if (batch.length > 0 && (bytes + transcript.bytes > BATCH.bytes || batch.length === BATCH.files)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(transcript);
    bytes += transcript.bytes;
  }
  if (batch.length > 0) yield batch;
}

/** Gives each batch's answers in order, while the next ones are already being searched. */
async function* searched(
  batches: readonly Measured[][],
  text: string,
  mostIn: (transcript: Measured) => number,
): AsyncGenerator<[Measured[], FileMatches[]]> {
  const begin = (batch: readonly Measured[]): Promise<FileMatches[]> => {
    const files = batch.map((each) => ({ path: each.path, bytes: each.bytes, mostMatches: mostIn(each) }));
    const answers = scanInWorker('searchFiles', { text, files });
    // A search that ends early never awaits it.
    answers.catch(() => {});
    return answers;
  };
  const begun: Promise<FileMatches[]>[] = [];
  for (const [at, batch] of batches.entries()) {
    begun.push(...batches.slice(at + begun.length, at + SCAN_THREADS).map(begin));
    yield [batch, (await begun.shift()) ?? []];
  }
}

export async function* searchTranscripts(records: SessionRecords, request: SearchRequest): AsyncGenerator<SearchPart> {
  const { text, agentId, limit, perConversation = limit } = request;
  const folders = await readTranscriptFolders(records, agentId);
  const problems = folders.flatMap((folder) => folder.problems);
  const breathe = breather();
  const transcripts = await measure(folders, problems);
  await breathe();
  yield { found: [], problems, fraction: 0 };

  // A backup's line is known for a copy only if the original was found too.
  const backedUp = new Set(transcripts.flatMap(({ transcript }) => (transcript.isBackup ? transcript.sessionId : [])));
  const mostIn = ({ transcript }: Measured): number =>
    backedUp.has(transcript.sessionId) ? 2 * (limit + 1) : Math.min(limit, perConversation) + 1;
  const totalBytes = transcripts.reduce((sum, { bytes }) => sum + bytes, 0);
  let readBytes = 0;
  for await (const [batch, answers] of searched([...batchesOf(transcripts)], text, mostIn)) {
    for (const [index, { transcript, bytes }] of batch.entries()) {
      const { matches = [], problems = [] } = answers[index] ?? {};
      readBytes += bytes;
      if (matches.length + problems.length === 0 && index < batch.length - 1) continue;
      const { dir, name, sessionId, isBackup, whose } = transcript;
      const conversation = matches[0] && {
        conversationId: conversationIdOf(records, dir, name),
        sessionId,
        ...whose(),
      };
      const found = matches.flatMap(({ entryId, ...match }): Found | [] =>
        conversation
          ? {
              hit: { ...conversation, ...match },
              lineId: [entryId, match.atMs, match.snippet].join(),
              inBackup: isBackup,
            }
          : [],
      );
      yield { found, problems, fraction: readBytes / (totalBytes || 1) };
      await breathe();
    }
  }
}
