import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { salvageRows } from '../../../shared/archive/salvage';
import type { SessionRow } from '../../../shared/sessions/row';
import { breather } from '../../store/breathe';
import { fileSignature } from '../../store/files';
import type { SessionStore } from '../../store/session-store';

const MAX_SALVAGE_BYTES = 128 * 1024 * 1024;

/** What can still be read of damaged stores. Where they disagree, the last one counts. */
export type Salvage = Readonly<{
  rows: ReadonlyMap<string, SessionRow>;
  /** The keys of which only the session id is left. */
  partial: ReadonlySet<string>;
  /** Some conversation's row may be missing from `rows`. */
  hasGaps: boolean;
}>;

async function textOfDamaged(path: string): Promise<string> {
  const tooLarge = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_SALVAGE_BYTES;
  // The store's own problem is reported already, and what cannot be read here only leaves owners unknown.
  return tooLarge ? '' : readFile(path, 'utf8').catch(() => '');
}

export async function readSalvage(paths: readonly string[]): Promise<Salvage> {
  const salvage = { rows: new Map<string, SessionRow>(), partial: new Set<string>(), hasGaps: false };
  const breathe = breather();
  for (const path of paths) {
    const reading = salvageRows(await textOfDamaged(path));
    let step = reading.next();
    for (; !step.done; step = reading.next()) {
      const { key, row, whole } = step.value;
      if (row) salvage.rows.set(key, row);
      else salvage.hasGaps = true;
      if (row) salvage.partial[whole ? 'delete' : 'add'](key);
      await breathe();
    }
    salvage.hasGaps ||= !step.value;
  }
  return salvage;
}

/** The rows that were read before the store failed, less any that its file plainly no longer has. */
export function rememberedRows(store: SessionStore, { rows, hasGaps }: Salvage): [string, SessionRow][] {
  return [...store.lastSeen].filter(([key]) => hasGaps || rows.has(key));
}

const known = new WeakMap<SessionStore, Readonly<{ signature: string; salvage: Salvage }>>();

/** `readSalvage`, which reads a store's files again only when they have changed. */
export async function salvageOf(store: SessionStore, paths: readonly string[]): Promise<Salvage> {
  const signature = paths.map(fileSignature).join();
  const before = known.get(store);
  const salvage = before?.signature === signature ? before.salvage : await readSalvage(paths);
  known.set(store, { signature, salvage });
  return salvage;
}
