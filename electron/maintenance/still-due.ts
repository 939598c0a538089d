import { classifyFile, transcriptsNamedBy } from '../../shared/maintenance/files';
import { maintenancePolicy } from '../../shared/maintenance/policy';
import { isUntouchable, type Protection, protectionOf } from '../../shared/maintenance/protection';
import { transcriptName } from '../../shared/sessions/file-names';
import { amountOf } from '../../shared/values';
import type { SessionRecords } from '../records/records';
import type { StoreFolder } from '../sources/json/store-folder';
import { breather } from '../store/breathe';
import type { SessionStore } from '../store/session-store';
import { keysInUse } from './planning';
import type { FileTask, Removal, RowTask } from './removal';

export type Checked = Readonly<{
  /** The removal, less what has changed or has been done already. */
  due: Removal;
  /** Keys and file names that are still there, but no longer as they were planned. */
  changed: readonly string[];
}>;

function isShielded({ cause }: RowTask, protection: Protection | undefined): boolean {
  if (cause === 'repair') return protection === 'active';
  return cause === 'missing' || cause === 'dm-scope' ? isUntouchable(protection) : protection !== undefined;
}

/** Compares a removal with the store and the folder as they are now, looking only at what it touches. */
export async function stillDue(
  records: SessionRecords,
  store: SessionStore,
  folder: StoreFolder,
  removal: Removal,
): Promise<Checked> {
  const activeKeys = new Set(keysInUse(records, store, folder));
  const context = {
    policy: maintenancePolicy(records.home.config),
    nowMs: records.home.clock.nowMs(),
    activeKeys,
    keptIds: records.keeps.sessionIds(),
  };
  const breathe = breather();
  const changed: string[] = [];

  const files = new Map<string, FileTask>();
  for (const task of removal.files) {
    const facts = folder.facts(task.name);
    if (facts && facts.bytes === task.bytes && facts.modifiedAtMs === task.modifiedAtMs) files.set(task.name, task);
    else if (facts) changed.push(task.name);
    await breathe();
  }

  const rewritten = new Set(changed);
  const rows = new Map<string, RowTask>();
  for (const task of removal.rows) {
    const row = store.rows.get(task.key);
    if (!row) continue;
    const transcript = transcriptName(row) ?? '';
    const protection = protectionOf(task.key, row, context);
    const shielded = isShielded(task, protection);
    const same = (typeof row.sessionId === 'string' ? row.sessionId : null) === task.sessionId;
    const spokenIn = rewritten.has(transcript) || (task.cause === 'missing' && folder.hasMessages(transcript));
    if (same && (amountOf(row.updatedAt) ?? null) === task.updatedAt && !shielded && !spokenIn)
      rows.set(task.key, task);
    else changed.push(task.key);
    await breathe();
  }

  const named = new Set(folder.namedElsewhere);
  for (const [key, row] of store.rows) {
    if ((rows.get(key)?.cause ?? 'repair') === 'repair') for (const name of transcriptsNamedBy(row)) named.add(name);
  }
  for (const name of files.keys()) {
    const what = classifyFile(name, folder.storeName);
    if (what.kind === 'archive' || !('transcript' in what) || !named.has(what.transcript)) continue;
    files.delete(name);
    changed.push(name);
  }
  return { due: { ...removal, rows: [...rows.values()], files: [...files.values()] }, changed };
}
