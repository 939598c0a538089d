import { sessionHandle } from '../../shared/sessions/row';
import type { SessionView } from '../../shared/sessions/view';
import type { Home } from '../home/home';
import { viewOf } from '../home/session-facts';
import { breather } from '../store/breathe';
import type { SessionStore } from '../store/session-store';

const GATHER_MS = 30;

/** Tells clients which rows changed. It does no work until someone has asked for the list. */
export class SessionFeed {
  private sent?: Map<string, SessionView>;
  private readonly dirty = new Map<SessionStore, Set<string>>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly home: Home) {
    home.rowsChanged.listen(({ store, keys }) => this.mark(store, keys));
    home.configChanged.listen(() => this.recheck().catch(home.report));
  }

  async list(): Promise<SessionView[]> {
    const views = new Map<string, SessionView>();
    const breathe = breather();
    // Changes that land while the list is being made are gathered, and sent after it.
    const before = this.sent;
    this.sent ??= new Map();
    for (const store of await this.home.stores.refreshed()) {
      this.dirty.delete(store);
      for (const [key, row] of store.rows) {
        const view = viewOf(this.home, store, store.session(key, row));
        views.set(view.handle, view);
        const pause = breathe();
        if (pause) await pause;
      }
    }
    if (before)
      this.send(
        [...views.values()],
        [...before.keys()].filter((handle) => !views.has(handle)),
      );
    this.sent = views;
    return [...views.values()];
  }

  /** Looks at every row again, as when the rules, the zone or the set of stores has changed. */
  async recheck(): Promise<void> {
    if (this.sent) await this.list();
  }

  close(): void {
    clearTimeout(this.timer);
    this.sent = undefined;
  }

  private mark(store: SessionStore, keys: readonly string[]): void {
    if (!this.sent || keys.length === 0) return;
    const marked = this.dirty.get(store) ?? new Set();
    for (const key of keys) marked.add(key);
    this.dirty.set(store, marked);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      try {
        this.sendDirty();
      } catch (error) {
        this.home.report(error);
      }
    }, GATHER_MS);
  }

  private sendDirty(): void {
    const views: SessionView[] = [];
    const gone: string[] = [];
    for (const [store, keys] of this.dirty) {
      for (const key of keys) {
        const row = store.rows.get(key);
        if (row) views.push(viewOf(this.home, store, store.session(key, row)));
        else gone.push(sessionHandle(store.session(key, {})));
      }
    }
    this.dirty.clear();
    this.send(views, gone);
  }

  private send(views: readonly SessionView[], gone: readonly string[]): void {
    const { sent } = this;
    if (!sent) return;
    const changed = views.filter((view) => JSON.stringify(view) !== JSON.stringify(sent.get(view.handle)));
    const removed = gone.filter((handle) => sent.delete(handle));
    for (const view of changed) sent.set(view.handle, view);
    if (changed.length + removed.length > 0) this.home.emit('sessions.changed', { changed, removed });
  }
}
