import type { SessionRef } from '../../shared/api/sessions';
import { defaultAgentId } from '../../shared/config/agents';
import { sessionNamed } from '../../shared/routing/keys';
import { requireSession, type Session, type SessionName, sessionHandle } from '../../shared/sessions/row';
import type { Home } from '../home/home';
import { Signal } from '../home/signal';
import type { SessionStore } from '../store/session-store';
import type { Transaction } from '../store/write-queue';
import { Backlog } from './backlog';
import { Docks } from './docks';
import { Endings } from './endings';
import { JournalFlusher } from './journal-flusher';
import { Keeps } from './keeps';
import { ModelWindows } from './model-windows';
import { Stores } from './stores';
import { UndoableSwitches } from './undo';

export type FoundSession = Session & Readonly<{ store: SessionStore }>;

type ShownSession = SessionRef & Readonly<{ expectedSessionId?: string }>;

/** All that is on record about the sessions of a home that keeps them in `sessions.json`. */
export class SessionRecords {
  readonly stores: Stores;
  readonly docks: Docks;
  readonly keeps: Keeps;
  readonly windows: ModelWindows;
  readonly endings: Endings;
  readonly backlog: Backlog;
  readonly journals: JournalFlusher;
  readonly undoable = new UndoableSwitches();
  readonly rowsChanged = new Signal<{ store: SessionStore; keys: readonly string[] }>();
  readonly conversationEnded = new Signal<SessionName>();

  private readonly busyFrom = new Map<string, number>();

  constructor(readonly home: Home) {
    this.stores = new Stores(home, (store, keys) => this.rowsChanged.send({ store, keys }));
    this.docks = new Docks(home.dir, () => home.lastSoundConfig, home.report);
    this.keeps = new Keeps(home, (session) => this.announce(session));
    this.windows = new ModelWindows(home, () => {
      for (const store of this.stores.all()) this.rowsChanged.send({ store, keys: [...store.rows.keys()] });
    });
    this.endings = new Endings(home.dir);
    this.backlog = new Backlog(home, (session) => this.announce(session));
    this.journals = new JournalFlusher(home, this.stores);
    // Only a served home routes and cleans by itself. A note that cannot be made now is made by the next write.
    home.endEachWriteWith(async (tx) => {
      const paths = home.serving ? [home.loaded.path, ...this.stores.all().map(({ path }) => path)] : [];
      await home.presence.note(tx, paths).catch(() => {});
    });
  }

  /** The agent, store and full key for a key as a caller gave it. The session need not exist. */
  async locate({ key: typed, agentId: named }: SessionRef): Promise<Omit<FoundSession, 'row'>> {
    const { config } = this.home;
    const fallback = named ? this.stores.knownAgent(named) : defaultAgentId(config);
    const { agentId, key: canonical } = sessionNamed(config, typed, fallback);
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
  async find(ref: ShownSession): Promise<FoundSession> {
    const { store, ...name } = await this.locate(ref);
    store.assertReadable();
    return { ...requireSession(name, store.rows.get(name.key), ref.expectedSessionId), store };
  }

  /** `find`, for a session that is about to be changed. */
  async findWritable(tx: Transaction, ref: ShownSession): Promise<FoundSession> {
    const found = await this.find(ref);
    await this.stores.writable(tx, found.store);
    return found;
  }

  /** Whether a turn is in flight on the session. */
  isBusy(session: SessionName): boolean {
    return this.busySince(session) !== undefined;
  }

  busySince(session: SessionName): number | undefined {
    return this.busyFrom.size > 0 ? this.busyFrom.get(sessionHandle(session)) : undefined;
  }

  setBusy(session: SessionName, busy: boolean): void {
    if (busy) this.busyFrom.set(sessionHandle(session), this.home.clock.nowMs());
    else this.busyFrom.delete(sessionHandle(session));
    this.announce(session);
  }

  /** Takes up what another process has queued or kept. */
  refreshOwnFiles(): void {
    this.backlog.refresh();
    this.keeps.refresh();
  }

  async close(): Promise<void> {
    await this.home.writesSettled();
    await this.journals.close();
  }

  private announce({ agentId, key }: SessionName): void {
    this.rowsChanged.send({ store: this.stores.of(agentId), keys: [key] });
  }
}
