import type { Backend } from '../../shared/api';
import { cronFile } from '../gateway/cron-jobs';
import type { Gateway } from '../gateway/gateway';
import type { Serving } from '../gateway/serving';
import type { Home } from '../home/home';
import { SessionRecords } from '../records/records';
import { JsonSource } from '../sources/json/source';
import { runtimeLack } from '../sources/sqlite/runtime';
import type { SqliteSource } from '../sources/sqlite/source';
import { type Reading, readingOf } from './reading';

/** A home whose files we read and write, and the gateway that we run on it. */
export class OwnHome {
  readonly records: SessionRecords;
  readonly source: JsonSource;
  /** Over `source`, which our own writes keep up to date. */
  readonly reading: Reading;
  readonly cronFile: ReturnType<typeof cronFile>;
  /** Set while the home is served from this process. */
  serving?: Serving;
  /** A run is on record as interrupted until it ends, so whatever tells of runs waits for this. */
  cleanupEnded: Promise<unknown> = Promise.resolve();

  private ofDatabases?: Reading<SqliteSource>;
  private builtGateway?: Promise<Gateway>;
  private readonly closers: (() => void | Promise<void>)[] = [];
  private readonly closing = new AbortController();

  /** `backend` is what HTTP callers are given while we serve. */
  constructor(
    readonly home: Home,
    readonly backend: Backend,
  ) {
    this.records = new SessionRecords(home);
    this.source = new JsonSource(this.records);
    this.cronFile = cronFile(home);
    this.reading = { ...readingOf(this.source, home.emit, this.closing.signal), own: this };
  }

  /** Set, once `chooseSource` has run, where the sessions are in OpenClaw's databases and this Node can open those. */
  get databases(): Reading<SqliteSource> | undefined {
    return this.home.config.generation === 'sqlite' ? this.ofDatabases : undefined;
  }

  /** What reads are answered from. */
  get shown(): Reading {
    return this.databases ?? this.reading;
  }

  /** A home can be upgraded while it is open. */
  async chooseSource(): Promise<Reading> {
    const { home } = this;
    if (home.config.generation === 'sqlite' && !this.ofDatabases && !home.storeFile && !runtimeLack()) {
      const { SqliteSource } = await import('../sources/sqlite/source');
      this.ofDatabases ??= readingOf(new SqliteSource(home), home.emit, this.closing.signal);
    }
    return this.shown;
  }

  /** Whether replies can be delivered on a channel right now. */
  readonly isConnected = (channel: string): boolean => this.serving?.channels.canDeliver(channel) ?? false;

  /** Built when it is first needed: a command that only reads does not load it. */
  gateway(): Promise<Gateway> {
    this.builtGateway ??= import('../gateway/gateway').then(({ Gateway }) => new Gateway(this.source));
    return this.builtGateway;
  }

  /** Whatever a handler starts, it stops here. The last one added is stopped first, and all before the gateway. */
  onClose(close: () => void | Promise<void>): void {
    this.closers.unshift(close);
  }

  async close(): Promise<void> {
    for (const close of this.closers) await close();
    await (await this.builtGateway)?.close();
    await this.records.close();
    this.closing.abort();
    this.ofDatabases?.source.close();
  }
}
