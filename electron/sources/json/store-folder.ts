import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { classifyFile, type FileFacts, type Folder, transcriptsNamedBy } from '../../../shared/maintenance/files';
import { parseEntry } from '../../../shared/transcript/entry';
import { isRecord } from '../../../shared/values';
import { unlessMissing } from '../../store/files';
import type { SessionStore } from '../../store/session-store';
import { parseStore } from '../../store/store-format';
import { transcriptLockState } from '../../store/transcript-lock';

/** A larger transcript is taken to hold messages without being read. */
const BARE_TRANSCRIPT_BYTES = 4096;

export type StoreFolder = Folder &
  Readonly<{
    /** Transcripts whose lock has a live owner. */
    locked: ReadonlySet<string>;
  }>;

export function fileFacts(path: string): FileFacts | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? { bytes: stats.size, modifiedAtMs: stats.mtimeMs } : undefined;
}

export function bytesUnder(dir: string): number {
  const names = unlessMissing(() => readdirSync(dir, { recursive: true, encoding: 'utf8' }), []);
  return names.reduce((sum, name) => sum + (fileFacts(join(dir, name))?.bytes ?? 0), 0);
}

/** A line that cannot be read may have been a message, and so may a file that cannot be. */
export function mayHoldMessages(path: string, bytes = 0): boolean {
  if (bytes === 0 || bytes > BARE_TRANSCRIPT_BYTES) return bytes > 0;
  try {
    const lines = readFileSync(path, 'utf8').split('\n');
    return lines.some((line) => line.trim() && (parseEntry(line)?.type ?? 'message') === 'message');
  } catch {
    return true;
  }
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

/** The files beside a store as they are now. Besides the home's own stores, any JSON file there is taken for one. */
export async function readFolder(store: SessionStore, homeStores: readonly SessionStore[] = []): Promise<StoreFolder> {
  const storeName = basename(store.path);
  const names = unlessMissing(() => readdirSync(store.dir, { withFileTypes: true }), [])
    .filter((entry) => !entry.isDirectory())
    .map((entry) => entry.name);
  const pathOf = (name: string): string => store.dir + sep + name;

  const locked = new Set<string>();
  const namedElsewhere = new Set<string>();
  let unreadableNeighbour: string | undefined;
  const storeNames = new Set(homeStores.filter(({ dir }) => dir === store.dir).map(({ path }) => basename(path)));
  for (const name of names.filter((each) => storeNames.has(each) || /^[^.].*\.(json|jsonl\.lock)$/s.test(each))) {
    const what = classifyFile(name, storeName);
    if (what.kind === 'lock' && transcriptLockState(pathOf(what.transcript)) === 'held') locked.add(what.transcript);
    if (what.kind !== 'other') continue;
    const named = await transcriptsOfStore(pathOf(name));
    if (!named) unreadableNeighbour = name;
    for (const transcript of named ?? []) namedElsewhere.add(transcript);
  }

  const known = new Map<string, FileFacts | undefined>();
  const facts = (name: string): FileFacts | undefined => {
    if (!known.has(name)) known.set(name, fileFacts(pathOf(name)));
    return known.get(name);
  };
  return {
    storeName,
    names,
    facts,
    hasMessages: (name) => mayHoldMessages(pathOf(name), facts(name)?.bytes),
    promptBytes: () => bytesUnder(pathOf('skills-prompts')),
    namedElsewhere: new Set([...namedElsewhere, ...locked]),
    unreadableNeighbour,
    hasJunkRows: store.junkKeys.length > 0,
    locked,
  };
}
