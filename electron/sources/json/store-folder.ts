import { readFileSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { classifyFile, type FileFacts, type Folder, transcriptsNamedBy } from '../../../shared/maintenance/files';
import { isRecord } from '../../../shared/values';
import { mapInSlices } from '../../store/breathe';
import { bytesUnder, fileFacts, listFolder } from '../../store/files';
import type { SessionStore } from '../../store/session-store';
import { parseStore } from '../../store/store-format';
import { transcriptLock } from '../../store/transcript-lock';
import { readOrNothing, scanFiles } from './file-scan';
import type { FileRead } from './read-files';
import { mayHoldMessages } from './read-files';

export type StoreFolder = Folder &
  Readonly<{
    /** Transcripts whose lock has a live owner. */
    locked: ReadonlySet<string>;
  }>;

function factsIn(read: FileFacts | undefined): FileFacts | undefined {
  return read && { bytes: read.bytes, modifiedAtMs: read.modifiedAtMs };
}

async function transcriptsOfStore(path: string): Promise<string[] | undefined> {
  try {
    const entries = await parseStore(readFileSync(path), new Map());
    if (!(entries instanceof Map)) return entries.code === 'store.notObject' ? [] : undefined;
    return [...entries.values()].flatMap(({ value }) => (isRecord(value) ? transcriptsNamedBy(value) : []));
  } catch {
    return undefined;
  }
}

/** What the worker thread finds out beforehand, where most files will be asked about. The rest is read when asked for. */
export type Ahead = 'size' | 'mayHoldMessages';

/** The files beside a store as they are now. Besides the home's own stores, any JSON file there is taken for one. */
export async function readFolder(
  store: SessionStore,
  homeStores: readonly SessionStore[] = [],
  ahead?: Ahead,
): Promise<StoreFolder> {
  const storeName = basename(store.path);
  const names = (await listFolder(store.dir)).filter((entry) => !entry.isDirectory()).map((entry) => entry.name);
  const pathOf = (name: string): string => store.dir + sep + name;

  const locked = new Set<string>();
  const namedElsewhere = new Set<string>();
  let unreadableNeighbour: string | undefined;
  const storeNames = new Set(homeStores.filter(({ dir }) => dir === store.dir).map(({ path }) => basename(path)));
  for (const name of names.filter((each) => storeNames.has(each) || /^[^.].*\.(json|jsonl\.lock)$/s.test(each))) {
    const what = classifyFile(name, storeName);
    if (what.kind === 'lock' && transcriptLock(pathOf(what.transcript))?.isHeld) locked.add(what.transcript);
    if (what.kind !== 'other') continue;
    const named = await transcriptsOfStore(pathOf(name));
    if (!named) unreadableNeighbour = name;
    for (const transcript of named ?? []) namedElsewhere.add(transcript);
  }

  const scanned = ahead && (await scanFiles(ahead, await mapInSlices(names, pathOf)));
  const readAhead = (name: string): FileRead<Ahead> | undefined => scanned && readOrNothing(scanned, pathOf(name));
  const known = new Map<string, FileFacts | undefined>();
  const facts = (name: string): FileFacts | undefined => {
    if (!known.has(name)) known.set(name, factsIn(readAhead(name)) ?? fileFacts(pathOf(name)));
    return known.get(name);
  };
  return {
    storeName,
    names,
    facts,
    hasMessages: (name) => readAhead(name)?.value ?? mayHoldMessages(pathOf(name), facts(name)?.bytes),
    promptBytes: () => bytesUnder(pathOf('skills-prompts')),
    namedElsewhere: new Set([...namedElsewhere, ...locked]),
    unreadableNeighbour,
    hasJunkRows: store.junkKeys.length > 0,
    locked,
  };
}
