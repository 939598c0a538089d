import { resolve } from 'node:path';
import type { ApiEvent, Emit } from '../../shared/api';
import type { Absence } from '../../shared/api/home';
import type { Environment } from '../../shared/config/expand';
import type { Config } from '../../shared/config/schema';
import { Failure, toFailure } from '../../shared/failure';
import { type Reason, reason } from '../../shared/words';
import { realPath } from '../store/files';
import { type Transaction, WriteQueue } from '../store/write-queue';
import { type Clock, systemClock } from './clock';
import { isConfigCurrent, type LoadedConfig, loadConfig } from './config-file';
import { type HomeKind, homeKind } from './generation';
import type { OwnFile } from './own-file';
import { findOwner, type HomeOwner, type OwnerQuestion } from './ownership';
import { Presence } from './presence';
import { type HomeSettings, homeSettings } from './settings';
import { Signal } from './signal';
import { findStorePlace, type StorePlace } from './store-place';
import { WriteLock } from './write-lock';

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

/** A state folder: its config, and the right to write in it. Making one reads, and changes nothing. */
export class Home {
  readonly dir: string;
  readonly clock: Clock;
  /** `--store`: the only store, and confirmed by being named. */
  readonly storeFile?: string;
  readonly settings: OwnFile<HomeSettings>;
  /** For the window and other clients. */
  readonly events = new Signal<ApiEvent>();
  readonly configChanged = new Signal();
  /** The owner, the config or the serving state has changed. */
  readonly stateChanged = new Signal();
  /** A write has ended, well or badly. */
  readonly written = new Signal();

  readonly presence: Presence;
  /** Set while the folder is gone, or is no home. Nothing is then read or written. */
  absence: Absence | null = null;
  loaded: LoadedConfig;
  storePlace: StorePlace;
  owner: HomeOwner = { kind: 'none' };
  /** Our own server, while we serve. Its token tells our claim on the home from another Tidewatch's. */
  serving: Readonly<{ port: number; token: string }> | null = null;
  kind: HomeKind;
  /** Absent until the config has once been valid. */
  lastSoundConfig?: Config;

  private lastSoundEnv?: Environment;
  private readonly lock: WriteLock;
  private readonly writes = new WriteQueue(() => {
    if (!this.lock.isHeld) throw new Failure('home-gone', reason('home.gone', { dir: this.dir }));
  });
  private readonly lastSteps: ((tx: Transaction) => Promise<void>)[] = [];

  constructor(private readonly options: HomeOptions) {
    this.dir = resolve(options.stateDir);
    this.clock = options.clock ?? systemClock;
    this.lock = new WriteLock(this.dir);
    this.storeFile = options.storeFile;
    this.settings = homeSettings(this.dir);
    this.presence = new Presence(this.dir, this.settings);
    this.absence = this.findAbsence();
    this.kind = homeKind(this.dir);
    this.loaded = this.loadConfig();
    this.storePlace = findStorePlace(this);
  }

  get config(): Config {
    return this.loaded.config;
  }

  /** The config as it last was valid: a turn that is under way when it breaks ends by the rules that it began with. */
  get soundConfig(): Config {
    return this.lastSoundConfig ?? this.config;
  }

  /** The variables that go with `soundConfig`, whose `env` block is among them. */
  get soundEnv(): Environment {
    return this.lastSoundEnv ?? this.loaded.env;
  }

  get createdByUs(): boolean {
    return this.settings.readOrEmpty(this.report).createdIn === realPath(this.dir);
  }

  /** Why nothing may be written now, if so. */
  get writeRefusal(): Reason | null {
    if (this.absence) return this.absence.reason;
    if (this.owner.kind !== 'none') return this.owner.reason;
    const { problem } = this.loaded;
    return problem ? reason('home.configBroken', { problem }) : this.storePlace.standIn;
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

  readonly emit: Emit = (name, payload) => this.events.send({ name, payload } as ApiEvent);

  /** For a failure of work that nobody is waiting for. */
  readonly report = (error: unknown): void => this.emit('home.trouble', toFailure(error).reason);

  /** Looks whether the home is there, and rereads the config if it changed. */
  refreshConfig(): void {
    const before = this.absence;
    this.absence = this.findAbsence();
    const moved = before?.kind !== this.absence?.kind;
    const isCurrent = !moved && this.kind.generation === this.config.generation && isConfigCurrent(this.loaded);
    if (!isCurrent) this.loaded = this.loadConfig();
    const { standIn } = this.storePlace;
    this.storePlace = findStorePlace(this);
    if (isCurrent && standIn?.code === this.storePlace.standIn?.code) return;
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
      if (this.storePlace.standIn) throw new Failure('read-only', this.storePlace.standIn);
    };
    return this.writes.run(async (tx) => {
      await check();
      const waited = await this.lock.take();
      try {
        if (waited) await check();
        const value = await work(tx);
        for (const step of this.lastSteps) await step(tx);
        return value;
      } finally {
        this.lock.release();
        this.written.send();
      }
    }, only);
  }

  endEachWriteWith(step: (tx: Transaction) => Promise<void>): void {
    this.lastSteps.push(step);
  }

  /** Some write has stepped aside for another, and is not yet done. */
  get hasOverlappingWrites(): boolean {
    return this.writes.hasOverlap;
  }

  /** Resolves once the writes asked for so far have ended. */
  writesSettled(): Promise<void> {
    return this.writes.settled();
  }

  private get env(): Environment {
    return this.options.env ?? process.env;
  }

  /** `--store` names a file, and needs no home around it. */
  private findAbsence(): Absence | null {
    return this.storeFile ? null : this.presence.ofHome(this.env);
  }

  private loadConfig(): LoadedConfig {
    const { dir, env, kind, lastSoundConfig } = this;
    const loaded = loadConfig(dir, this.presence.ofConfig(env), kind.generation, env, lastSoundConfig);
    if (!loaded.problem) [this.lastSoundConfig, this.lastSoundEnv] = [loaded.config, loaded.env];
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
