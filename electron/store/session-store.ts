import { readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import PQueue from 'p-queue';
import { bareCause } from '../../shared/causes';
import { Failure, toFailure } from '../../shared/failure';
import { parseKey } from '../../shared/routing/keys';
import { transcriptName } from '../../shared/sessions/file-names';
import type { Session, SessionRow } from '../../shared/sessions/row';
import { isRecord } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { Batches } from './batches';
import { breather } from './breathe';
import { fileSignature, stageFile } from './files';
import { entryBytes, parseStore, type StoredEntries, type StoredEntry, serialiseStore } from './store-format';
import { appendRecords, readRecords, replaceRecords } from './versioned-lines';
import type { Transaction } from './write-queue';

const MAX_STORE_BYTES = 500 * 1024 * 1024;

/** Changes on their way into a row. Each applies only while its field is as it `was`, so an outside edit wins. */
type Touch = Readonly<{ key: string; sessionId?: string; was?: SessionRow; fields: SessionRow }>;

/** A new row for a key, or null to remove it. */
export type RowChanges = Iterable<readonly [key: string, row: SessionRow | null]>;

type Commit = Readonly<{ tx: Transaction; entries: Map<string, StoredEntry | null>; order: readonly string[] }>;

export type StoreOptions = Readonly<{
  agentId: string;
  path: string;
  /** Where timestamps and counters wait for the next write of the whole store. */
  journalPath: string;
  /** Journals that were kept under the file's other names, through links. They are read and taken in too. */
  otherJournalPaths(): readonly string[];
  /** Why a missing file is a fault; nothing where the store may start empty. */
  whyAway(): Reason | undefined;
  onPresent(): void;
  onChange(store: SessionStore, keys: readonly string[]): void;
}>;

/** Drops the fields that were set to `undefined`, as writing would. */
const asWritten = (row: SessionRow): SessionRow => JSON.parse(JSON.stringify(row));

function moveToEnd<Value>(map: Map<string, Value>, key: string, value = map.get(key)): void {
  map.delete(key);
  if (value !== undefined) map.set(key, value);
}

function applyCommits(commits: readonly Commit[], to: StoredEntries): StoredEntries {
  for (const { entries, order } of commits) {
    for (const [key, entry] of entries) {
      if (entry) to.set(key, entry);
      else to.delete(key);
    }
    for (const key of order) moveToEnd(to, key);
  }
  return to;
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
  /** The rows as they were before the file went away or was damaged, for recovering it. */
  lastSeen: ReadonlyMap<string, SessionRow> = new Map();

  private entries: StoredEntries = new Map();
  private readonly rowsByKey = new Map<string, SessionRow>();
  private touches: Touch[] = [];
  private signature = '';
  private journalSignature = '';
  /** Keeps a slow load from landing on top of a later write. */
  private readonly turns = new PQueue({ concurrency: 1 });

  private readonly rewrites = new Batches<Commit>((commits) => this.rewrite(commits));

  constructor(private readonly options: StoreOptions) {
    this.agentId = options.agentId;
    this.path = options.path;
    this.dir = dirname(options.path);
  }

  /** In file order. */
  get rows(): ReadonlyMap<string, SessionRow> {
    return this.rowsByKey;
  }

  /** For a turn that must end although the file has failed meanwhile. */
  get lastKnown(): ReadonlyMap<string, SessionRow> {
    return this.problem ? this.lastSeen : this.rowsByKey;
  }

  /** The keys whose value is not a row, such as `null`. They stay in the file. */
  get junkKeys(): string[] {
    return [...this.entries.keys()].filter((key) => !this.rowsByKey.has(key));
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
   * The changes are on disk when this resolves, and nothing has changed if it rejects. Commits that wait together share
   * one rewrite, which also takes in the journal. A new key goes last, unless `order` lists the keys as they are to stand.
   */
  async commit(tx: Transaction, changes: RowChanges, order: readonly string[] = []): Promise<void> {
    tx.assertOpen();
    this.assertWritable();
    const entries: Commit['entries'] = new Map();
    const breathe = breather();
    for (const [key, row] of changes) {
      const entry = row && { value: asWritten(row) };
      entries.set(key, entry && { ...entry, bytes: entryBytes(key, entry) });
      await breathe();
    }
    await tx.stepAsideFor(this.rewrites.join({ tx, entries, order }, tx.isShared));
  }

  /**
   * Records timestamps and counters at a cost that is free of the store's size. `undefined` removes a field.
   */
  touch(tx: Transaction, key: string, fields: SessionRow): Promise<void> {
    return this.turns.add(async () => {
      tx.assertOpen();
      this.assertWritable();
      const row = this.rowsByKey.get(key) ?? {};
      const written = asWritten(fields);
      const changed = Object.keys(fields).filter((name) => !isDeepStrictEqual(row[name], written[name]));
      const changedOf = (from: SessionRow): SessionRow => Object.fromEntries(changed.map((name) => [name, from[name]]));
      const touch = { key, sessionId: row.sessionId, was: changedOf(row), fields: changedOf(written) };
      await appendRecords(this.options.journalPath, [touch]);
      this.journalSignature = this.signJournals();
      this.touches.push(touch);
      this.applyTouch(touch);
      this.adopt([key]);
    });
  }

  /** The long part holds nothing up, so other rows may be touched meanwhile. Those touches stay in the journal. */
  private async rewrite(commits: readonly Commit[]): Promise<void> {
    commits[0]?.tx.assertOpen();
    this.assertWritable();
    const { loads } = this;
    const included = this.touches.length;
    const staged = await stageFile(this.path, serialiseStore(applyCommits(commits, new Map(this.entries))));
    await this.turns.add(async () => {
      if (this.loads !== loads || fileSignature(this.path) !== this.signature) {
        await staged.discard();
        throw new Failure('conflict', reason('store.changed', { file: this.path }));
      }
      await staged.publish();
      this.signature = staged.signature;
      this.options.onPresent();
      applyCommits(commits, this.entries);
      for (const key of commits.flatMap(({ order }) => order))
        moveToEnd(this.rowsByKey, key, this.entries.get(key)?.value as SessionRow);
      this.adopt(commits.flatMap(({ entries }) => [...entries.keys()]));
      // The commits stand whatever happens here: a touch that is read again finds its work done.
      await this.keepTouches(this.touches.slice(included)).catch(() => {});
    });
  }

  private isCurrent(): boolean {
    return (
      fileSignature(this.path) === this.signature &&
      this.signJournals() === this.journalSignature &&
      (this.signature !== 'missing' || isDeepStrictEqual(this.options.whyAway() ?? null, this.problem))
    );
  }

  private journalPaths(): string[] {
    return [...this.options.otherJournalPaths(), this.options.journalPath];
  }

  private signJournals(): string {
    return this.journalPaths().map(fileSignature).join();
  }

  private async keepTouches(touches: Touch[]): Promise<void> {
    const { journalPath } = this.options;
    if (touches.length > 0) await replaceRecords(journalPath, touches);
    else if (this.journalSignature !== 'missing') await rm(journalPath, { force: true });
    for (const path of this.options.otherJournalPaths()) await rm(path, { force: true });
    this.touches = touches;
    this.journalSignature = this.signJournals();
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

  private async read(signature: string): Promise<StoredEntries | Reason> {
    if (signature === 'missing') return new Map();
    try {
      if ((await stat(this.path)).size > MAX_STORE_BYTES) return reason('store.tooLarge');
      return await parseStore(await readFile(this.path), this.entries);
    } catch (error) {
      return bareCause(error);
    }
  }

  private readJournal(): Touch[] | Failure {
    try {
      return this.journalPaths().flatMap((path) => [...readRecords<Touch>(path)]);
    } catch (error) {
      return toFailure(error);
    }
  }

  private async load(): Promise<void> {
    // The journal first: if the store is replaced in between, it is the newer of the two and holds these touches.
    const journalSignature = this.signJournals();
    const journal = journalSignature.includes(':') ? this.readJournal() : [];
    const signature = fileSignature(this.path);
    const away = signature === 'missing' ? this.options.whyAway() : undefined;
    if (signature !== 'missing') this.options.onPresent();
    const read = await this.read(signature);

    const before = new Map(this.rowsByKey);
    this.problem = read instanceof Map ? (away ?? null) : reason('store.unreadable', { file: this.path, detail: read });
    if (!this.problem || before.size > 0) this.lastSeen = this.problem ? before : new Map();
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
