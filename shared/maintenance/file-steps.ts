import { mapInSteps, type Steps } from '../time/pause';
import { MINUTE_MS } from '../time/units';
import { type Reason, reason } from '../words';
import { storeBytes, storedBytes } from './disk-use';
import { classifyFile, type FileClass, type Folder, ownedThrough, transcriptsNamedBy } from './files';
import type { DiskBudgetReport, DiskKind, FileCause, FileStep } from './items';
import type { MaintenancePolicy } from './policy';
import { newestFirst, type RowFate, staying, takeable } from './row-steps';

const TEMP_LIFE_MS = 5 * MINUTE_MS;
const NOBODY: readonly RowFate[] = [];

export type FileFate = {
  readonly name: string;
  readonly what: FileClass;
  /** The rows of this store that refer to it. */
  readonly owners: readonly RowFate[];
  readonly namedElsewhere: boolean;
  action?: 'archive' | 'erase';
  cause?: FileCause;
};

/** Every file in the folder, tied to the rows that refer to it and they to it. */
export function* fileFates(rows: readonly RowFate[], folder: Folder): Steps<FileFate[]> {
  const ownersOf = new Map<string, RowFate[]>();
  yield* mapInSteps(rows, (fate) => {
    for (const name of transcriptsNamedBy(fate.row)) if (!ownersOf.get(name)?.push(fate)) ownersOf.set(name, [fate]);
  });
  return yield* mapInSteps(folder.names, (name) => {
    const what = classifyFile(name, folder.storeName);
    const transcript = ownedThrough(what) ?? '';
    const owners = ownersOf.get(transcript) ?? NOBODY;
    const file = { name, what, owners, namedElsewhere: folder.namedElsewhere.has(transcript) };
    for (const owner of owners) owner.files.push(file);
    return file;
  });
}

/** Decides what becomes of the files beside a store, once the steps on its rows have marked those that go. */
export class FileSteps {
  private readonly setAside: Readonly<{ name: string; atMs: number }> | undefined;

  constructor(
    private readonly rows: readonly RowFate[],
    readonly files: readonly FileFate[],
    private readonly folder: Folder,
    private readonly policy: MaintenancePolicy,
    private readonly nowMs: number,
  ) {
    for (const { name, what } of files) {
      if (what.kind === 'damaged-store' && what.atMs >= (this.setAside?.atMs ?? 0))
        this.setAside = { name, atMs: what.atMs };
    }
  }

  get warnings(): Reason[] {
    const { unreadableNeighbour, hasJunkRows } = this.folder;
    return [
      ...(this.setAside ? [reason('cleanup.setAside', { file: this.setAside.name })] : []),
      ...(hasJunkRows ? [reason('cleanup.junkRows')] : []),
      ...(unreadableNeighbour ? [reason('cleanup.unreadableNeighbour', { file: unreadableNeighbour })] : []),
    ];
  }

  /** No row that stays refers to it, and no store that we cannot read might. */
  private isFree({ what, owners, namedElsewhere }: FileFate): boolean {
    if (what.kind === 'store-temp' || what.kind === 'store-backup') return what.kind === 'store-temp' || !this.setAside;
    if (what.kind === 'archive') return !this.setAside || what.atMs > this.setAside.atMs;
    if (!ownedThrough(what)) return false;
    if (namedElsewhere || this.folder.unreadableNeighbour) return false;
    return owners.length > 0 ? owners.every((owner) => owner.cause) : !this.setAside && !this.folder.hasJunkRows;
  }

  private idleMs({ name }: FileFate): number {
    return this.nowMs - (this.folder.facts(name)?.modifiedAtMs ?? this.nowMs);
  }

  private bytes({ name }: FileFate): number {
    return this.folder.facts(name)?.bytes ?? 0;
  }

  markFilesOfRows(): void {
    for (const file of this.files) {
      if (file.owners.every(({ cause }) => cause === 'missing') || !this.isFree(file)) continue;
      const keepsSidecars = file.owners.every(({ cause }) => cause === 'dm-scope' || cause === 'cron-run');
      if (file.what.kind === 'transcript') mark(file, 'archive', 'row');
      else if (file.what.kind === 'trajectory' && !keepsSidecars) mark(file, 'erase', 'row');
    }
  }

  markOldArchives(): void {
    const keptMs = { deleted: this.policy.pruneAfterMs, reset: this.policy.resetArchiveRetentionMs, bak: null };
    for (const file of this.files) {
      if (file.what.kind !== 'archive' || !this.isFree(file)) continue;
      const periodMs = keptMs[file.what.archive];
      if (periodMs !== null && this.nowMs - file.what.atMs > periodMs) mark(file, 'erase', 'old-archive');
    }
  }

  markOverBudget(): DiskBudgetReport | null {
    if (!this.policy.disk) return null;
    const { maxBytes, highWaterBytes } = this.policy.disk;
    const present = this.files.filter((file) => file.action !== 'erase' && file.what.kind !== 'store');
    const fixedBytes = storeBytes(staying(this.rows)) + this.folder.promptBytes();
    const totalBytesBefore = present.reduce((sum, file) => sum + this.bytes(file), fixedBytes);
    const overBudget = totalBytesBefore > maxBytes;
    let total = totalBytesBefore;
    let removedFiles = 0;
    let removedEntries = 0;

    const erase = (file: FileFate): void => {
      if (!this.isFree(file) || (file.what.kind === 'store-temp' && this.idleMs(file) <= TEMP_LIFE_MS)) return;
      mark(file, 'erase', 'disk');
      total -= this.bytes(file);
      removedFiles += 1;
    };
    for (const file of overBudget ? present.sort((a, b) => this.idleMs(b) - this.idleMs(a)) : []) {
      if (total > highWaterBytes) erase(file);
    }
    for (const fate of overBudget ? newestFirst(takeable(this.rows)).reverse() : []) {
      if (total <= highWaterBytes) break;
      fate.cause = 'disk';
      total -= storedBytes(fate.key, fate.row);
      removedEntries += 1;
      fate.files.forEach(erase);
    }
    return {
      totalBytesBefore,
      totalBytesAfter: total,
      removedFiles,
      removedEntries,
      freedBytes: totalBytesBefore - total,
      maxBytes,
      highWaterBytes,
      overBudget,
    };
  }

  markStrays(): void {
    for (const file of this.files) {
      const { kind } = file.what;
      if (file.action || kind === 'archive' || kind === 'store-backup' || !this.isFree(file)) continue;
      const temporary = kind === 'store-temp';
      if (this.idleMs(file) > (temporary ? TEMP_LIFE_MS : this.policy.pruneAfterMs)) {
        mark(file, 'erase', temporary ? 'temp' : 'unreferenced');
      }
    }
  }

  /** Nothing, if the file turns out to have gone. */
  stepOf(file: FileFate): FileStep | undefined {
    const facts = this.folder.facts(file.name);
    return facts && { ...unmeasuredStep(file), ...facts };
  }

  stepsOfRow(fate: RowFate, namesOnly: boolean): FileStep[] {
    const free = fate.files.filter((file) => this.isFree(file));
    return namesOnly ? free.map(unmeasuredStep) : free.flatMap((file) => this.stepOf(file) ?? []);
  }
}

function unmeasuredStep(file: FileFate): FileStep {
  const { name, action = 'leave', cause = 'row' } = file;
  return { name, kind: diskKindOf(file), action, cause };
}

export function diskKindOf({ what, owners, namedElsewhere }: FileFate): DiskKind {
  switch (what.kind) {
    case 'transcript':
    case 'checkpoint':
      return owners.length > 0 || namedElsewhere ? 'transcripts' : 'strays';
    case 'archive':
    case 'copy':
    case 'store-backup':
      return 'archives';
    case 'trajectory':
      return 'trajectories';
    case 'store-temp':
      return 'strays';
    case 'store':
      return 'store';
    default:
      return 'other';
  }
}

function mark(file: FileFate, action: 'archive' | 'erase', cause: FileCause): void {
  file.action = action;
  file.cause = cause;
}
