import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY_MS } from '../../shared/time/units';
import { ownPath } from '../home/own-file';
import { breather } from '../store/breathe';
import { bytesUnder, namesIn } from '../store/files';
import { isPresent } from '../store/move-file';
import { readRecords, replaceRecords } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';
import type { FileTask, Removal, RowTask } from './removal';

const TRASH_LIFE_MS = 7 * DAY_MS;

/** A line of a recorded plan. Rows and files belong to the store named before them. */
type PlanLine = { store: Pick<Removal, 'agentId' | 'storePath'> } | { row: RowTask } | { file: FileTask };

/** A run's id begins with its time, so the trash can lapse without the list of runs. */
export const RUN_ID = /^\d+-[0-9a-f]+$/;

export function lapsesAtMs(runId: string): number {
  return Number.parseInt(runId, 10) + TRASH_LIFE_MS;
}

/** `<home>/tidewatch/trash/<run>/`: the plan of each cleanup, and the files that it erased. */
export class Trash {
  private readonly dir: string;

  constructor(homeDir: string) {
    this.dir = ownPath(homeDir, 'trash');
  }

  runIds(): string[] {
    return namesIn(this.dir).filter((name) => RUN_ID.test(name));
  }

  holds(runId: string): boolean {
    return existsSync(this.planPath(runId));
  }

  bytes(): number {
    return bytesUnder(this.dir);
  }

  filesDir(runId: string, removalIndex: number): string {
    return join(this.dir, runId, String(removalIndex));
  }

  /** Looks for a file in a removal's own folder, and then in those of later runs, which may have swept its archives. */
  finder(runId: string, removalIndex: number): (name: string) => string | undefined {
    const later = this.runIds().filter((id) => id !== runId && lapsesAtMs(id) >= lapsesAtMs(runId));
    const dirs = [this.filesDir(runId, removalIndex), ...this.fileDirs(later)];
    return (name) => dirs.map((dir) => join(dir, name)).find(isPresent);
  }

  /** The names of all the files that it holds. */
  fileNames(): string[] {
    return this.fileDirs(this.runIds()).flatMap(namesIn);
  }

  record(tx: Transaction, runId: string, removals: readonly Removal[]): Promise<void> {
    const lines = removals.flatMap(({ rows, files, ...store }): PlanLine[] => [
      { store },
      ...rows.map((row) => ({ row })),
      ...files.map((file) => ({ file })),
    ]);
    tx.assertOpen();
    return replaceRecords(this.planPath(runId), lines);
  }

  async removals(runId: string): Promise<Removal[]> {
    const removals: (Omit<Removal, 'rows' | 'files'> & { rows: RowTask[]; files: FileTask[] })[] = [];
    const breathe = breather();
    for (const line of readRecords<PlanLine>(this.planPath(runId))) {
      if ('store' in line) removals.push({ ...line.store, rows: [], files: [] });
      else if ('row' in line) removals.at(-1)?.rows.push(line.row);
      else removals.at(-1)?.files.push(line.file);
      await breathe();
    }
    return removals;
  }

  /** The plan goes first, so that a run whose files are half gone is never offered for undoing. Needs no free space. */
  async discard(tx: Transaction, runIds: readonly string[]): Promise<void> {
    tx.assertOpen();
    for (const runId of runIds) {
      await rm(this.planPath(runId), { force: true });
      await rm(join(this.dir, runId), { recursive: true, force: true });
    }
  }

  private fileDirs(runIds: readonly string[]): string[] {
    return runIds.flatMap((id) =>
      namesIn(join(this.dir, id)).flatMap((name) => (/^\d+$/.test(name) ? join(this.dir, id, name) : [])),
    );
  }

  private planPath(runId: string): string {
    return join(this.dir, runId, 'plan.jsonl');
  }
}
