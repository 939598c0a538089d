import type { FileFacts } from '../../shared/audit/facts';
import { bareCause } from '../../shared/causes';
import { isMainKey } from '../../shared/routing/keys';
import { type Session, sessionHandle } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import type { SessionRecords } from '../records/records';
import { FileScan, readOrNothing, scanFiles } from '../sources/json/file-scan';
import { DAMAGE_BYTES } from '../sources/json/read-files';
import { breather, mapInSlices } from '../store/breathe';

/** The most recently used transcripts are read thoroughly until this is spent, and the rest quickly. */
const THOROUGH_BUDGET_BYTES = 64 * 1024 * 1024;

/** Counts the damaged lines of current transcripts, and reads one again only when it has changed. */
export class DamageScan {
  private readonly thorough = new FileScan('thoroughDamage');
  private readonly quick = new FileScan('quickDamage');

  /** A new conversation has no file until its first turn, and is left out. */
  async check({ stores }: SessionRecords, latestFirst: readonly Session[]): Promise<FileFacts['transcripts']> {
    const byPath = new Map<string, Session>();
    const breathe = breather();
    for (const session of latestFirst) {
      const path = stores.holding(session).transcriptPath(session.row);
      if (path) byPath.set(path, session);
      await breathe();
    }

    const sizes = await scanFiles('size', [...byPath.keys()]);
    const paths = { thorough: [] as string[], quick: [] as string[] };
    let budget = THOROUGH_BUDGET_BYTES;
    for (const [path, { key }] of byPath) {
      paths[isMainKey(key) || budget > 0 ? 'thorough' : 'quick'].push(path);
      budget -= Math.min(readOrNothing(sizes, path)?.bytes ?? 0, DAMAGE_BYTES.thorough);
    }
    const thorough = await this.thorough.read(paths.thorough);
    const quick = await this.quick.read(paths.quick);

    const found = await mapInSlices(byPath, ([path, session]) => {
      const read = thorough.get(path) ?? quick.get(path);
      if (!read) return [];
      const named = { path, handle: sessionHandle(session) };
      if ('value' in read) return { ...named, bytes: read.bytes, damagedLines: read.value };
      const problem = reason('config.unreadable', { file: path, detail: bareCause(read.error) });
      return { ...named, bytes: 0, damagedLines: 0, problem };
    });
    return found.flat();
  }
}
