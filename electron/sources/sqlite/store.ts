import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { needsLastUsage } from '../../../shared/context/usage';
import { sessionWindow } from '../../../shared/context/window';
import { Failure, toFailure } from '../../../shared/failure';
import type { Session, SessionRow } from '../../../shared/sessions/row';
import { amountOf, textOf } from '../../../shared/values';
import { type Reason, reason } from '../../../shared/words';
import type { Home } from '../../home/home';
import { uptimeMs } from '../../store/breathe';
import { fileSignature } from '../../store/files';
import type { SourceStore } from '../source';
import type { Connection } from './connection';
import { Database } from './database';
import type { Place } from './places';
import { lastUsageOf, startOf } from './row-gaps';
import { eachStoredRow, type FromTranscript, parseRow, type StoredRow, storedRows } from './rows';

/** A write shows in its file's time a moment before it can be read, so a change is looked at once more. */
const LOOK_AGAIN_MS = 1500;
const NAMED_AT_MOST = 5;

/** Without `row`, it is damaged. */
type Read = Readonly<{ text: string; row?: SessionRow }>;

/** One agent's sessions, as its database last had them. A row that has not changed keeps its identity. */
export class DatabaseStore implements SourceStore {
  readonly path: string;
  readonly database: Database;
  rows: ReadonlyMap<string, SessionRow> = new Map();
  problem: Reason | null = null;
  /** Names the rows that are left out. */
  doubt: Reason | null = null;

  private reads = new Map<string, Read>();
  private readonly gaps = new WeakMap<SessionRow, FromTranscript>();
  private signature?: string;
  private lookAgainAt = Number.POSITIVE_INFINITY;
  private refreshing: Promise<void> = Promise.resolve();

  constructor(
    private readonly home: Home,
    readonly agentId: string,
    readonly place: Place,
    private readonly onChange: (store: DatabaseStore, keys: readonly string[]) => void,
  ) {
    this.path = place.file;
    this.database = new Database(place.file, dirname(place.legacyStore));
  }

  /** An agent that has never had a session may have no database, which is not a fault. One out of reach is. */
  get isThere(): boolean {
    return !this.place.problem && fileSignature(this.path) !== 'missing';
  }

  session(key: string, row: SessionRow): Session {
    return { agentId: this.agentId, key, row };
  }

  fromTranscript(row: SessionRow): FromTranscript | undefined {
    return this.gaps.get(row);
  }

  /** Reads the rows again if the files have changed, or, with `always`, because a write is known to have ended. */
  refresh(always = false): Promise<void> {
    const refreshed = this.refreshing.then(async () => {
      const signature = `${this.database.signature} ${existsSync(this.place.legacyStore)}`;
      const changed = signature !== this.signature;
      if (!changed && !always && uptimeMs() < this.lookAgainAt) return;
      this.signature = signature;
      await this.readAll();
      const again =
        changed || this.problem?.code === 'database.unreadable' || this.problem?.code === 'database.unsettled';
      this.lookAgainAt = again ? uptimeMs() + LOOK_AGAIN_MS : Number.POSITIVE_INFINITY;
    });
    this.refreshing = refreshed.catch(() => {});
    return refreshed;
  }

  /** The first of these keys that has a session, as it is now. No other row is read. */
  async find(keys: readonly string[]): Promise<Session | undefined> {
    const absence = this.isThere ? null : this.whyEmpty();
    if (absence) throw new Failure('store-unreadable', absence);
    if (!this.isThere) return undefined;
    return this.database.read((connection) => {
      const [stored] = keys.flatMap((key) => storedRows(connection, key));
      const row = stored && this.read(connection, stored).row;
      if (stored && !row)
        throw new Failure('store-unreadable', reason('database.badRows', { file: this.path, keys: stored[0] }));
      return row && this.session(stored[0], row);
    });
  }

  private read(connection: Connection, [key, text]: StoredRow): Read {
    const known = this.reads.get(key);
    if (known?.text === text) return known;
    const row = parseRow(text);
    const sessionId = textOf(row?.sessionId);
    if (!row || !sessionId) return { text, row };
    const lacksStart = amountOf(row.sessionStartedAt) === undefined;
    const lacksUsage = needsLastUsage(row, sessionWindow(this.home.config, this.session(key, row)).tokens);
    if (lacksStart || lacksUsage) {
      this.gaps.set(row, {
        startedAt: lacksStart ? startOf(connection, sessionId) : undefined,
        lastUsage: lacksUsage ? lastUsageOf(connection, sessionId) : undefined,
      });
    }
    return { text, row };
  }

  /** Why finding no session does not mean that there is none. */
  private whyEmpty(): Reason | null {
    const { problem, legacyStore, file } = this.place;
    if (problem) return problem;
    if (this.home.presence.isAway(file)) return reason('database.away', { file });
    return existsSync(legacyStore) ? reason('database.notImported', { file: legacyStore }) : null;
  }

  private async readAll(): Promise<void> {
    let reads = new Map<string, Read>();
    let problem: Reason | null = null;
    try {
      if (this.isThere) {
        this.home.presence.saw(this.path);
        reads = await this.database.read(async (connection) => {
          const found = new Map<string, Read>();
          await eachStoredRow(connection, (stored) => found.set(stored[0], this.read(connection, stored)));
          return found;
        });
      }
    } catch (error) {
      problem = toFailure(error).reason;
    }
    if (!problem && this.problem) this.database.forgetDamage();
    // Until the import, an agent's database is the one that 2026.7 made, which has no sessions.
    const isEmpty = reads.size === 0 && (!problem || problem.code === 'database.differs');
    this.problem = (isEmpty && this.whyEmpty()) || problem;
    this.takeUp(reads);
  }

  private takeUp(reads: Map<string, Read>): void {
    const rows = new Map<string, SessionRow>();
    const changed = [...this.reads.keys()].filter((key) => !reads.has(key));
    const damaged: string[] = [];
    for (const [key, read] of reads) {
      if (read !== this.reads.get(key)) changed.push(key);
      if (read.row) rows.set(key, read.row);
      else damaged.push(key);
    }
    const keys = damaged.slice(0, NAMED_AT_MOST).join(', ') + (damaged.length > NAMED_AT_MOST ? ', …' : '');
    this.doubt = keys ? reason('database.badRows', { file: this.path, keys }) : null;
    [this.reads, this.rows] = [reads, rows];
    this.onChange(this, changed);
  }
}
