import PQueue from 'p-queue';
import { toFailure } from '../../shared/failure';
import type { Home } from '../home/home';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import type { Stores } from './stores';

const FLUSH_DELAY_MS = 1500;

/** Moves journalled timestamps and counters into the stores, soon after a write. They wait while someone else owns the home. */
export class JournalFlusher {
  private readonly flushes = new PQueue({ concurrency: 1 });
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly home: Home,
    private readonly stores: Stores,
  ) {
    home.written.listen(() => this.schedule());
  }

  flush(): Promise<void> {
    this.cancel();
    return this.flushes.add(async () => {
      for (const store of this.stores.all().filter((each) => each.hasUnflushed)) await this.flushStore(store);
    });
  }

  async close(): Promise<void> {
    if (this.timer) await this.flush().catch(this.home.report);
    await this.flushes.onIdle();
    this.cancel();
  }

  private async flushStore(store: SessionStore): Promise<void> {
    const { home } = this;
    await home.refresh();
    if (home.writeRefusal || this.stores.unconfirmedPath(store)) return;
    await store.refresh();
    if (store.problem) return;
    const takeIn = async (tx: Transaction): Promise<void> => {
      if ((await this.stores.writable(tx, store)).hasUnflushed) await store.commit(tx, []);
    };
    await home.write(takeIn, { only: store.path }).catch((error) => {
      // After another program's edit the next flush will do. A full disk is tried again only after a real write.
      if (toFailure(error).code === 'conflict') return;
      this.cancel();
      throw error;
    });
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      // A crowd of new chats is rewriting the store as it is. Its last write asks again.
      if (!this.home.hasOverlappingWrites) this.flush().catch(this.home.report);
    }, FLUSH_DELAY_MS).unref();
  }
}
