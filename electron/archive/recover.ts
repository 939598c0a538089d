import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { RecoveryOutcome, RecoveryPreview } from '../../shared/api/archive';
import type { OwningChat } from '../../shared/archive/owners';
import { Failure } from '../../shared/failure';
import { fileStamp } from '../../shared/sessions/file-names';
import { sessionName } from '../../shared/sessions/name';
import type { SessionRow } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import type { SessionRecords } from '../records/records';
import { glanceAt } from '../sources/json/glance';
import { readSalvage, rememberedRows } from '../sources/json/salvage';
import {
  type EarlierFile,
  ownerOf,
  readTranscriptFolder,
  type TranscriptFolder,
} from '../sources/json/transcript-folder';
import { breather } from '../store/breathe';
import { fileFacts, fileSignature, flushFolder, renameWithRetry, replaceFile } from '../store/files';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';

const NAMES_SHOWN = 100;

/** A transcript that was, or may have been, a current conversation when its store was lost. */
export type Stranded = Readonly<{ earlier: EarlierFile; owner: OwningChat | undefined; modifiedAtMs: number }>;

/** Oldest first. Where every row of the lost store is known, a transcript that none of them names was a stray before. */
export async function strandedOn(folder: TranscriptFolder): Promise<Stranded[]> {
  const named = new Set([...folder.salvaged.values()].map(({ sessionId }) => sessionId));
  const stranded: Stranded[] = [];
  const breathe = breather();
  for (const earlier of folder.earlier.filter(({ kind }) => kind === 'unreferenced')) {
    const path = join(folder.dir, earlier.file);
    const modifiedAtMs = Math.floor(fileFacts(path)?.modifiedAtMs ?? Number.POSITIVE_INFINITY);
    const mayBe = folder.salvageHasGaps && modifiedAtMs <= folder.storeLostAt && !glanceAt(path).machinesOnly;
    if (mayBe || named.has(earlier.sessionId))
      stranded.push({ earlier, owner: ownerOf(folder, earlier), modifiedAtMs });
    await breathe();
  }
  return stranded.sort((a, b) => a.modifiedAtMs - b.modifiedAtMs);
}

type Recovery = Readonly<{ store: SessionStore; rows: Map<string, SessionRow>; preview: RecoveryPreview }>;

function storeToMend(records: SessionRecords, agentId: string): SessionStore {
  const store = records.stores.of(records.stores.knownAgent(agentId));
  const outside = records.stores.unconfirmedPath(store);
  if (outside) throw new Failure('read-only', reason('store.outside', { file: outside }));
  return store;
}

/** The rows of the file that is in the store's place. What was read before it failed fills the gaps. */
async function ownRows(store: SessionStore): Promise<Map<string, SessionRow>> {
  if (!store.problem) return new Map();
  const salvage = await readSalvage([store.path]);
  const whole = [...salvage.rows].filter(([key]) => !salvage.partial.has(key));
  return new Map([...rememberedRows(store, salvage), ...whole]);
}

async function planRecovery(records: SessionRecords, agentId: string): Promise<Recovery> {
  const store = storeToMend(records, agentId);
  const folder = await readTranscriptFolder(records, store);
  // What the link leads to may well be whole, so there is nothing to do but wait.
  if (store.problem?.code === 'store.outOfReach') store.assertReadable();
  const rows = await ownRows(store);
  const taken = new Set([...store.rows.keys(), ...rows.keys()]);
  const stranded = await strandedOn(folder);
  for (const { earlier, owner, modifiedAtMs: updatedAt } of stranded) {
    if (!owner || taken.has(owner.key)) continue;
    const known = folder.salvaged.get(owner.key);
    const { sessionId, file } = earlier;
    if (known && known.sessionId !== sessionId) continue;
    rows.set(owner.key, { sessionId, updatedAt, sessionFile: join(store.dir, file), ...known });
  }
  const { junkKeys } = store;
  if (!store.problem && rows.size + junkKeys.length === 0) {
    throw new Failure('refused', reason('archive.storeIsSound', { file: store.path }));
  }
  const returning = new Set([...rows.values()].map(({ sessionId }) => sessionId));
  const preview = {
    storePath: store.path,
    sessions: rows.size,
    named: [...rows].slice(0, NAMES_SHOWN).map(([key, row]) => ({ key, name: sessionName(key, row) })),
    dropped: junkKeys.length,
    waiting: stranded.filter(({ earlier }) => !returning.has(earlier.sessionId)).length,
    fingerprint: createHash('sha256')
      .update(JSON.stringify([fileSignature(store.path), ...rows.keys()]))
      .digest('hex'),
  };
  return { store, rows, preview };
}

export async function previewRecovery(records: SessionRecords, agentId: string): Promise<RecoveryPreview> {
  return (await planRecovery(records, agentId)).preview;
}

/** While a file of this name lies there, cleanup leaves alone the transcripts that no row names. */
function damagedName(path: string, atMs: number): string {
  const name = `${path}.damaged.${fileStamp(atMs)}`;
  return existsSync(name) ? damagedName(path, atMs + 1) : name;
}

/** Keeps a copy of what was there, and puts every row that can be read in the store. */
export async function recoverStore(
  tx: Transaction,
  records: SessionRecords,
  { agentId, fingerprint }: Readonly<{ agentId: string; fingerprint: string }>,
): Promise<RecoveryOutcome> {
  const { store, rows, preview } = await planRecovery(records, agentId);
  if (fingerprint !== preview.fingerprint) throw new Failure('plan-stale', reason('archive.recoveryChanged'));
  const { problem, junkKeys } = store;
  const exists = existsSync(store.path);
  const keeps = exists ? problem || junkKeys.length > 0 : preview.waiting > 0;
  const kept = keeps ? damagedName(store.path, records.home.clock.nowMs()) : undefined;
  tx.assertOpen();
  // Of a store that is missing there is nothing to keep, and an empty file stands for it.
  if (kept) await (exists ? copyFile(store.path, kept) : replaceFile(kept, ''));
  if (problem) await replaceFile(store.path, JSON.stringify(Object.fromEntries(rows), null, 2));
  else
    await (await records.stores.writable(tx, store)).commit(tx, [
      ...junkKeys.map((key) => [key, null] as const),
      ...rows,
    ]);
  await store.refresh();
  records.home.stateChanged.send();
  return { sessions: rows.size, waiting: preview.waiting, file: kept ? basename(kept) : null };
}

/** Renames an unreadable store, so that its agent starts with no sessions. */
export async function setStoreAside(
  tx: Transaction,
  records: SessionRecords,
  agentId: string,
): Promise<{ file: string }> {
  const { home } = records;
  const store = storeToMend(records, agentId);
  await store.refresh();
  if (!store.problem) throw new Failure('refused', reason('archive.storeIsSound', { file: store.path }));
  if (!existsSync(store.path)) store.assertReadable();
  const aside = damagedName(store.path, home.clock.nowMs());
  tx.assertOpen();
  await renameWithRetry(store.path, aside);
  await home.presence.forget(tx, store.path);
  await flushFolder(store.dir);
  await store.refresh();
  home.stateChanged.send();
  return { file: basename(aside) };
}
