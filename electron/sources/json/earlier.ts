import { join } from 'node:path';
import type { Reason } from '../../../shared/words';
import { breather, mapInSlices } from '../../store/breathe';
import type { Conversation, EarlierConversations } from '../source';
import { conversationIdOf } from './conversation-id';
import { FileScan, readOrNothing } from './file-scan';
import type { FileRead } from './read-files';
import { agentOf, type EarlierFile, type EarlierFolder, trajectoryOf } from './transcript-folder';
import { unreadable } from './unreadable';

type Listed = Readonly<{ folder: EarlierFolder; earlier: EarlierFile; path: string }>;

/** With `key`, only that session's. `isPart`: the home has other files, which a later listing may ask for. */
type Choice = Readonly<{ key?: string; latest?: number; isPart: boolean }>;

/** Where nothing recorded why it ended, its last turn is a clue. */
function needsLastTurn({ folder, earlier: { file, kind } }: Listed): boolean {
  return !folder.endings.has(file) && kind !== 'bak' && kind !== 'deleted';
}

/** Finds the earlier conversations beside a home's stores, and opens only the files that it has not seen as they now are. */
export class EarlierFiles {
  private readonly glances = new FileScan('glance');
  private readonly longerGlances = new FileScan('glanceAndLastTurn');
  private readonly trajectories = new FileScan('tracedKey');

  constructor(private readonly homeDir: string) {}

  async list(folders: readonly EarlierFolder[], { key, latest, isPart }: Choice): Promise<EarlierConversations> {
    const breathe = breather();
    const files: (Listed & Readonly<{ trajectory?: string }>)[] = [];
    for (const folder of folders) {
      for (const earlier of folder.earlier) {
        const owner = folder.findOwner(earlier);
        const trajectory = owner ? undefined : trajectoryOf(folder, earlier);
        if (key === undefined || !owner || owner.key === key)
          files.push({ folder, earlier, path: join(folder.dir, earlier.file), trajectory });
        await breathe();
      }
    }
    // Only an archive's name tells its time without the file being opened.
    if (latest) files.sort((a, b) => (b.earlier.archivedAt ?? 0) - (a.earlier.archivedAt ?? 0));
    const chosen = files.slice(0, latest);

    const extent = { isPart };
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
      conversations: conversations.filter(({ owner }) => key === undefined || owner?.key === key),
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
      conversationId: conversationIdOf(this.homeDir, folder.dir, file),
      agentId: agentOf(folder, owner),
      recorded: folder.endings.get(file),
      storeLost: endedAt <= folder.storeLostAt,
    };
  }
}
