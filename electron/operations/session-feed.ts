import type { Emit } from '../../shared/api';
import { toFailure } from '../../shared/failure';
import { sessionHandle } from '../../shared/sessions/row';
import { SentViews } from '../../shared/sessions/sent-views';
import type { SessionView } from '../../shared/sessions/view';
import type { SessionSource, SourceStore } from '../sources/source';
import { viewOf } from '../sources/views';
import { breather } from '../store/breathe';

const GATHER_MS = 30;
/** A change to thousands of rows goes out in parts, so that it stalls nothing. */
const ROWS_PER_EVENT = 200;

/** Tells clients which rows changed. It does no work until someone has asked for the list. */
export class SessionFeed {
  private sent?: SentViews;
  private readonly dirty = new Map<SourceStore, Set<string>>();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly source: SessionSource,
    private readonly emit: Emit,
    closed: AbortSignal,
  ) {
    source.rowsChanged.listen(({ store, keys }) => this.mark(store, keys));
    source.rulesChanged.listen(() => this.recheck().catch(this.report));
    closed.addEventListener('abort', () => {
      clearTimeout(this.timer);
      this.sent = undefined;
    });
  }

  async list(): Promise<SessionView[]> {
    const views = new Map<string, SessionView>();
    const differing: SessionView[] = [];
    const breathe = breather();
    // Changes that land while the list is being made are gathered, and sent after it.
    const before = this.sent;
    const sent = before ?? new SentViews((change) => this.emit('sessions.changed', change));
    this.sent = sent;
    for (const store of await this.source.stores()) {
      this.dirty.delete(store);
      for (const [key, row] of store.rows) {
        const view = viewOf(this.source, store.session(key, row));
        views.set(view.handle, view);
        if (before?.differs(view)) differing.push(view);
        const pause = breathe();
        if (pause) await pause;
      }
    }
    const all = [...views.values()];
    if (before) sent.replace(all, differing);
    else sent.remember(all);
    return all;
  }

  /** Looks at every row again, as when the rules, the zone or the set of stores has changed. */
  async recheck(): Promise<void> {
    if (this.sent) await this.list();
  }

  private readonly report = (error: unknown): void => this.emit('home.trouble', toFailure(error).reason);

  private mark(store: SourceStore, keys: readonly string[]): void {
    if (!this.sent || keys.length === 0) return;
    const marked = this.dirty.get(store) ?? new Set();
    for (const key of keys) marked.add(key);
    this.dirty.set(store, marked);
    this.sendLater();
  }

  private sendLater(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      try {
        this.sendDirty();
      } catch (error) {
        this.report(error);
      }
    }, GATHER_MS);
  }

  private sendDirty(): void {
    const views: SessionView[] = [];
    const gone: string[] = [];
    for (const [store, keys] of this.dirty) {
      for (const key of keys) {
        if (views.length >= ROWS_PER_EVENT) break;
        keys.delete(key);
        const row = store.rows.get(key);
        if (row) views.push(viewOf(this.source, store.session(key, row)));
        else gone.push(sessionHandle(store.session(key, {})));
      }
      if (keys.size === 0) this.dirty.delete(store);
    }
    if (this.dirty.size > 0) this.sendLater();
    this.sent?.update(views, gone);
  }
}
