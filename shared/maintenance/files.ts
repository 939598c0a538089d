import {
  type ArchiveKind,
  isSafeSessionId,
  parseArchiveName,
  parseCopyName,
  transcriptName,
} from '../sessions/file-names';
import type { SessionRow } from '../sessions/row';
import { isRecord, textOf } from '../values';

/** What a name beside a store stands for. `transcript` is the name that a row would have to hold to refer to it. */
export type FileClass =
  | Readonly<{ kind: 'transcript' | 'checkpoint' | 'trajectory' | 'lock'; transcript: string }>
  | Readonly<{ kind: 'archive'; transcript: string; archive: ArchiveKind; atMs: number }>
  /** It may hold the only copy of the lines that a repair dropped. Like OpenClaw's, our cleanup never takes it. */
  | Readonly<{ kind: 'copy'; transcript: string; atMs?: number }>
  | Readonly<{ kind: 'damaged-store'; atMs: number }>
  | Readonly<{ kind: 'store' | 'store-backup' | 'store-temp' | 'other' }>;

/** The transcript whose row the file belongs to, and goes with. Archives, copies and locks are no row's. */
export function ownedThrough(what: FileClass): string | undefined {
  const isOwned = what.kind === 'transcript' || what.kind === 'checkpoint' || what.kind === 'trajectory';
  return isOwned ? what.transcript : undefined;
}

const SIDECAR_ENDINGS = ['.trajectory.jsonl', '.trajectory-path.json'];

function classifyStoreSuffix(suffix: string): FileClass | undefined {
  if (/^bak\.\d+$/.test(suffix)) return { kind: 'store-backup' };
  return /^(\d+\.)?[0-9a-f-]{36}\.tmp$/.test(suffix) ? { kind: 'store-temp' } : undefined;
}

/** Any store of this folder may have been set aside. Without a readable time, it counts as the latest. */
function classifySetAside(name: string): FileClass {
  const stamp = /.\.damaged\.([^/]+)$/.exec(name)?.[1];
  if (stamp === undefined) return { kind: 'other' };
  const atMs = Date.parse(stamp.replace(/T(\d\d)-(\d\d)-/, 'T$1:$2:'));
  return { kind: 'damaged-store', atMs: Number.isNaN(atMs) ? Number.POSITIVE_INFINITY : atMs };
}

export function classifyFile(name: string, storeName = 'sessions.json'): FileClass {
  if (name === storeName) return { kind: 'store' };
  const ofStore =
    name.startsWith(storeName) &&
    name[storeName.length] === '.' &&
    classifyStoreSuffix(name.slice(storeName.length + 1));
  if (ofStore) return ofStore;

  const sidecar = SIDECAR_ENDINGS.find((ending) => name.endsWith(ending));
  if (sidecar) return { kind: 'trajectory', transcript: `${name.slice(0, -sidecar.length)}.jsonl` };
  if (name.endsWith('.jsonl')) {
    return { kind: /\.checkpoint\.[0-9a-f-]{36}\.jsonl$/i.test(name) ? 'checkpoint' : 'transcript', transcript: name };
  }
  if (name.endsWith('.jsonl.lock')) return { kind: 'lock', transcript: name.slice(0, -'.lock'.length) };

  const copy = parseCopyName(name);
  if (copy) return { kind: 'copy', ...copy };

  const archive = parseArchiveName(name);
  if (!archive?.transcript.endsWith('.jsonl')) return classifySetAside(name);
  return { kind: 'archive', transcript: archive.transcript, archive: archive.kind, atMs: archive.atMs };
}

/** Every transcript that a row refers to: its own first, then the one named after its id, then its checkpoints'. */
export function transcriptsNamedBy(row: SessionRow): string[] {
  const names: string[] = [];
  const add = (name: string | undefined): void => {
    if (name && !names.includes(name)) names.push(name);
  };
  add(transcriptName(row));
  if (isSafeSessionId(row.sessionId)) add(`${row.sessionId}.jsonl`);
  if (!Array.isArray(row.compactionCheckpoints)) return names;
  for (const checkpoint of row.compactionCheckpoints.filter(isRecord)) {
    for (const side of [checkpoint.preCompaction, checkpoint.postCompaction].filter(isRecord)) {
      add(transcriptName({ sessionFile: textOf(side.sessionFile) }));
    }
  }
  return names;
}

export type FileFacts = Readonly<{ bytes: number; modifiedAtMs: number }>;

/** The files beside a store. Facts are asked for one by one, so that a plan costs only what it touches. */
export type Folder = Readonly<{
  storeName: string;
  names: readonly string[];
  /** Nothing, if the file has gone since it was listed. */
  facts(name: string): FileFacts | undefined;
  /** False only if the transcript is known to hold no message. */
  hasMessages(name: string): boolean;
  /** Bytes in `skills-prompts`, which count toward the disk budget. */
  promptBytes(): number;
  /** Transcripts that other stores in this folder refer to. */
  namedElsewhere: ReadonlySet<string>;
  /** Another store here that cannot be read, and so may refer to anything. */
  unreadableNeighbour?: string;
  /** The store has entries that are not rows, each of which may have named a transcript. */
  hasJunkRows?: boolean;
}>;
