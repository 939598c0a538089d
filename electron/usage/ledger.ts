import { type CallLog, callCount } from '../../shared/usage/call-log';
import type { Ledger } from '../../shared/usage/count';
import { type Reason, reason } from '../../shared/words';
import type { Home } from '../home/home';
import type { CallRequest, LoggedCalls, SessionSource } from '../sources/source';
import { listableStores, storeFailure } from '../sources/views';
import { startThreads } from '../sources/worker-thread';
import { isInside } from '../store/files';
import { cacheFileOf, readCache, writeCache } from './cache';

/** Fewer are read again in less time than the cache takes to write. */
const CALLS_WORTH_SAVING = 2000;

export type ReadLedger = Ledger & Readonly<{ problems: readonly Reason[] }>;
export type CountedSource = SessionSource &
  Readonly<{ home: Home; modelCalls(request: CallRequest): Promise<LoggedCalls> }>;

export function isCounted(source: SessionSource): source is CountedSource {
  return source.modelCalls !== undefined && source.home !== undefined;
}

/** The model calls of a home. Only what has changed since the last reading, in this process or another, is read. */
export class LedgerReader {
  private logs?: ReadonlyMap<string, CallLog>;
  private unsavedCalls = 0;
  private last: Promise<unknown> = Promise.resolve();
  private next?: Promise<ReadLedger>;

  constructor(
    private readonly source: CountedSource,
    private readonly onProgress: CallRequest['onProgress'],
  ) {}

  /** Those who ask while one reading runs share the next. */
  read(): Promise<ReadLedger> {
    this.next ??= this.last.then(() => {
      this.next = undefined;
      return this.readNow();
    });
    this.last = this.next.catch(() => {});
    return this.next;
  }

  private async readNow(): Promise<ReadLedger> {
    const { source, onProgress } = this;
    const file = cacheFileOf(source.home);
    const known = this.logs ?? (await readCache(file));
    if (!this.logs && known.size === 0) startThreads();
    const stores = await listableStores(source, { allAgents: true });
    const { transcripts, problems } = await source.modelCalls({ known, onProgress });
    this.logs = new Map(transcripts.map(({ id, log }) => [id, log]));
    for (const { id, log } of transcripts) {
      const before = known.get(id);
      this.unsavedCalls += Math.abs(callCount(log) - (before ? callCount(before) : 0));
    }
    if (this.unsavedCalls >= CALLS_WORTH_SAVING && !isInside(source.home.dir, file)) {
      this.unsavedCalls = 0;
      // Without a cache, the next report is only slower.
      await writeCache(file, this.logs).catch(() => {});
    }

    const { config, problem } = source.rules;
    const unreadable = stores.flatMap((store) => storeFailure(store)?.reason ?? []);
    const noPrices = problem ? [reason('usage.noPrices', { problem })] : [];
    return { transcripts, config, zone: source.clock.zone, problems: [...unreadable, ...problems, ...noPrices] };
  }
}
