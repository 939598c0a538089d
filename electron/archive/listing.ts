import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { ArchivedConversation, ArchiveListing } from '../../shared/api/archive';
import type { SessionRef } from '../../shared/api/sessions';
import type { OwningChat } from '../../shared/archive/owners';
import { whyEnded } from '../../shared/archive/why-ended';
import { isAutomated, parseKey } from '../../shared/routing/keys';
import { sessionName } from '../../shared/sessions/name';
import { amountOf } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import type { Home } from '../home/home';
import { type Glance, glanceAt, lastHumanTurnAt, tracedKey } from '../sources/json/glance';
import {
  type EarlierFile,
  readTranscriptFolder,
  readTranscriptFolders,
  type TranscriptFolder,
  unreadable,
} from '../sources/json/transcript-folder';
import { breather } from '../store/breathe';

type FileFacts = Glance & Readonly<{ bytes: number; modifiedAtMs: number; lastInteractionAt: number | null }>;

/** Files are opened only if the records do not say. */
export function ownerOf(folder: TranscriptFolder, earlier: EarlierFile, glance?: Glance): OwningChat | undefined {
  const recorded = folder.findOwner(earlier);
  if (recorded) return recorded;
  const trajectory = earlier.transcript.replace(/\.jsonl$/, '.trajectory.jsonl');
  return folder.findOwner({
    ...earlier,
    tracedKey: folder.names.has(trajectory) ? tracedKey(join(folder.dir, trajectory)) : undefined,
    opening: (glance ?? glanceAt(join(folder.dir, earlier.file))).opening,
  });
}

export function agentOf(folder: TranscriptFolder, owner: OwningChat | undefined): string {
  return (owner && parseKey(owner.key).agentId) ?? folder.agentId;
}

/** Lists a home's earlier conversations, and opens only the files that it has not seen as they now are. */
export class ArchiveLister {
  private readonly factsByPath = new Map<string, FileFacts>();

  constructor(private readonly home: Home) {}

  async list(session?: SessionRef, latest?: number): Promise<ArchiveListing> {
    const only = session && (await this.home.locate(session));
    const folders = only ? [await readTranscriptFolder(this.home, only.store)] : await readTranscriptFolders(this.home);
    const conversations: ArchivedConversation[] = [];
    const problems: Reason[] = folders.flatMap((folder) => folder.problems);
    const files = folders
      .flatMap((folder) => folder.earlier.map((earlier) => ({ folder, earlier })))
      .filter(({ folder, earlier }) => !only || (folder.findOwner(earlier)?.key ?? only.key) === only.key);
    // Only an archive's name tells its time without the file being opened.
    if (latest) files.sort((a, b) => (b.earlier.archivedAt ?? 0) - (a.earlier.archivedAt ?? 0));
    const chosen = files.slice(0, latest);
    const gone = new Set(only || latest ? [] : this.factsByPath.keys());
    const breathe = breather();
    for (const { folder, earlier } of chosen) {
      const path = join(folder.dir, earlier.file);
      gone.delete(path);
      try {
        const found = this.describe(folder, earlier, path);
        if (found && (!only || found.owner?.key === only.key)) conversations.push(found);
      } catch (error) {
        problems.push(unreadable(path, error));
      }
      await breathe();
    }
    for (const path of gone) this.factsByPath.delete(path);
    conversations.sort((a, b) => b.endedAt - a.endedAt);
    return { conversations, unread: files.length - chosen.length, problems };
  }

  private facts(path: string, needsLastTurn: boolean): FileFacts | undefined {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    const known = this.factsByPath.get(path);
    if (known?.bytes === stats.size && known.modifiedAtMs === stats.mtimeMs) return known;
    const lastInteractionAt = needsLastTurn ? lastHumanTurnAt(path) : null;
    const facts = { ...glanceAt(path), bytes: stats.size, modifiedAtMs: stats.mtimeMs, lastInteractionAt };
    this.factsByPath.set(path, facts);
    return facts;
  }

  private describe(folder: TranscriptFolder, earlier: EarlierFile, path: string): ArchivedConversation | undefined {
    const { file, sessionId, kind, archivedAt } = earlier;
    const recorded = folder.endings.get(file);
    const facts = this.facts(path, !recorded && kind !== 'bak' && kind !== 'deleted');
    if (!facts) return undefined;
    const { startedAt, lastInteractionAt, opening, bytes } = facts;
    const owner = ownerOf(folder, earlier, facts);
    // A copied home has new file times, so what the transcript says comes first.
    const endedAt = archivedAt ?? lastInteractionAt ?? startedAt ?? Math.floor(facts.modifiedAtMs);
    const storeLost = endedAt <= folder.storeLostAt;
    const { loaded, clock } = this.home;
    const end = { kind, startedAt, endedAt, lastInteractionAt, owner, recorded, storeLost };
    return {
      agentId: agentOf(folder, owner),
      file,
      sessionId,
      kind,
      owner: owner
        ? {
            key: owner.key,
            name: sessionName(owner.key, owner.row ?? {}),
            evidence: reason(`archive.evidence.${owner.evidence}`),
            hasRow: owner.hasRow,
          }
        : null,
      automated: facts.machinesOnly || (owner !== undefined && isAutomated(parseKey(owner.key).kind)),
      startedAt,
      endedAt,
      activeAt: Math.min(endedAt, amountOf(recorded?.row.lastInteractionAt) ?? lastInteractionAt ?? endedAt),
      bytes,
      opening,
      ended: whyEnded(end, loaded.problem ? null : loaded.config, clock.zone),
    };
  }
}
