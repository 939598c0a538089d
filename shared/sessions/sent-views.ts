import type { SessionEvents } from '../api/sessions';
import type { SessionView } from './view';

/** Remembers the rows that clients were last told of, so that only those that differ are sent. */
export class SentViews {
  private readonly sent = new Map<string, SessionView>();

  constructor(private readonly send: (change: SessionEvents['sessions.changed']) => void) {}

  differs(view: SessionView): boolean {
    return JSON.stringify(view) !== JSON.stringify(this.sent.get(view.handle));
  }

  update(views: readonly SessionView[], gone: readonly string[]): void {
    const { sent } = this;
    const changed = views.filter((view) => this.differs(view));
    const removed = gone.filter((handle) => sent.delete(handle));
    for (const view of changed) sent.set(view.handle, view);
    if (changed.length + removed.length > 0) this.send({ changed, removed });
  }

  /** `views` is the whole list. A caller that has compared them already names those that are `differing`. */
  replace(views: readonly SessionView[], differing = views): void {
    const handles = new Set(views.map(({ handle }) => handle));
    this.update(
      differing,
      [...this.sent.keys()].filter((handle) => !handles.has(handle)),
    );
  }

  /** For a list that clients were given by other means. */
  remember(views: readonly SessionView[]): void {
    for (const view of views) this.sent.set(view.handle, view);
  }
}
