import { join } from 'node:path';
import type { SearchHit } from '../../../shared/api/archive';
import { sessionIdOfTranscript } from '../../../shared/sessions/file-names';
import { sessionName } from '../../../shared/sessions/name';
import { textOf } from '../../../shared/values';
import type { Reason } from '../../../shared/words';
import type { SessionRecords } from '../../records/records';
import { breather } from '../../store/breathe';
import type { Found, SearchPart, SearchRequest } from '../source';
import { scanInWorker } from '../worker-thread';
import { conversationIdOf } from './conversation-id';
import { scanFiles } from './file-scan';
import { agentOf, ownerOf, readTranscriptFolders, type TranscriptFolder } from './transcript-folder';
import { unreadable } from './unreadable';

/** What is searched between two reports, and so after a cancel. A larger file goes alone. */
const BATCH = { bytes: 32 * 1024 * 1024, files: 200 };

type Whose = Pick<SearchHit, 'agentId' | 'sessionKey' | 'name' | 'file'>;

/** Telling `whose` it is may open files, and is left until something is found there. */
type Transcript = Readonly<{ dir: string; name: string; sessionId: string; isBackup: boolean; whose(): Whose }>;
type Measured = Transcript & Readonly<{ path: string; bytes: number; modifiedAtMs: number }>;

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
  for (const transcript of folders.flatMap((folder) => [...transcriptsIn(folder)])) {
    byPath.set(join(transcript.dir, transcript.name), transcript);
    await breathe();
  }
  const measured: Measured[] = [];
  for (const [path, read] of await scanFiles('size', [...byPath.keys()])) {
    const transcript = byPath.get(path);
    if ('error' in read) problems.push(unreadable(path, read.error));
    else if (transcript) measured.push({ ...transcript, path, bytes: read.bytes, modifiedAtMs: read.modifiedAtMs });
    await breathe();
  }
  return measured.sort((a, b) => Number(a.isBackup) - Number(b.isBackup) || b.modifiedAtMs - a.modifiedAtMs);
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

export async function* searchTranscripts(records: SessionRecords, request: SearchRequest): AsyncGenerator<SearchPart> {
  const { text, agentId, limit, perConversation = limit } = request;
  const folders = await readTranscriptFolders(records, agentId);
  const problems = folders.flatMap((folder) => folder.problems);
  const transcripts = await measure(folders, problems);
  yield { found: [], problems, fraction: 0 };

  // A backup's line is known for a copy only if the original was found too.
  const backedUp = new Set(transcripts.flatMap(({ isBackup, sessionId }) => (isBackup ? sessionId : [])));
  const mostIn = ({ sessionId }: Measured): number =>
    backedUp.has(sessionId) ? 2 * (limit + 1) : Math.min(limit, perConversation) + 1;
  const totalBytes = transcripts.reduce((sum, { bytes }) => sum + bytes, 0);
  let readBytes = 0;
  const breathe = breather();
  for (const batch of batchesOf(transcripts)) {
    const files = batch.map((each) => ({ path: each.path, bytes: each.bytes, mostMatches: mostIn(each) }));
    const answers = await scanInWorker('searchFiles', { text, files });
    for (const [index, { dir, name, sessionId, isBackup, bytes, whose }] of batch.entries()) {
      const { matches = [], problems = [] } = answers[index] ?? {};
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
      readBytes += bytes;
      yield { found, problems, fraction: readBytes / (totalBytes || 1) };
      await breathe();
    }
  }
}
