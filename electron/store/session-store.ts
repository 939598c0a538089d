import { readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import PQueue from 'p-queue';
import { Failure, toFailure } from '../../shared/failure';
import { parseKey } from '../../shared/routing/keys';
import { transcriptName } from '../../shared/sessions/file-names';
import type { Session, SessionRow } from '../../shared/sessions/row';
import { isRecord } from '../../shared/values';
import { type Reason, reason, type Text } from '../../shared/words';
import { breather } from './breathe';
import { fileSignature, type StagedFile, stageFile } from './files';
import { entryBytes, parseStore, type StoredEntries, serialiseStore } from './store-format';
import { appendRecords, readRecords, replaceRecords } from './versioned-lines';

const MAX_STORE_BYTES = 500 * 1024 * 1024;

/** Changes on their way into a row. Each applies only while its field is as it `was`, so an outside edit wins. */
type Touch = Readonly<{ key: string; sessionId?: string; was?: SessionRow; fields: SessionRow }>;

/** A new row for a key, or null to remove it. */
export type RowChanges = Iterable<readonly [key: string, row: SessionRow | null]>;

export type StoreOptions = Readonly<{
  agentId: string;
  path: string;
  /** Where timestamps and counters wait for the next write of the whole store. */
  journalPath: string;
  onChange(store: SessionStore, keys: readonly string[]): void;
}>;

/** Drops the fields that were set to `undefined`, as writing would. */
const asWritten = (row: SessionRow): SessionRow => JSON.parse(JSON.stringify(row));

function moveToEnd<Value>(map: Map<string, Value>, key: string, value = map.get(key)): void {
  map.delete(key);
  if (value !== undefined) map.set(key, value);
}

/** One `sessions.json`, cached. Rows are never changed in place, so an unchanged row keeps its identity. */
export class SessionStore {
  readonly agentId: string;
  readonly path: string;
  readonly dir: string;
  /** Why the file cannot be read. Nothing is then written. */
  problem: Reason | null = null;
  /** Why the journal cannot be read. The rows are then shown without it, and nothing is written. */
  journalFailure: Failure | null = null;
  /** How often the file was read. Our own writes need no reading, so this grows when someone else writes. */
  loads = 0;

  private entries: StoredEntries = new Map();
  private readonly rowsByKey = new Map<string, SessionRow>();
  private touches: Touch[] = [];
  private signature = '';
  private journalSignature = '';
  /** Keeps a slow load from landing on top of a later write. */
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(private readonly options: StoreOptions) {
    this.agentId = options.agentId;
    this.path = options.path;
    this.dir = dirname(options.path);
  }

  /** In file order. */
  get rows(): ReadonlyMap<string, SessionRow> {
    return this.rowsByKey;
  }

  get hasUnflushed(): boolean {
    return this.touches.length > 0;
  }

  /** Several agents may share a store, so the key decides whose a row is. */
  session(key: string, row: SessionRow): Session {
    return { agentId: (key.startsWith('agent:') && parseKey(key).agentId) || this.agentId, key, row };
  }

  sessions(): Session[] {
    return Array.from(this.rowsByKey, ([key, row]) => this.session(key, row));
  }

  transcriptPath(row: SessionRow): string | undefined {
    const name = transcriptName(row);
    return name && join(this.dir, name);
  }

  /** What a row takes up in the file. */
  rowBytes(key: string): number {
    const entry = this.entries.get(key);
    return entry ? entryBytes(key, entry).length + 2 : 0;
  }

  /** Rereads the file if it has changed. */
  async refresh(): Promise<void> {
    if (!this.isCurrent()) await this.turns.add(async () => (this.isCurrent() ? undefined : this.load()));
  }

  assertReadable(): void {
    if (this.problem) throw new Failure('store-unreadable', this.problem);
  }

  assertWritable(): void {
    this.assertReadable();
    if (this.journalFailure) throw this.journalFailure;
  }

  /**
   * The changes are on disk when this resolves, and nothing has changed if it rejects. Call it inside `Home.write`.
   * A new key goes last, unless `order` lists the keys as they are to stand.
   */
  commit(changes: RowChanges, order: readonly string[] = []): Promise<void> {
    return this.turns.add(async () => {
      this.assertWritable();
      const next = new Map(this.entries);
      const keys: string[] = [];
      const breathe = breather();
      for (const [key, row] of changes) {
        const entry = row && { value: asWritten(row) };
        if (entry) next.set(key, { ...entry, bytes: entryBytes(key, entry) });
        else next.delete(key);
        keys.push(key);
        await breathe();
      }
      for (const key of order) moveToEnd(next, key);
      await this.publish(await stageFile(this.path, serialiseStore(next)));
      this.entries = next;
      for (const key of order) moveToEnd(this.rowsByKey, key, next.get(key)?.value as SessionRow);
      this.adopt(keys);
      await this.keepTouches([]);
    });
  }

  /**
   * Records timestamps and counters at a cost that is free of the store's size. `undefined` removes a field.
   * Call it inside `Home.write`.
   */
  touch(key: string, fields: SessionRow): Promise<void> {
    return this.turns.add(async () => {
      this.assertWritable();
      const row = this.rowsByKey.get(key) ?? {};
      const written = asWritten(fields);
      const changed = Object.keys(fields).filter((name) => !isDeepStrictEqual(row[name], written[name]));
      const changedOf = (from: SessionRow): SessionRow => Object.fromEntries(changed.map((name) => [name, from[name]]));
      const touch = { key, sessionId: row.sessionId, was: changedOf(row), fields: changedOf(written) };
      await appendRecords(this.options.journalPath, [touch]);
      this.journalSignature = fileSignature(this.options.journalPath);
      this.touches.push(touch);
      this.applyTouch(touch);
      this.adopt([key]);
    });
  }

  /** Moves the journal into the store. The long write happens outside `exclusively`, so that turns go on meanwhile. */
  async flush(exclusively: (work: () => Promise<void>) => Promise<void>): Promise<void> {
    await this.refresh();
    if (!this.hasUnflushed || this.problem) return;
    const { touches } = this;
    const included = touches.length;
    const staged = await stageFile(this.path, serialiseStore(this.entries));
    await exclusively(() =>
      this.turns.add(async () => {
        // A commit or a reload in between has a newer picture than the one that was staged.
        if (this.touches !== touches || !this.isCurrent()) return;
        await this.publish(staged);
        await this.keepTouches(touches.slice(included));
      }),
    ).finally(staged.discard);
  }

  private isCurrent(): boolean {
    return (
      fileSignature(this.path) === this.signature && fileSignature(this.options.journalPath) === this.journalSignature
    );
  }

  private async publish(staged: StagedFile): Promise<void> {
    if (fileSignature(this.path) !== this.signature) {
      await staged.discard();
      throw new Failure('conflict', reason('store.changed', { file: this.path }));
    }
    await staged.publish();
    this.signature = staged.signature;
  }

  private async keepTouches(touches: Touch[]): Promise<void> {
    const { journalPath } = this.options;
    this.touches = touches;
    if (touches.length > 0) await replaceRecords(journalPath, touches);
    else if (this.journalSignature !== 'missing') await rm(journalPath, { force: true });
    this.journalSignature = fileSignature(journalPath);
  }

  private applyTouch({ key, sessionId, was = {}, fields }: Touch): void {
    const row = this.entries.get(key)?.value;
    if (!isRecord(row) || row.sessionId !== sessionId) return;
    const value = { ...row };
    for (const name of Object.keys({ ...was, ...fields })) {
      if (!isDeepStrictEqual(row[name], was[name])) continue;
      if (fields[name] === undefined) delete value[name];
      else value[name] = fields[name];
    }
    this.entries.set(key, { value });
  }

  private adopt(keys: readonly string[]): void {
    for (const key of keys) {
      const value = this.entries.get(key)?.value;
      if (isRecord(value)) this.rowsByKey.set(key, value);
      else this.rowsByKey.delete(key);
    }
    this.options.onChange(this, keys);
  }

  private async read(signature: string): Promise<StoredEntries | Text> {
    if (signature === 'missing') return new Map();
    try {
      if ((await stat(this.path)).size > MAX_STORE_BYTES) return reason('store.tooLarge');
      return await parseStore(await readFile(this.path), this.entries);
    } catch (error) {
      return (error as Error).message;
    }
  }

  private readJournal(): Touch[] | Failure {
    try {
      return [...readRecords<Touch>(this.options.journalPath)];
    } catch (error) {
      return toFailure(error);
    }
  }

  private async load(): Promise<void> {
    // The journal first: if the store is replaced in between, it is the newer of the two and holds these touches.
    const journalSignature = fileSignature(this.options.journalPath);
    const journal = journalSignature.includes(':') ? this.readJournal() : [];
    const signature = fileSignature(this.path);
    const read = await this.read(signature);

    const before = new Map(this.rowsByKey);
    this.problem = read instanceof Map ? null : reason('store.unreadable', { file: this.path, detail: read });
    this.entries = read instanceof Map ? read : new Map();
    this.signature = signature;
    this.journalSignature = journalSignature;
    this.journalFailure = journal instanceof Failure ? journal : null;
    this.touches = journal instanceof Failure ? [] : journal;
    this.loads++;
    for (const touch of this.touches) this.applyTouch(touch);

    this.rowsByKey.clear();
    for (const [key, { value }] of this.entries) if (isRecord(value)) this.rowsByKey.set(key, value);
    const keys = new Set([...before.keys(), ...this.rowsByKey.keys()]);
    this.options.onChange(
      this,
      [...keys].filter((key) => before.get(key) !== this.rowsByKey.get(key)),
    );
  }
}
