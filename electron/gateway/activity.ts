import type { Activity } from '../../shared/api/chat';
import type { ReplyRoute } from '../../shared/routing/reply-route';
import { sessionName } from '../../shared/sessions/name';
import { type Session, sessionHandle } from '../../shared/sessions/row';
import type { Reason } from '../../shared/words';
import type { Home } from '../home/home';

const KEPT = 500;

/** Which message went to which session, and why. It lives in memory, and holds nothing that was said. */
export class ActivityFeed {
  private readonly items: Activity[] = [];

  constructor(private readonly home: Home) {}

  /** Oldest first. */
  list(): Activity[] {
    return [...this.items];
  }

  add(kind: Activity['kind'], why: Reason, about?: Session, route?: ReplyRoute): void {
    const session = about && { handle: sessionHandle(about), name: sessionName(about.key, about.row) };
    const id = (this.items.at(-1)?.id ?? 0) + 1;
    const item = { id, atMs: this.home.clock.nowMs(), kind, reason: why, session, route };
    if (this.items.push(item) > KEPT) this.items.shift();
    this.home.emit('chat.activity', item);
  }
}
