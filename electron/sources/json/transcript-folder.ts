import { basename, join } from 'node:path';
import type { ArchivedConversation } from '../../../shared/api/archive';
import { type OwnerFinder, type OwningChat, ownerFinder } from '../../../shared/archive/owners';
import { toFailure } from '../../../shared/failure';
import type { Ending } from '../../../shared/lifecycle/ending';
import { classifyFile, transcriptsNamedBy } from '../../../shared/maintenance/files';
import { parseKey } from '../../../shared/routing/keys';
import { sessionIdOfTranscript, transcriptName } from '../../../shared/sessions/file-names';
import type { Session, SessionRow } from '../../../shared/sessions/row';
import type { Reason } from '../../../shared/words';
import type { SessionRecords } from '../../records/records';
import { breather, inSlices, mapInSlices } from '../../store/breathe';
import { listFolder } from '../../store/files';
import type { SessionStore } from '../../store/session-store';
import { sessionsInSlices } from '../views';
import { glanceAt, tracedKey } from './glance';
import { rememberedRows, salvageOf } from './salvage';
import { unreadable } from './unreadable';

/** `transcript` is the name it had as a current conversation; `archivedAt` is the stamp in its name. */
export type EarlierFile = Pick<ArchivedConversation, 'file' | 'sessionId' | 'kind'> &
  Readonly<{ transcript: string; archivedAt?: number }>;

/** The transcripts in one folder, with the records that say whose they are. Several stores may share a folder. */
export type EarlierFolder = Readonly<{
  dir: string;
  agentId: string;
  /** Where the file of that name is, if there is one. */
  pathOf(name: string): string | undefined;
  /** By file name, whether or not the file exists yet. */
  current: ReadonlyMap<string, Session>;
  earlier: readonly EarlierFile[];
  findOwner: OwnerFinder;
  /** By key. */
  rows: ReadonlyMap<string, SessionRow>;
  /** By file name. */
  endings: ReadonlyMap<string | undefined, Ending>;
  /** A transcript last written before this may have lost its row to a damaged store. */
  storeLostAt: number;
  problems: readonly Reason[];
}>;

/** With the rows of damaged or missing stores, as far as they are known, and whether any may be unknown. */
export type TranscriptFolder = EarlierFolder &
  Readonly<{ salvaged: ReadonlyMap<string, SessionRow>; salvageHasGaps: boolean }>;

/** Nothing for a file that holds no conversation, such as a trajectory. */
export function asEarlierFile(file: string): EarlierFile | undefined {
  const found = classifyFile(file);
  if (!('transcript' in found) || found.kind === 'lock') return undefined;
  if (found.kind === 'trajectory' || classifyFile(found.transcript).kind === 'trajectory') return undefined;
  const transcript = found.transcript.replace(/\.checkpoint\.[^.]+(?=\.jsonl$)/, '');
  const named = { file, transcript, sessionId: sessionIdOfTranscript(transcript) };
  if (found.kind === 'archive') return { ...named, kind: found.archive, archivedAt: found.atMs };
  if (found.kind === 'copy') return { ...named, kind: 'bak', archivedAt: found.atMs };
  return { ...named, kind: found.kind === 'checkpoint' ? 'bak' : 'unreferenced' };
}

/** The folder beside a store, as it now is on disk. */
export async function readTranscriptFolder(
  records: SessionRecords,
  { dir, agentId }: SessionStore,
): Promise<TranscriptFolder> {
  const problems: Reason[] = [];
  const orNone = async <Item>(
    read: () => Promise<Item[]> | readonly Item[],
    why: (error: unknown) => Reason,
  ): Promise<readonly Item[]> => {
    try {
      return await read();
    } catch (error) {
      problems.push(why(error));
      return [];
    }
  };
  const entries = await orNone(
    () => listFolder(dir),
    (error) => unreadable(dir, error),
  );
  const names = entries.map(({ name }) => name).sort();
  const breathe = breather();
  // Read after the listing, so that no file is taken for an earlier one because its row is newer.
  const stores = await records.stores.refreshed(records.stores.all().filter((store) => store.dir === dir));
  const logged = await orNone(
    () => records.endings.all(),
    (error) => toFailure(error).reason,
  );
  const agentsHere = [...new Set(logged.map((each) => each.agentId))].filter((id) => records.stores.of(id).dir === dir);
  const endings = logged.filter((ending) => agentsHere.includes(ending.agentId));

  const sessions = await sessionsInSlices(stores);
  const current = new Map<string, Session>();
  const stillNamed = new Set<string>();
  await mapInSlices(sessions, (session) => {
    current.set(transcriptName(session.row) ?? '', session);
    for (const name of transcriptsNamedBy(session.row)) stillNamed.add(name);
  });
  const earlier: EarlierFile[] = [];
  for (const name of names) {
    const found = current.has(name) ? undefined : asEarlierFile(name);
    if (found) earlier.push(stillNamed.has(name) ? { ...found, kind: 'bak' } : found);
    await breathe();
  }

  let storeLostAt = Number.NEGATIVE_INFINITY;
  const salvaged = new Map<string, SessionRow>();
  let salvageHasGaps = false;
  for (const store of stores) {
    const storeName = basename(store.path);
    const damaged: string[] = [];
    for (const name of names.filter((each) => each.startsWith(storeName))) {
      const found = classifyFile(name, storeName);
      if (found.kind === 'damaged-store') storeLostAt = Math.max(storeLostAt, found.atMs);
      if (found.kind === 'damaged-store') damaged.push(join(dir, name));
    }
    if (store.problem) storeLostAt = Number.POSITIVE_INFINITY;
    if (store.problem) damaged.push(store.path);
    const salvage = await salvageOf(store, damaged);
    for (const [key, row] of [...salvage.rows, ...rememberedRows(store, salvage)]) salvaged.set(key, row);
    salvageHasGaps ||= salvage.hasGaps && store.lastSeen.size === 0;
  }

  const rows = new Map(sessions.map(({ key, row }) => [key, row]));
  const findOwner = await inSlices(ownerFinder({ agentId, rows, endings, salvaged }));
  const present = new Set(names);
  return {
    dir,
    agentId,
    pathOf: (name) => (present.has(name) ? join(dir, name) : undefined),
    current,
    earlier,
    findOwner,
    rows,
    endings: new Map(endings.map((ending) => [ending.file, ending])),
    storeLostAt,
    salvaged,
    salvageHasGaps,
    problems,
  };
}

export async function readTranscriptFolders(records: SessionRecords, agentId?: string): Promise<TranscriptFolder[]> {
  const folders: TranscriptFolder[] = [];
  for (const store of await records.stores.chosen({ agentId, allAgents: !agentId })) {
    if (!folders.some(({ dir }) => dir === store.dir)) folders.push(await readTranscriptFolder(records, store));
  }
  return folders;
}

export function trajectoryOf(folder: EarlierFolder, { transcript }: EarlierFile): string | undefined {
  return folder.pathOf(transcript.replace(/\.jsonl$/, '.trajectory.jsonl'));
}

/** Files are opened only if the records do not say. */
export function ownerOf(folder: EarlierFolder, earlier: EarlierFile): OwningChat | undefined {
  const recorded = folder.findOwner(earlier);
  if (recorded) return recorded;
  const trajectory = trajectoryOf(folder, earlier);
  const glance = glanceAt(join(folder.dir, earlier.file));
  return folder.findOwner({ ...earlier, ...glance, tracedKey: trajectory && tracedKey(trajectory) });
}

export function agentOf(folder: EarlierFolder, owner: OwningChat | undefined): string {
  return (owner && parseKey(owner.key).agentId) ?? folder.agentId;
}
