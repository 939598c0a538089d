import { join } from 'node:path';
import type { Reason } from '../../../shared/words';
import type { SessionRecords } from '../../records/records';
import { breather, mapInSlices } from '../../store/breathe';
import type { Conversation, ConversationFilter, EarlierConversations } from '../source';
import { conversationIdOf } from './conversation-id';
import { FileScan, readOrNothing } from './file-scan';
import type { FileRead } from './read-files';
import {
  agentOf,
  type EarlierFile,
  readTranscriptFolder,
  readTranscriptFolders,
  type TranscriptFolder,
  trajectoryOf,
} from './transcript-folder';
import { unreadable } from './unreadable';

type Listed = Readonly<{ folder: TranscriptFolder; earlier: EarlierFile; path: string }>;

/** Where nothing recorded why it ended, its last turn is a clue. */
function needsLastTurn({ folder, earlier: { file, kind } }: Listed): boolean {
  return !folder.endings.has(file) && kind !== 'bak' && kind !== 'deleted';
}

/** Finds the earlier conversations beside a home's stores, and opens only the files that it has not seen as they now are. */
export class EarlierFiles {
  private readonly glances = new FileScan('glance');
  private readonly longerGlances = new FileScan('glanceAndLastTurn');
  private readonly trajectories = new FileScan('tracedKey');

  constructor(private readonly records: SessionRecords) {}

  async list({ session, agentId, latest }: ConversationFilter): Promise<EarlierConversations> {
    const { records } = this;
    const only = session && (await records.locate(session));
    const folders = only
      ? [await readTranscriptFolder(records, only.store)]
      : await readTranscriptFolders(records, agentId);
    const breathe = breather();
    const files: (Listed & Readonly<{ trajectory?: string }>)[] = [];
    for (const folder of folders) {
      for (const earlier of folder.earlier) {
        const owner = folder.findOwner(earlier);
        const trajectory = owner ? undefined : trajectoryOf(folder, earlier);
        if (!only || !owner || owner.key === only.key)
          files.push({ folder, earlier, path: join(folder.dir, earlier.file), trajectory });
        await breathe();
      }
    }
    // Only an archive's name tells its time without the file being opened.
    if (latest) files.sort((a, b) => (b.earlier.archivedAt ?? 0) - (a.earlier.archivedAt ?? 0));
    const chosen = files.slice(0, latest);

    const extent = { isPart: Boolean(only || agentId || latest) };
    const paths = { short: [] as string[], longer: [] as string[] };
    await mapInSlices(chosen, (each) => paths[needsLastTurn(each) ? 'longer' : 'short'].push(each.path));
    const short = await this.glances.read(paths.short, extent);
    const longer = await this.longerGlances.read(paths.longer, extent);
    const traced = await this.trajectories.read(
      chosen.flatMap(({ trajectory }) => trajectory ?? []),
      extent,
    );

    const conversations: Conversation[] = [];
    const problems: Reason[] = folders.flatMap((folder) => folder.problems);
    for (const file of chosen) {
      const read = short.get(file.path) ?? longer.get(file.path);
      if (!read) continue;
      if ('error' in read) problems.push(unreadable(file.path, read.error));
      else conversations.push(this.describe(file, read, readOrNothing(traced, file.trajectory ?? '')?.value));
      await breathe();
    }
    return {
      conversations: conversations.filter(({ owner }) => !only || owner?.key === only.key),
      unread: files.length - chosen.length,
      problems,
    };
  }

  private describe(
    { folder, earlier }: Listed,
    { bytes, modifiedAtMs, value: glance }: FileRead<'glanceAndLastTurn'>,
    tracedKey: string | undefined,
  ): Conversation {
    const { file, sessionId, kind, archivedAt } = earlier;
    const owner = folder.findOwner({ ...earlier, ...glance, tracedKey });
    // A copied home has new file times, so what the transcript says comes first.
    const endedAt = archivedAt ?? glance.lastInteractionAt ?? glance.startedAt ?? Math.floor(modifiedAtMs);
    return {
      ...glance,
      ...{ file, sessionId, kind, bytes, owner, endedAt },
      conversationId: conversationIdOf(this.records, folder.dir, file),
      agentId: agentOf(folder, owner),
      recorded: folder.endings.get(file),
      storeLost: endedAt <= folder.storeLostAt,
    };
  }
}
