import { join, relative } from 'node:path';
import type { EarlierRef } from '../../../shared/api/transcript';
import type { SessionRecords } from '../../records/records';
import { nodeCrypto } from '../../store/crypto';
import { fileFacts, namesIn } from '../../store/files';
import { asEarlierFile, type EarlierFile } from './transcript-folder';

/** No session id holds it, so a command can take either kind of id. */
const SEPARATOR = '~';

export type TranscriptFile = EarlierFile & Readonly<{ dir: string; path: string }>;

function headOf(name: string): string {
  return `${/^[a-z0-9]{1,8}/i.exec(name)?.[0] ?? 'x'}${SEPARATOR}`;
}

/** Short enough to type, and the same in a copy of the home. */
export function conversationIdOf(homeDir: string, dir: string, name: string): string {
  const hash = nodeCrypto()
    .createHash('sha256')
    .update(`${relative(homeDir, dir)}/${name}`);
  return headOf(name) + hash.digest('hex').slice(0, 12);
}

export function isIdOf(id: string, homeDir: string, dir: string, name: string): boolean {
  return id.startsWith(headOf(name)) && conversationIdOf(homeDir, dir, name) === id;
}

/** The id of a conversation that was current goes on naming it once it has been archived, if no other had its name. */
function fileWithId(records: SessionRecords, dir: string, id: string): EarlierFile | undefined {
  const files = namesIn(dir).flatMap((name) => (id.startsWith(headOf(name)) && asEarlierFile(name)) || []);
  const isIt = (name: string): boolean => isIdOf(id, records.home.dir, dir, name);
  const onceCurrent = files.filter(({ kind, transcript }) => kind !== 'bak' && isIt(transcript));
  return files.find(({ file }) => isIt(file)) ?? (onceCurrent.length === 1 ? onceCurrent[0] : undefined);
}

/** Nothing, if there is no such transcript. */
export function findTranscript(records: SessionRecords, ref: EarlierRef): TranscriptFile | undefined {
  const { stores } = records;
  const places = 'file' in ref ? [stores.of(stores.knownAgent(ref.agentId))] : stores.all();
  for (const dir of new Set(places.map((store) => store.dir))) {
    const found = 'file' in ref ? asEarlierFile(ref.file) : fileWithId(records, dir, ref.conversationId);
    if (found && fileFacts(join(dir, found.file))) return { ...found, dir, path: join(dir, found.file) };
  }
  return undefined;
}
