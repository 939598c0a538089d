import type { Ending } from '../../shared/lifecycle/ending';
import { classifyFile } from '../../shared/maintenance/files';
import { transcriptName } from '../../shared/sessions/file-names';
import type { Home } from '../home/home';
import { breather } from '../store/breathe';
import { namesIn } from '../store/files';
import { readRecords, replaceRecords } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';
import { fileFacts } from './folder';
import { Trash } from './trash';

export const ENDINGS_THINNED_FROM_BYTES = 4 * 1024 * 1024;

/** Every name in a folder, and the transcript that each belongs to. */
function namesKnownIn(dir: string): Set<string> {
  const known = new Set(namesIn(dir));
  for (const name of [...known]) {
    const what = classifyFile(name);
    if ('transcript' in what) known.add(what.transcript);
  }
  return known;
}

/** Each cron run adds to the log of endings. This drops those of conversations that no longer have any file. */
export class EndingsThinner {
  private nextAtBytes = ENDINGS_THINNED_FROM_BYTES;

  constructor(private readonly home: Home) {}

  /** Never while the trash holds anything: an undo may yet bring a conversation back. */
  get isDue(): boolean {
    return this.bytes() >= this.nextAtBytes && new Trash(this.home.dir).runIds().length === 0;
  }

  async thin(tx: Transaction): Promise<void> {
    if (!this.isDue) return;
    const { endings, stores } = this.home;
    this.nextAtBytes = 2 * this.bytes();
    const folders = new Map(stores.agentIds().map((agentId) => [agentId, namesKnownIn(stores.of(agentId).dir)]));
    const kept: Ending[] = [];
    const breathe = breather();
    for (const ending of readRecords<Ending>(endings.path)) {
      // An empty folder may be a disk that is not mounted, and proves nothing.
      const known = folders.get(ending.agentId);
      if (!known?.size || known.has(ending.file ?? '') || known.has(transcriptName(ending.row ?? {}) ?? ''))
        kept.push(ending);
      await breathe();
    }
    tx.assertOpen();
    await replaceRecords(endings.path, kept);
    this.nextAtBytes = Math.max(ENDINGS_THINNED_FROM_BYTES, 2 * this.bytes());
  }

  private bytes(): number {
    return fileFacts(this.home.endings.path)?.bytes ?? 0;
  }
}
