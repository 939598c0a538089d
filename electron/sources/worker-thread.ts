import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { SECOND_MS } from '../../shared/time/units';
import type { ScanAnswer, ScanCall, Scans } from './worker';

/** This file lies two folders below the package, as does every file of the bundle. */
const SCRIPT = join(import.meta.dirname, '../../dist/worker/index.cjs');
/** An idle thread is ended, for the sake of its memory. */
const IDLE_MS = 20 * SECOND_MS;
/** What zstd allocates is freed only by a collection, and with V8's own limit 100 MB more of it piles up. */
const YOUNG_HEAP_MB = 4;
/** A second one starts only while the first is busy. */
const SCAN_THREADS = 2;

type Waiting = Readonly<{ resolve(value: unknown): void; reject(error: unknown): void }>;

class ScanThread {
  private readonly worker = new Worker(SCRIPT, {
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;
  private idleTimer?: NodeJS.Timeout;
  hasEnded = false;

  constructor() {
    this.worker.on('message', (answer: ScanAnswer) => this.settle(answer));
    this.worker.on('error', (error) => this.end(error));
    this.worker.on('exit', (code) => this.end(new Error(`The scanning thread ended with code ${code}.`)));
    this.rest();
  }

  get calls(): number {
    return this.waiting.size;
  }

  run(call: Omit<ScanCall, 'id'>): Promise<unknown> {
    clearTimeout(this.idleTimer);
    this.worker.ref();
    return new Promise((resolve, reject) => {
      this.waiting.set(++this.lastId, { resolve, reject });
      this.worker.postMessage({ ...call, id: this.lastId });
    });
  }

  private settle(answer: ScanAnswer): void {
    const waiting = this.waiting.get(answer.id);
    this.waiting.delete(answer.id);
    if ('error' in answer) waiting?.reject(answer.error);
    else waiting?.resolve(answer.value);
    if (this.waiting.size === 0) this.rest();
  }

  private rest(): void {
    this.worker.unref();
    this.idleTimer = setTimeout(() => this.end(), IDLE_MS).unref();
  }

  private end(error?: unknown): void {
    this.hasEnded = true;
    for (const { reject } of this.waiting.values()) reject(error);
    void this.worker.terminate();
  }
}

let threads: ScanThread[] = [];

function leastBusy(): ScanThread {
  threads = threads.filter(({ hasEnded }) => !hasEnded);
  if (threads.length < SCAN_THREADS && threads.every(({ calls }) => calls > 0)) threads.push(new ScanThread());
  return threads.reduce((best, each) => (each.calls < best.calls ? each : best));
}

/** For a caller that will need them all, and has other work to do first. */
export function startThreads(): void {
  threads = threads.filter(({ hasEnded }) => !hasEnded);
  while (threads.length < SCAN_THREADS) threads.push(new ScanThread());
}

/** Runs a scan off the main thread. Input and answer are copied, so a caller keeps each to a few thousand items. */
export function scanInWorker<Name extends keyof Scans>(
  name: Name,
  input: Parameters<Scans[Name]>[0],
): Promise<Awaited<ReturnType<Scans[Name]>>> {
  return leastBusy().run({ name, input }) as Promise<Awaited<ReturnType<Scans[Name]>>>;
}

/** Gives each batch's answer in order, while the next ones are already being scanned. */
export async function* inBatches<Batch, Answer>(
  batches: readonly Batch[],
  scan: (batch: Batch) => Promise<Answer>,
  forEachThread = 1,
): AsyncGenerator<[Batch, Answer]> {
  const begin = (batch: Batch): Promise<Answer> => {
    const answer = scan(batch);
    // A caller that ends early never awaits it.
    answer.catch(() => {});
    return answer;
  };
  const begun: Promise<Answer>[] = [];
  for (const [at, batch] of batches.entries()) {
    begun.push(...batches.slice(at + begun.length, at + forEachThread * SCAN_THREADS).map(begin));
    yield [batch, await (begun.shift() as Promise<Answer>)];
  }
}
