import { existsSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { Input } from '../../shared/api';
import type { RestoreOutcome } from '../../shared/api/archive';
import { restoredRow } from '../../shared/archive/restored-row';
import { type RestoreTarget, restoreTargets } from '../../shared/archive/targets';
import { chatFields } from '../../shared/chat/chat-fields';
import { Failure } from '../../shared/failure';
import { isMainKey, parseKey } from '../../shared/routing/keys';
import { type Peer, peerAddress } from '../../shared/routing/peers';
import { routeMessage } from '../../shared/routing/route';
import { fileStamp, isSafeSessionId } from '../../shared/sessions/file-names';
import type { SessionRow } from '../../shared/sessions/row';
import { reachOf } from '../../shared/turn/reach';
import { reason } from '../../shared/words';
import { bridgeNames } from '../channels/own-settings';
import type { Home } from '../home/home';
import { replaceConversations, standingOf } from '../records/conversations';
import type { SessionRecords } from '../records/records';
import { sceneIn, sendersIn, withSenders } from '../records/session-facts';
import { findTranscript } from '../sources/json/conversation-id';
import {
  type EarlierFile,
  ownerOf,
  readTranscriptFolder,
  type TranscriptFolder,
} from '../sources/json/transcript-folder';
import { fileFacts, flushFolder, renameWithRetry } from '../store/files';
import { waitForTranscript } from '../store/transcript-lock';
import type { Transaction } from '../store/write-queue';

type Request = Input<'archive.restore'>;

function chooseFile(
  folder: TranscriptFolder,
  { sessionId, file }: Pick<Request, 'sessionId' | 'file'>,
  key: string,
  agentId: string,
): EarlierFile {
  const holder = [...folder.current.values()].find(({ row }) => row.sessionId === sessionId);
  // A named backup may take the place of its own conversation, but two rows never share an id.
  if (holder && (holder.key !== key || !file || folder.current.has(file))) {
    throw new Failure('refused', reason('archive.isCurrent', { sessionId, key: holder.key }));
  }
  const lateness = ({ archivedAt }: EarlierFile): number => archivedAt ?? Number.MAX_SAFE_INTEGER;
  const [chosen] = folder.earlier
    .filter((each) => each.sessionId === sessionId && (!file || each.file === file))
    .sort((a, b) => Number(a.kind === 'bak') - Number(b.kind === 'bak') || lateness(b) - lateness(a));
  if (!chosen) throw new Failure('not-found', reason('archive.notFound', { sessionId, agentId }));
  if (!isSafeSessionId(sessionId)) throw new Failure('refused', reason('archive.badName', { file: chosen.file }));
  return chosen;
}

/** Its own name if that is free, and else one in the form that OpenClaw gives a transcript's descendant. */
function freeName(folder: TranscriptFolder, { file, transcript, sessionId }: EarlierFile, atMs: number): string {
  const isFree = (name: string): boolean => !folder.current.has(name) && !existsSync(join(folder.dir, name));
  // A `conversationId` follows the name, and must not pass to a copy.
  const isAnothers = folder.earlier.some(
    (each) => each.transcript === transcript && each.kind !== 'bak' && each.file !== file,
  );
  if (file === transcript || (isFree(transcript) && !isAnothers)) return transcript;
  for (let stampMs = atMs; ; stampMs++) {
    const name = `${fileStamp(stampMs).replace('.', '-')}_${sessionId}.jsonl`;
    if (isFree(name)) return name;
  }
}

/** A session that is made for a conversation takes its name and route from the sender there whose session it is. */
function chatOfSender(home: Home, key: string, path: string): SessionRow | undefined {
  const isTheirs = (peer: Peer): boolean => routeMessage(home.config, peerAddress(peer)).sessionKey === key;
  const sender = isMainKey(key) ? undefined : sendersIn(path).findLast(isTheirs);
  return sender && chatFields({ ...peerAddress(sender), senderName: sender.name, text: '' }, undefined, []);
}

/**
 * The transcript takes its live name, then the row turns to it, and only then is the replaced one archived. A crash
 * between any two steps leaves one of them unreferenced, where the archive lists it.
 */
export async function restoreConversation(
  tx: Transaction,
  records: SessionRecords,
  request: Request,
): Promise<RestoreOutcome> {
  const { force, expectedSessionId } = request;
  const { agentId, key, store } = await records.locate(request);
  await records.stores.writable(tx, store);
  const present = store.rows.get(key);
  if (expectedSessionId !== undefined && expectedSessionId !== present?.sessionId) {
    throw new Failure('conflict', reason('home.sessionChanged'));
  }
  const folder = await readTranscriptFolder(records, store);
  const byId = findTranscript(records, { conversationId: request.sessionId });
  const isById = byId?.dir === store.dir && byId.file === (request.file ?? byId.file);
  const earlier = chooseFile(folder, isById ? byId : request, key, agentId);
  const { sessionId } = earlier;
  const owner = ownerOf(folder, earlier);
  const isOwn = owner?.key === key;
  if (owner && !isOwn && !force) throw new Failure('refused', reason('archive.otherOwner', { owner: owner.key, key }));
  if (!present && !isOwn && parseKey(key).kind === 'other') {
    throw new Failure('not-found', reason('archive.noSuchTarget', { key }));
  }

  const nowMs = records.home.clock.nowMs();
  const from = join(store.dir, earlier.file);
  const sessionFile = join(store.dir, freeName(folder, earlier, nowMs));
  const chat = present ?? (isOwn ? owner.row : chatOfSender(records.home, key, from));
  const ended = isOwn ? folder.endings.get(earlier.file)?.row : undefined;
  const row = restoredRow(key, { chat, ended }, { sessionId, sessionFile, nowMs });
  const labelTaken = !present && [...store.rows.values()].some(({ label }) => label === row.label);

  const before = present && standingOf(records, present);
  const source = { file: earlier.file, bytes: 0, modifiedAtMs: nowMs, ...fileFacts(from) };

  await waitForTranscript(sessionFile);
  if (from !== sessionFile) {
    // Cleanup judges a file that no row names by its age, which must not count against it after a crash here.
    await utimes(from, new Date(nowMs), new Date(nowMs));
    await renameWithRetry(from, sessionFile);
  }
  try {
    await flushFolder(store.dir);
    const next = new Map([[key, labelTaken ? { ...row, label: undefined } : row]]);
    const [replaced] = await replaceConversations(tx, records, store, next, { cause: 'replaced' });
    const previousSessionId = replaced?.sessionId ?? null;
    const undoId = records.undoable.add({ store, key, before, archive: replaced?.file, after: row, source });
    const { stranded, instead } = reachOf(sceneIn(records), withSenders(store, { agentId, key, row }));
    const warning = stranded && { warnings: [stranded], instead };
    return {
      agentId,
      sessionKey: key,
      sessionId,
      previousSessionId,
      archive: replaced?.file ?? null,
      undoId,
      ...warning,
    };
  } catch (error) {
    const turned = store.rows.get(key)?.sessionFile === sessionFile;
    if (!turned && from !== sessionFile) await renameWithRetry(sessionFile, from);
    throw error;
  }
}

export async function findTargets(
  records: SessionRecords,
  { agentId, file, text }: Input<'archive.targets'>,
): Promise<RestoreTarget[]> {
  const store = records.stores.of(records.stores.knownAgent(agentId));
  const { salvaged, endings, earlier } = await readTranscriptFolder(records, store);
  const ended = [...endings.values()].map(({ key, row }) => [key, row] as const);
  const senders = earlier.some((each) => each.file === file) ? sendersIn(join(store.dir, file)) : [];
  const sources = {
    agentId,
    rows: [...store.rows, ...salvaged, ...ended],
    senders,
    bridges: bridgeNames(records.home.dir),
  };
  return restoreTargets(records.home.requireConfig(), sources, text);
}
