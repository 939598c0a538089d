import type { Activity } from '../../shared/api/chat';
import { sameValue } from '../../shared/config/edit/edits';
import { type ReplyRoute, sameRoute } from '../../shared/routing/reply-route';
import { sessionName } from '../../shared/sessions/name';
import { type Session, sessionHandle } from '../../shared/sessions/row';
import { type Reason, reason } from '../../shared/words';
import type { Home } from '../home/home';

const KEPT = 500;
const ARRIVED = reason('gateway.activity.message');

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
    const isKnown = kind === 'message' && route && this.hasTold(route, session?.handle, why);
    const item = { id, atMs: this.home.clock.nowMs(), kind, reason: isKnown ? ARRIVED : why, session, route };
    if (this.items.push(item) > KEPT) this.items.shift();
    this.home.emit('chat.activity', item);
  }

  /** A routing rule is news for a chat's first line in the feed, and when the rule or the session is another. */
  private hasTold(route: ReplyRoute, handle: string | undefined, rule: Reason): boolean {
    const told = this.items.findLast(
      (item) => item.kind === 'message' && item.reason !== ARRIVED && sameRoute(item.route ?? null, route),
    );
    return told !== undefined && told.session?.handle === handle && sameValue(told.reason, rule);
  }
}
