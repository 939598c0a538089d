import { normaliseAccountId } from '../routing/ids';
import { isMainKey, parseKey } from '../routing/keys';
import { personReached, plainId } from '../routing/recipients';
import { isOutside, type ReplyRoute, recipientId, sameRoute } from '../routing/reply-route';
import type { SessionName, SessionRow } from '../sessions/row';
import { folded, groupBy } from '../values';

/** A session, and where it replies. */
export type Replier = SessionName &
  Readonly<{ route: ReplyRoute | null; docked: boolean; chosenRoute?: SessionRow['chosenRoute'] }>;

export type Doubling<Session> = Readonly<{ main: Session; route: ReplyRoute; others: readonly Session[] }>;

/** The same for every way of writing one chat's route. */
export function chatOf(route: ReplyRoute): string {
  const { channel, accountId, threadId = '' } = route;
  const id = plainId(channel, personReached(route) ?? recipientId(route));
  return folded(`${channel} ${id} ${threadId} ${normaliseAccountId(accountId)}`);
}

/** Main sessions that reply to a chat with a session of its own. A dock or a chosen route is meant, and is no fault. */
export function doublings<Session extends Replier>(sessions: readonly Session[]): Doubling<Session>[] {
  const routed = sessions.filter((each): each is Session & { route: ReplyRoute } => isOutside(each.route));
  const mains = routed.filter(
    ({ key, route, docked, chosenRoute = null }) => isMainKey(key) && !docked && !sameRoute(route, chosenRoute),
  );
  if (mains.length === 0) return [];
  const direct = routed.filter(({ key }) => parseKey(key).kind === 'direct');
  const byChat = groupBy(direct, ({ route }) => chatOf(route));
  return mains.flatMap((main) => {
    const others = byChat.get(chatOf(main.route));
    return others ? [{ main, route: main.route, others }] : [];
  });
}
