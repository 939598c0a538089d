import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Failure, toFailure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { Signal } from '../home/signal';
import { randomUUID } from '../store/crypto';
import { fileSignature, namesIn } from '../store/files';
import { readRecords, replaceRecords } from '../store/versioned-lines';
import type { Transaction } from '../store/write-queue';

const ENDING = '.jsonl';

/** An id begins with its time, so that ids sort in the order that they came. */
export function timeOfId(id: string): number {
  return Number.parseInt(id, 10) || 0;
}

export function uuidOfId(id: string): string {
  return id.replace(/^\d+-/, '');
}

/** A folder in `<home>/tidewatch/` with one file for each item that waits. A damaged file is left as it is. */
export class OwnQueue<Item extends object> {
  readonly changed = new Signal<Item>();
  private readonly known = new Map<string, Item>();
  private readonly signatures = new Map<string, string>();
  private readonly damage = new Map<string, Failure>();
  /** What is known of these is newer than their files. */
  private readonly unsaved = new Set<string>();
  private lastTime = 0;

  constructor(
    private readonly dir: string,
    private readonly isWhole: (item: Item) => boolean,
  ) {}

  get items(): ReadonlyMap<string, Item> {
    return this.known;
  }

  get damaged(): Failure[] {
    return [...this.damage.values()];
  }

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  /** In this state or an earlier one. */
  isOnDisk(id: string): boolean {
    return this.signatures.has(id);
  }

  /** Oldest first. */
  list(): [id: string, item: Item][] {
    return [...this.known].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** Later than every id so far, even if the clock has gone back. */
  newId(nowMs: number): string {
    this.lastTime = Math.max(Math.floor(nowMs), this.lastTime + 1);
    return `${this.lastTime}-${randomUUID()}`;
  }

  /** Takes in what other processes have added, changed or removed. */
  refresh(): void {
    const ids = namesIn(this.dir).flatMap((name) => (name.endsWith(ENDING) ? name.slice(0, -ENDING.length) : []));
    for (const id of new Set([...ids, ...this.signatures.keys()])) {
      const signature = fileSignature(this.pathOf(id));
      if (this.unsaved.has(id) || signature === this.signatures.get(id)) continue;
      this.damage.delete(id);
      this.keep(id, signature === 'missing' ? undefined : this.read(id));
      this.noteSignature(id, signature);
    }
  }

  /** On disk when this resolves, and not known at all if it rejects. */
  async add(tx: Transaction, id: string, item: Item): Promise<void> {
    tx.assertOpen();
    this.unsaved.add(id);
    await replaceRecords(this.pathOf(id), [item]).finally(() => this.unsaved.delete(id));
    this.keep(id, item);
    this.noteSignature(id);
  }

  /** Changes or removes an item at once, whether or not the disk will take it. `save` follows. */
  set(id: string, item: Item | undefined): void {
    this.unsaved.add(id);
    this.keep(id, item);
  }

  /** By default, all that has changed. */
  async save(tx: Transaction, ids: readonly string[] = [...this.unsaved]): Promise<void> {
    for (const id of ids.filter((each) => this.unsaved.has(each))) {
      tx.assertOpen();
      const item = this.known.get(id);
      await (item ? replaceRecords(this.pathOf(id), [item]) : rm(this.pathOf(id), { force: true }));
      this.noteSignature(id);
      if (this.known.get(id) === item) this.unsaved.delete(id);
    }
  }

  /** A kill during a write leaves its half-made file, with somebody's words in it. */
  async removeLeftovers(tx: Transaction): Promise<void> {
    tx.assertOpen();
    for (const name of namesIn(this.dir).filter((each) => each.endsWith('.tmp')))
      await rm(join(this.dir, name), { force: true });
  }

  private pathOf(id: string): string {
    return join(this.dir, id + ENDING);
  }

  private noteSignature(id: string, signature = fileSignature(this.pathOf(id))): void {
    // The file of an item that is still known has only moved with its home.
    if (signature === 'missing' && !this.known.has(id)) this.signatures.delete(id);
    else this.signatures.set(id, signature);
  }

  private keep(id: string, item: Item | undefined): void {
    const concerned = item ?? this.known.get(id);
    if (item) this.known.set(id, item);
    else this.known.delete(id);
    this.lastTime = Math.max(this.lastTime, timeOfId(id));
    if (concerned) this.changed.send(concerned);
  }

  private read(id: string): Item | undefined {
    const file = this.pathOf(id);
    try {
      const [item] = readRecords<Item>(file);
      if (item && this.isWhole(item)) return item;
      this.damage.set(id, new Failure('file-unreadable', reason('file.ownDamaged', { file })));
    } catch (error) {
      this.damage.set(id, toFailure(error));
    }
    return undefined;
  }
}
