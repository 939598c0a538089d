import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute } from 'node:path';
import { type Ending, rowWorthKeeping } from '../../shared/lifecycle/ending';
import { isRecord, textOf } from '../../shared/values';
import { breather } from '../store/breathe';
import { fileSignature, isInside, realPath, unlessMissing } from '../store/files';
import { appendRecords, readRecords, replaceRecords } from '../store/versioned-lines';
import { ownPath } from './own-file';

/** The log is looked through each time that it grows past a multiple of this. */
export const TRIM_STEP_BYTES = 1024 * 1024;
/** Rewriting it for less could be repeated at every ending. */
const LEAST_TRIMMED_SHARE = 0.25;

function isWhole({ atMs, agentId, key, sessionId, cause, row }: Ending): boolean {
  return (
    [agentId, key, sessionId, cause].every((each) => typeof each === 'string') && Number.isFinite(atMs) && isRecord(row)
  );
}

/** What the names of a transcript, its archives and its other files all begin with. */
function stemOf(name: string): string {
  return basename(name).split('.', 1)[0] ?? '';
}

/** Tells the endings of which no file is left. In doubt, as for a folder outside the home, one is not among them. */
function goneFinder(homeDir: string): (ending: Ending) => boolean {
  const trash = unlessMissing(() => readdirSync(ownPath(homeDir, 'trash'), { recursive: true, encoding: 'utf8' }), []);
  const stemsByFolder = new Map<string, Set<string> | undefined>();
  const readStems = (dir: string): Set<string> | undefined => {
    const names = isInside(realPath(homeDir), realPath(dir)) && unlessMissing(() => readdirSync(dir), undefined);
    return names ? new Set([...names, ...trash].map(stemOf)) : undefined;
  };
  return ({ row, sessionId, file = sessionId }) => {
    const path = textOf(row.sessionFile);
    if (!path || !isAbsolute(path)) return false;
    const dir = dirname(path);
    if (!stemsByFolder.has(dir)) stemsByFolder.set(dir, readStems(dir));
    const stems = stemsByFolder.get(dir);
    return stems !== undefined && ![path, sessionId, file].some((name) => stems.has(stemOf(name)));
  };
}

/** The log of why conversations ended. An ending is recorded before it happens, so a crash may leave one that did not. */
export class Endings {
  readonly path: string;
  private cached?: { signature: string; endings: Ending[] };

  constructor(private readonly homeDir: string) {
    this.path = ownPath(homeDir, 'endings.jsonl');
  }

  /** Oldest first. */
  all(): readonly Ending[] {
    const signature = fileSignature(this.path);
    if (this.cached?.signature !== signature)
      this.cached = { signature, endings: [...readRecords<Ending>(this.path)].filter(isWhole) };
    return this.cached.endings;
  }

  /** Call it inside `Home.write`. */
  async record(endings: readonly Ending[]): Promise<void> {
    if (endings.length === 0) return;
    const slim = endings.map((ending) => ({ ...ending, row: rowWorthKeeping(ending.row) }));
    const known = this.cached?.signature === fileSignature(this.path) ? this.cached.endings : undefined;
    const stepsBefore = this.steps();
    await appendRecords(this.path, slim);
    this.cached = known && { signature: fileSignature(this.path), endings: [...known, ...slim] };
    // The endings are on record, and a log that cannot be trimmed, as on a full disk, is only longer.
    if (this.steps() > stepsBefore) await this.trim().catch(() => {});
  }

  private steps(): number {
    return Math.floor((statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) / TRIM_STEP_BYTES);
  }

  /** A frequent cron job would otherwise add to the log for years, and every listing of the archive reads it. */
  private async trim(): Promise<void> {
    const isGone = goneFinder(this.homeDir);
    const breathe = breather();
    const kept: Ending[] = [];
    let dropped = 0;
    for (const ending of readRecords<Ending>(this.path)) {
      if (isWhole(ending) && isGone(ending)) dropped++;
      else kept.push(ending);
      await breathe();
    }
    if (dropped >= (dropped + kept.length) * LEAST_TRIMMED_SHARE) await replaceRecords(this.path, kept);
  }
}
