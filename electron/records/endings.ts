import { type Ending, rowWorthKeeping } from '../../shared/lifecycle/ending';
import { isRecord } from '../../shared/values';
import { ownPath } from '../home/own-file';
import { fileSignature } from '../store/files';
import { appendRecords, readRecords } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';

function isWhole({ atMs, agentId, key, sessionId, cause, row }: Ending): boolean {
  return (
    [agentId, key, sessionId, cause].every((each) => typeof each === 'string') && Number.isFinite(atMs) && isRecord(row)
  );
}

/** The log of why conversations ended. An ending is recorded before it happens, so a crash may leave one that did not. */
export class Endings {
  readonly path: string;
  private cached?: { signature: string; endings: Ending[] };

  constructor(homeDir: string) {
    this.path = ownPath(homeDir, 'endings.jsonl');
  }

  /** Oldest first. */
  all(): readonly Ending[] {
    const signature = fileSignature(this.path);
    if (this.cached?.signature !== signature)
      this.cached = { signature, endings: [...readRecords<Ending>(this.path)].filter(isWhole) };
    return this.cached.endings;
  }

  async record(tx: Transaction, endings: readonly Ending[]): Promise<void> {
    if (endings.length === 0) return;
    const slim = endings.map((ending) => ({ ...ending, row: rowWorthKeeping(ending.row) }));
    const known = this.cached?.signature === fileSignature(this.path) ? this.cached.endings : undefined;
    tx.assertOpen();
    await appendRecords(this.path, slim);
    this.cached = known && { signature: fileSignature(this.path), endings: [...known, ...slim] };
  }
}
