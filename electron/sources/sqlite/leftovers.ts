import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { EarlierRef } from '../../../shared/api/transcript';
import { ownerFinder } from '../../../shared/archive/owners';
import { toFailure } from '../../../shared/failure';
import type { Ending } from '../../../shared/lifecycle/ending';
import type { SessionRow } from '../../../shared/sessions/row';
import { isRecord } from '../../../shared/values';
import type { Reason } from '../../../shared/words';
import type { Endings } from '../../records/endings';
import { inSlices, mapInSlices } from '../../store/breathe';
import { listFolder } from '../../store/files';
import { parseStore } from '../../store/store-format';
import { isIdOf } from '../json/conversation-id';
import { asEarlierFile, type EarlierFile, type EarlierFolder } from '../json/transcript-folder';
import { unreadable } from '../json/unreadable';
import type { Contents } from './catalogue';
import type { DatabaseStore } from './store';

/** The upgrade moves here the store, the transcripts that it imports, and, as `archive-tier`, the files that it does not. */
const IMPORT_FOLDER = 'session-sqlite-import-archive';
const PASSED_OVER = /^archive-tier\.(.+)\.imported-\d+$/;
const IMPORTED_STORE = /^legacy-store\..+\.imported-\d+$/;

/** `files` gives, by the name that it had in 2026.7, the name that each has now. */
type Listed = Readonly<{ dir: string; names: readonly string[]; files: ReadonlyMap<string, string> }>;

async function listed(
  dir: string,
  formerName: (name: string) => string | undefined,
  problems: Reason[],
): Promise<Listed> {
  const entries = await listFolder(dir).catch((error) => void problems.push(unreadable(dir, error)));
  const names = (entries ?? []).map(({ name }) => name).sort();
  return { dir, names, files: new Map(await mapInSlices(names, (name) => [formerName(name) ?? '', name] as const)) };
}

function foldersOf({ database: { folder } }: DatabaseStore, problems: Reason[]): Promise<[Listed, Listed]> {
  return Promise.all([
    listed(folder, (name) => name, problems),
    listed(join(dirname(folder), IMPORT_FOLDER), (name) => PASSED_OVER.exec(name)?.[1], problems),
  ]);
}

async function conversationsIn({ files }: Listed): Promise<EarlierFile[]> {
  const found = await mapInSlices(files, ([formerName, file]) => {
    const earlier = asEarlierFile(formerName);
    return earlier ? { ...earlier, file } : [];
  });
  return found.flat();
}

/** They only tell whose a file is, so one that cannot be read is done without. */
async function importedRows({ dir, names }: Listed): Promise<Map<string, SessionRow>> {
  const rows = new Map<string, SessionRow>();
  for (const name of names.filter((each) => IMPORTED_STORE.test(each))) {
    const entries = await readFile(join(dir, name)).then(
      (bytes) => parseStore(bytes, new Map()),
      () => undefined,
    );
    if (!(entries instanceof Map)) continue;
    for (const [key, { value }] of entries) if (isRecord(value)) rows.set(key, value);
  }
  return rows;
}

/** The conversations that 2026.7 left as files. The upgrade imports none that had ended with a reset or a deletion. */
export async function readLeftovers(
  { store, transcripts }: Pick<Contents, 'store' | 'transcripts'>,
  log: Endings,
): Promise<EarlierFolder[]> {
  const { agentId, rows } = store;
  const problems: Reason[] = [];
  const folders = await foldersOf(store, problems);
  const archives = new Set(transcripts.map(({ packed }) => packed?.name));
  const sessionIds = new Set(transcripts.map(({ sessionId }) => sessionId));
  const isImported = ({ file, kind, sessionId }: EarlierFile): boolean =>
    archives.has(file) || (kind === 'unreferenced' && sessionIds.has(sessionId));
  const earlier = (await Promise.all(folders.map(conversationsIn))).map((all) =>
    all.filter((each) => !isImported(each)),
  );
  if (problems.length === 0 && earlier.every((files) => files.length === 0)) return [];

  let endings: readonly Ending[] = [];
  try {
    endings = log.all().filter((ending) => ending.agentId === agentId);
  } catch (error) {
    problems.push(toFailure(error).reason);
  }
  const imported = await importedRows(folders[1]);
  const findOwner = await inSlices(ownerFinder({ agentId, rows, endings, imported, salvaged: new Map() }));
  const pathOf = (name: string): string | undefined =>
    folders.flatMap(({ dir, files }) => (files.has(name) ? join(dir, files.get(name) ?? '') : []))[0];
  return folders.map(({ dir }, index) => ({
    ...{ dir, agentId, findOwner, rows, pathOf, earlier: earlier[index] ?? [] },
    current: new Map(),
    endings: new Map(endings.map((ending) => [ending.file, ending])),
    storeLostAt: Number.NEGATIVE_INFINITY,
    problems: index === 0 ? problems : [],
  }));
}

/** Nothing, if the store's folders have no such file. */
export async function findLeftover(
  homeDir: string,
  store: DatabaseStore,
  ref: EarlierRef,
): Promise<Readonly<{ path: string; sessionId: string }> | undefined> {
  for (const folder of await foldersOf(store, [])) {
    const isIt = ({ file }: EarlierFile): boolean =>
      'file' in ref ? file === ref.file : isIdOf(ref.conversationId, homeDir, folder.dir, file);
    const found = (await conversationsIn(folder)).find(isIt);
    if (found) return { path: join(folder.dir, found.file), sessionId: found.sessionId };
  }
  return undefined;
}
