import { join } from 'node:path';
import type { ConversationRef } from '../../../shared/api/transcript';
import type { Session } from '../../../shared/sessions/row';
import type { CallLog } from '../../../shared/usage/call-log';
import { joinLogs } from '../../../shared/usage/call-log';
import type { LoggedTranscript, Tenure } from '../../../shared/usage/count';
import { groupBy } from '../../../shared/values';
import type { Reason } from '../../../shared/words';
import { mapInSlices } from '../../store/breathe';
import { fileFacts } from '../../store/files';
import type { CallRequest, LoggedCalls } from '../source';
import { inBatches, scanInWorker } from '../worker-thread';
import { batchesOf } from './batches';
import { conversationIdOf } from './conversation-id';
import { readOrNothing, scanFiles } from './file-scan';
import type { CallFile } from './read-calls';
import { agentOf, type EarlierFile, type EarlierFolder, trajectoryOf } from './transcript-folder';
import { unreadable } from './unreadable';

/** Small enough that two threads share the work evenly, and another scan soon gets its turn. */
const BATCH = { bytes: 8 * 2 ** 20, files: 250 };

type Listed = Readonly<{ folder: EarlierFolder; file: string; path: string }> &
  Readonly<{ session: Session; earlier?: undefined } | { earlier: EarlierFile }>;
type Unread = CallFile & Readonly<{ bytes: number }>;

async function filesIn(folder: EarlierFolder): Promise<Listed[]> {
  const placed = (file: string): Pick<Listed, 'folder' | 'file' | 'path'> => ({
    folder,
    file,
    path: join(folder.dir, file),
  });
  const current = await mapInSlices(folder.current, ([file, session]) => ({ ...placed(file), session }));
  return [...current, ...(await mapInSlices(folder.earlier, (earlier) => ({ ...placed(earlier.file), earlier })))];
}

/** By path. A file that is not there is left out, as a session's is until it has spoken. */
async function readLogs(
  files: readonly Listed[],
  request: CallRequest,
  problems: Reason[],
): Promise<Map<string, CallLog>> {
  const logs = new Map<string, CallLog>();
  const unread: Unread[] = [];
  await mapInSlices(files, ({ path }) => {
    try {
      const facts = fileFacts(path);
      const version = `${facts?.bytes} ${facts?.modifiedAtMs}`;
      const known = request.known.get(path);
      if (known?.version === version) logs.set(path, known);
      else if (facts)
        unread.push({
          path,
          version,
          bytes: facts.bytes,
          known: known && { bookmark: known.bookmark, kinds: known.kinds },
        });
    } catch (error) {
      problems.push(unreadable(path, error));
    }
  });
  let done = 0;
  // With one to spare, a thread does not wait while an answer of the other's is taken up.
  const scanned = inBatches(batchesOf(unread, BATCH), (each) => scanInWorker('readCallFiles', each), 2);
  for await (const [batch, reads] of scanned) {
    for (const [index, read] of reads.entries()) {
      const { path } = batch[index] as Unread;
      if ('error' in read) problems.push(unreadable(path, read.error));
      else logs.set(path, joinLogs(request.known.get(path), read));
    }
    done += batch.length;
    request.onProgress(done / unread.length);
  }
  return logs;
}

/** The model calls in every transcript of these folders. */
export async function callsInFolders(
  homeDir: string,
  folders: readonly EarlierFolder[],
  request: CallRequest,
): Promise<LoggedCalls> {
  const problems = folders.flatMap((folder) => folder.problems);
  const files = (await Promise.all(folders.map(filesIn))).flat();
  const logs = await readLogs(files, request, problems);
  const trajectories = await mapInSlices(files, ({ folder, earlier }) =>
    earlier && !folder.findOwner(earlier) ? trajectoryOf(folder, earlier) : undefined,
  );
  const traced = await scanFiles(
    'tracedKey',
    trajectories.flatMap((path) => path ?? []),
  );
  const endings = groupBy(
    folders.flatMap((folder) => [...folder.endings.values()]),
    ({ sessionId }) => sessionId,
  );

  const transcripts = await mapInSlices(files.entries(), ([index, listed]): LoggedTranscript | [] => {
    const { folder, file, path, earlier } = listed;
    const log = logs.get(path);
    if (!log) return [];
    const session = earlier ? undefined : listed.session;
    const tracedKey = readOrNothing(traced, trajectories[index] ?? '')?.value;
    const owner = earlier && folder.findOwner({ ...earlier, cronJob: log.cronJob, tracedKey });
    const sessionId = earlier?.sessionId ?? session?.row.sessionId ?? '';
    const last: Tenure = session ? { key: session.key, row: session.row, hasRow: true } : { ...owner };
    const before = (endings.get(sessionId) ?? []).map(({ key, row, atMs }) => {
      return { key, row: folder.rows.get(key) ?? row, hasRow: folder.rows.has(key), untilMs: atMs };
    });
    const agentId = session?.agentId ?? agentOf(folder, owner);
    const conversationAt = (): ConversationRef =>
      session ? { agentId, key: session.key } : { conversationId: conversationIdOf(homeDir, folder.dir, file) };
    const tenures = before.some(({ key }) => key !== last.key) ? [...before, last] : [last];
    return {
      id: path,
      agentId,
      log,
      createdAt: log.startedAt ?? 0,
      isBackup: earlier?.kind === 'bak',
      tenures,
      conversationAt,
    };
  });
  return { transcripts: transcripts.flat(), problems };
}
