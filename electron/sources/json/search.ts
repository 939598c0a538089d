import { join } from 'node:path';
import type { SearchHit } from '../../../shared/api/archive';
import { sessionIdOfTranscript } from '../../../shared/sessions/file-names';
import { sessionName } from '../../../shared/sessions/name';
import { textOf } from '../../../shared/values';
import type { Reason } from '../../../shared/words';
import { breather, mapInSlices } from '../../store/breathe';
import { foundIn, mostMatches } from '../found';
import type { SearchPart, SearchRequest } from '../source';
import { inBatches, scanInWorker } from '../worker-thread';
import { batchesOf } from './batches';
import { conversationIdOf } from './conversation-id';
import { scanFiles } from './file-scan';
import type { FileMatches } from './search-files';
import { agentOf, type EarlierFolder, ownerOf } from './transcript-folder';
import { unreadable } from './unreadable';

/** What is searched between two reports, and by each thread after a cancel. */
const BATCH = { bytes: 32 * 1024 * 1024, files: 200 };

type Whose = Pick<SearchHit, 'agentId' | 'sessionKey' | 'name' | 'file'>;

/** Telling `whose` it is may open files, and is left until something is found there. */
type Transcript = Readonly<{ dir: string; name: string; sessionId: string; isBackup: boolean; whose(): Whose }>;
type Measured = Readonly<{ transcript: Transcript; path: string; bytes: number; modifiedAtMs: number }>;

function* transcriptsIn(folder: EarlierFolder): Generator<Transcript> {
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
async function measure(folders: readonly EarlierFolder[], problems: Reason[]): Promise<Measured[]> {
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

export async function* searchTranscripts(
  homeDir: string,
  folders: readonly EarlierFolder[],
  request: SearchRequest,
): AsyncGenerator<SearchPart> {
  const problems = folders.flatMap((folder) => folder.problems);
  const breathe = breather();
  const transcripts = await measure(folders, problems);
  await breathe();
  yield { found: [], problems, fraction: 0 };

  const backedUp = new Set(transcripts.flatMap(({ transcript }) => (transcript.isBackup ? transcript.sessionId : [])));
  const searchBatch = (batch: readonly Measured[]): Promise<FileMatches[]> => {
    const files = batch.map(({ path, bytes, transcript }) => ({
      ...{ path, bytes },
      mostMatches: mostMatches(request, backedUp.has(transcript.sessionId)),
    }));
    return scanInWorker('searchFiles', { text: request.text, files });
  };
  const totalBytes = transcripts.reduce((sum, { bytes }) => sum + bytes, 0);
  let readBytes = 0;
  for await (const [batch, answers] of inBatches(batchesOf(transcripts, BATCH), searchBatch)) {
    for (const [index, { transcript, bytes }] of batch.entries()) {
      const { matches = [], problems = [] } = answers[index] ?? {};
      readBytes += bytes;
      if (matches.length + problems.length === 0 && index < batch.length - 1) continue;
      const { dir, name, sessionId, isBackup, whose } = transcript;
      const conversation = matches[0] && {
        conversationId: conversationIdOf(homeDir, dir, name),
        sessionId,
        ...whose(),
      };
      const found = conversation ? foundIn(conversation, matches, isBackup) : [];
      yield { found, problems, fraction: readBytes / (totalBytes || 1) };
      await breathe();
    }
  }
}
