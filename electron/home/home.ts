import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import PQueue from 'p-queue';
import type { ApiEvent, Events } from '../../shared/api';
import type { Absence, FailedChannel } from '../../shared/api/home';
import type { SessionRef } from '../../shared/api/sessions';
import { defaultAgentId } from '../../shared/config/agents';
import type { Environment } from '../../shared/config/expand';
import type { Config } from '../../shared/config/schema';
import { Failure, toFailure } from '../../shared/failure';
import { sessionNamed } from '../../shared/routing/keys';
import { type Session, sessionHandle } from '../../shared/sessions/row';
import { type Reason, reason } from '../../shared/words';
import { realPath } from '../store/files';
import type { SessionStore } from '../store/session-store';
import { type Transaction, WriteQueue } from '../store/write-queue';
import { Backlog } from './backlog';
import { type Clock, systemClock } from './clock';
import { isConfigCurrent, type LoadedConfig, loadConfig } from './config-file';
import { Docks } from './docks';
import { Endings } from './endings';
import { type HomeKind, homeKind } from './generation';
import type { OwnFile } from './own-file';
import { findOwner, type HomeOwner, type OwnerQuestion } from './ownership';
import { Presence } from './presence';
import { type HomeSettings, homeSettings } from './settings';
import { Signal } from './signal';
import { Stores } from './stores';
import { UndoableSwitches } from './undo';
import { WriteLock } from './write-lock';

const FLUSH_DELAY_MS = 1500;

export type HomeOptions = Readonly<{
  stateDir: string;
  /** `--store`: this file alone. */
  storeFile?: string;
  clock?: Clock;
  env?: Environment;
  askStateDir?: OwnerQuestion['askStateDir'];
}>;

type WriteOptions = Readonly<{
  /** Lets the write through although the config is broken. */
  despiteConfig?: boolean;
  /** The one session's key, or the one file, that it changes. Other such writes then go on while it commits. */
  only?: string;
}>;

export type FoundSession = Session & Readonly<{ store: SessionStore }>;

/** A state folder: its config, its stores, and the right to write them. Making one reads, and changes nothing. */
export class Home {
  readonly dir: string;
  readonly clock: Clock;
  readonly stores: Stores;
  readonly docks: Docks;
  readonly endings: Endings;
  readonly backlog: Backlog;
  readonly undoable = new UndoableSwitches();
  readonly settings: OwnFile<HomeSettings>;
  /** For the window and other clients. */
  readonly events = new Signal<ApiEvent>();
  readonly rowsChanged = new Signal<{ store: SessionStore; keys: readonly string[] }>();
  readonly conversationEnded = new Signal<Omit<Session, 'row'>>();
  readonly configChanged = new Signal();
  /** The owner, the config or the serving state has changed. */
  readonly stateChanged = new Signal();

  readonly presence: Presence;
  /** Set while the folder is gone, or is no home. Nothing is then read or written. */
  absence: Absence | null = null;
  loaded: LoadedConfig;
  owner: HomeOwner = { kind: 'none' };
  /** Our own server, while we serve. */
  serving: Readonly<{ port: number; token: string }> | null = null;

  /** The channels that have stopped for good while we serve, such as a bot whose token is refused. */
  failedChannels: readonly FailedChannel[] = [];
  private kind: HomeKind;
  private lastSound?: Config;
  private readonly busyHandles = new Set<string>();
  private readonly lock: WriteLock;
  private readonly writes = new WriteQueue(() => {
    if (!this.lock.isHeld) throw new Failure('home-gone', reason('home.gone', { dir: this.dir }));
  });
  private readonly flushes = new PQueue({ concurrency: 1 });
  private flushTimer?: NodeJS.Timeout;

  constructor(private readonly options: HomeOptions) {
    this.dir = resolve(options.stateDir);
    this.clock = options.clock ?? systemClock;
    this.lock = new WriteLock(this.dir);
    this.docks = new Docks(this.dir, () => this.lastSound, this.report);
    this.endings = new Endings(this.dir);
    this.backlog = new Backlog(this);
    this.settings = homeSettings(this.dir);
    this.presence = new Presence(this.dir, this.settings);
    this.absence = this.findAbsence();
    this.kind = homeKind(this.dir);
    this.loaded = this.loadConfig();
    this.stores = new Stores({
      dir: this.dir,
      loaded: () => this.loaded,
      settings: this.settings,
      presence: this.presence,
      storeFile: options.storeFile,
      onChange: (store, keys) => this.rowsChanged.send({ store, keys }),
    });
  }

  get config(): Config {
    return this.loaded.config;
  }

  /** The config as it last was valid: a turn that is under way when it breaks ends by the rules that it began with. */
  get soundConfig(): Config {
    return this.lastSound ?? this.config;
  }

  get createdByUs(): boolean {
    return this.settings.readOrEmpty(this.report).createdIn === realPath(this.dir);
  }

  /** Why nothing may be written now, if so. */
  get writeRefusal(): Reason | null {
    if (this.absence) return this.absence.reason;
    if (this.owner.kind !== 'none') return this.owner.reason;
    return this.loaded.problem && reason('home.configBroken', { problem: this.loaded.problem });
  }

  assertPresent(): void {
    const { absence } = this;
    if (absence) throw new Failure(absence.kind === 'gone' ? 'home-gone' : 'not-found', absence.reason);
  }

  /** For an answer that depends on the rules, which must never be given from defaults. */
  requireConfig(): Config {
    this.assertPresent();
    if (this.loaded.problem) throw new Failure('config-invalid', this.loaded.problem);
    return this.config;
  }

  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    this.events.send({ name, payload } as ApiEvent);
  }

  /** For a failure of work that nobody is waiting for. */
  readonly report = (error: unknown): void => this.emit('home.trouble', toFailure(error).reason);

  /** Looks whether the home is there, and rereads the config if it changed. */
  refreshConfig(): void {
    const before = this.absence;
    this.absence = this.findAbsence();
    const moved = before?.kind !== this.absence?.kind;
    if (!moved && this.kind.generation === this.config.generation && isConfigCurrent(this.loaded)) return;
    this.loaded = this.loadConfig();
    this.configChanged.send();
    this.stateChanged.send();
    if (moved && !this.absence) this.emit('home.reloaded', null);
  }

  /** Brings the config up to date, and finds out who owns the home. */
  async refresh(): Promise<void> {
    if (!this.findAbsence()) this.kind = homeKind(this.dir);
    this.refreshConfig();
    const owner = await this.findOwner();
    const moved = JSON.stringify(owner) !== JSON.stringify(this.owner);
    this.owner = owner;
    if (moved) this.stateChanged.send();
  }

  /** The one way to change anything in the home: in turn, under our lock, and only while nobody else owns it. Calls do not nest. */
  write<Value>(work: (tx: Transaction) => Promise<Value>, { despiteConfig, only }: WriteOptions = {}): Promise<Value> {
    const check = async (): Promise<void> => {
      await this.refresh();
      this.assertPresent();
      if (this.owner.kind !== 'none') throw new Failure('read-only', this.owner.reason);
      if (!despiteConfig) this.requireConfig();
    };
    return this.writes.run(async (tx) => {
      await check();
      const waited = await this.lock.take();
      try {
        if (waited) await check();
        const value = await work(tx);
        // Only a served home routes and cleans by itself. A note that cannot be made now is made by the next write.
        if (this.serving) await this.notePresence(tx).catch(() => {});
        return value;
      } finally {
        this.lock.release();
        this.scheduleFlush();
      }
    }, only);
  }

  /** The store as it now is on disk, if it may be written. */
  async writable(tx: Transaction, store: SessionStore): Promise<SessionStore> {
    tx.assertOpen();
    const outside = this.stores.unconfirmedPath(store);
    if (outside) throw new Failure('read-only', reason('store.outside', { file: outside }));
    const { unclearFile } = this.kind;
    if (unclearFile && !existsSync(store.path))
      throw new Failure('read-only', reason('home.sqliteUnclear', { file: unclearFile }));
    await store.refresh();
    store.assertWritable();
    return store;
  }

  /** The agent, store and full key for a key as a caller gave it. The session need not exist. */
  async locate({ key: typed, agentId: named }: SessionRef): Promise<Omit<FoundSession, 'row'>> {
    const fallback = named ? this.stores.knownAgent(named) : defaultAgentId(this.config);
    const { agentId, key: canonical } = sessionNamed(this.config, typed, fallback);
    const stores = this.stores.all();
    // Old stores hold keys that are not canonical, and a few hold another agent's.
    for (const store of await this.stores.refreshed(stores.filter((each) => each === this.stores.of(agentId)))) {
      const key = [typed, canonical].find((each) => store.rows.has(each));
      if (key) return { agentId, key, store };
    }
    const holder = (await this.stores.refreshed(stores)).find(
      (store) => canonical.startsWith('agent:') && store.rows.has(canonical),
    );
    return { agentId, key: canonical, store: holder ?? this.stores.of(this.stores.knownAgent(agentId)) };
  }

  /** An existing session. With `expectedSessionId`, only if it still holds that conversation. */
  async find(ref: SessionRef & { expectedSessionId?: string }): Promise<FoundSession> {
    const { agentId, key, store } = await this.locate(ref);
    store.assertReadable();
    const row = store.rows.get(key);
    if (!row) throw new Failure('not-found', reason('home.unknownSession', { key }));
    if (ref.expectedSessionId !== undefined && ref.expectedSessionId !== row.sessionId) {
      throw new Failure('conflict', reason('home.sessionChanged'));
    }
    return { agentId, key, row, store };
  }

  /** `find`, for a session that is about to be changed. */
  async findWritable(tx: Transaction, ref: SessionRef & { expectedSessionId?: string }): Promise<FoundSession> {
    const found = await this.find(ref);
    await this.writable(tx, found.store);
    return found;
  }

  /** Whether a turn is in flight on the session. */
  isBusy(session: Omit<Session, 'row'>): boolean {
    return this.busyHandles.size > 0 && this.busyHandles.has(sessionHandle(session));
  }

  setBusy(session: Omit<Session, 'row'>, busy: boolean): void {
    if (busy) this.busyHandles.add(sessionHandle(session));
    else this.busyHandles.delete(sessionHandle(session));
    this.rowsChanged.send({ store: this.stores.of(session.agentId), keys: [session.key] });
  }

  /** Moves journalled timestamps and counters into the stores. They wait there while someone else owns the home. */
  flush(): Promise<void> {
    this.cancelFlush();
    return this.flushes.add(async () => {
      for (const store of this.stores.all().filter((each) => each.hasUnflushed)) {
        await this.refresh();
        if (this.writeRefusal || this.stores.unconfirmedPath(store)) continue;
        await store.refresh();
        if (store.problem) continue;
        const takeIn = async (tx: Transaction): Promise<void> => {
          if ((await this.writable(tx, store)).hasUnflushed) await store.commit(tx, []);
        };
        await this.write(takeIn, { only: store.path }).catch((error) => {
          // After another program's edit the next flush will do. A full disk is tried again only after a real write.
          if (toFailure(error).code === 'conflict') return;
          this.cancelFlush();
          throw error;
        });
      }
    });
  }

  async close(): Promise<void> {
    await this.writes.settled();
    if (this.flushTimer) await this.flush().catch(this.report);
    await this.flushes.onIdle();
    this.cancelFlush();
  }

  private cancelFlush(): void {
    clearTimeout(this.flushTimer);
    this.flushTimer = undefined;
  }

  private scheduleFlush(): void {
    this.flushTimer ??= setTimeout(() => {
      this.flushTimer = undefined;
      // A crowd of new chats is rewriting the store as it is. Its last write asks again.
      if (!this.writes.hasOverlap) this.flush().catch(this.report);
    }, FLUSH_DELAY_MS).unref();
  }

  private get env(): Environment {
    return this.options.env ?? process.env;
  }

  /** `--store` names a file, and needs no home around it. */
  private findAbsence(): Absence | null {
    return this.options.storeFile ? null : this.presence.ofHome(this.env);
  }

  private notePresence(tx: Transaction): Promise<void> {
    return this.presence.note(tx, [this.loaded.path, ...this.stores.all().map(({ path }) => path)]);
  }

  private loadConfig(): LoadedConfig {
    const { dir, env, kind, lastSound } = this;
    const loaded = loadConfig(dir, this.presence.ofConfig(env), kind.generation, env, lastSound);
    if (!loaded.problem) this.lastSound = loaded.config;
    return loaded;
  }

  private async findOwner(): Promise<HomeOwner> {
    const { askStateDir, storeFile } = this.options;
    const { path: configPath, config, env } = this.loaded;
    const owner = await findOwner({ dir: this.dir, configPath, config, env, askStateDir }, this.serving?.token);
    if (!storeFile) return owner;

    // A named store may lie in another home, which has an owner of its own.
    const [, otherDir] =
      /^(.+)[\\/]agents[\\/][^\\/]+[\\/]sessions[\\/][^\\/]+$/.exec(realPath(resolve(storeFile))) ?? [];
    if (!otherDir || otherDir === realPath(this.dir)) return owner;
    const other = new Home({ stateDir: otherDir, env, askStateDir });
    await other.refresh();
    return other.owner.kind === 'none' ? owner : other.owner;
  }
}
