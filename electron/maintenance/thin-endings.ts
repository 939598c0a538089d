import type { Ending } from '../../shared/lifecycle/ending';
import { classifyFile } from '../../shared/maintenance/files';
import { transcriptName } from '../../shared/sessions/file-names';
import type { SessionRecords } from '../records/records';
import { breather } from '../store/breathe';
import { fileFacts, namesIn } from '../store/files';
import { readRecords, replaceRecords } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';
import { Trash } from './trash';

export const ENDINGS_THINNED_FROM_BYTES = 4 * 1024 * 1024;

/** The names, and the transcript that each belongs to. */
function withTranscripts(names: readonly string[]): Set<string> {
  const known = new Set(names);
  for (const name of [...known]) {
    const what = classifyFile(name);
    if ('transcript' in what) known.add(what.transcript);
  }
  return known;
}

/** Each cron run adds to the log of endings. This drops those of conversations that no longer have any file. */
export class EndingsThinner {
  private nextAtBytes = ENDINGS_THINNED_FROM_BYTES;

  constructor(private readonly records: SessionRecords) {}

  get isDue(): boolean {
    return this.bytes() >= this.nextAtBytes;
  }

  async thin(tx: Transaction): Promise<void> {
    if (!this.isDue) return;
    const { endings, stores } = this.records;
    this.nextAtBytes = 2 * this.bytes();
    const folders = new Map(
      stores.agentIds().map((agentId) => [agentId, withTranscripts(namesIn(stores.of(agentId).dir))]),
    );
    // An undo may yet bring these back.
    const trashed = withTranscripts(new Trash(this.records.home.dir).fileNames());
    const kept: Ending[] = [];
    const breathe = breather();
    for (const ending of readRecords<Ending>(endings.path)) {
      // An empty folder may be a disk that is not mounted, and proves nothing.
      const known = folders.get(ending.agentId);
      const names = [ending.file ?? '', transcriptName(ending.row ?? {}) ?? ''];
      if (!known?.size || names.some((name) => known.has(name) || trashed.has(name))) kept.push(ending);
      await breathe();
    }
    tx.assertOpen();
    await replaceRecords(endings.path, kept);
    this.nextAtBytes = Math.max(ENDINGS_THINNED_FROM_BYTES, 2 * this.bytes());
  }

  private bytes(): number {
    return fileFacts(this.records.endings.path)?.bytes ?? 0;
  }
}
