import { setTimeout as sleep } from 'node:timers/promises';
import { uptimeMs } from './breathe';

const LONGEST_GATHERING_MS = 1000;
/** How long a batch waits for one more item, as a share of what the last batch took. */
const LULL = { alone: 0.25, inCrowd: 2 };

type Batch<Item> = Readonly<{ items: Item[]; done: Promise<void> }>;

/** Does costly work for all the items that wait together, one batch at a time. */
export class Batches<Item> {
  private last: Promise<unknown> = Promise.resolve();
  /** It has not begun, so an item can still join it. */
  private next?: Batch<Item>;
  private lullMs = 0;

  constructor(private readonly work: (items: readonly Item[]) => Promise<void>) {}

  /** Settles as its batch does. With `mayBeJoined`, a new batch first waits for a lull in the arrivals. */
  join(item: Item, mayBeJoined: boolean): Promise<void> {
    this.next ??= this.plan(mayBeJoined);
    this.next.items.push(item);
    return this.next.done;
  }

  private plan(gathers: boolean): Batch<Item> {
    const items: Item[] = [];
    const done = this.last.then(async () => {
      if (gathers) await this.gather(items);
      this.next = undefined;
      const startMs = uptimeMs();
      await this.work(items);
      const inCrowd = items.length > 1 || this.next !== undefined;
      this.lullMs = (uptimeMs() - startMs) * (inCrowd ? LULL.inCrowd : LULL.alone);
    });
    this.last = done.catch(() => {});
    return { items, done };
  }

  /** A crowd arrives one by one, and each batch that it sets off makes the rest of it slower to arrive. */
  private async gather(items: readonly Item[]): Promise<void> {
    const endMs = uptimeMs() + LONGEST_GATHERING_MS;
    for (let before = 0; items.length > before && uptimeMs() < endMs; ) {
      before = items.length;
      await sleep(Math.min(this.lullMs, endMs - uptimeMs()));
    }
  }
}
