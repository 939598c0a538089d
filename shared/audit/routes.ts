import type { Config } from '../config/schema';
import { rowItemId } from '../maintenance/items';
import { normaliseAccountId } from '../routing/ids';
import { isMainKey, type ParsedKey, parseKey } from '../routing/keys';
import { linkedPerson } from '../routing/links';
import { lastSender, peerAddress } from '../routing/peers';
import {
  isOutside,
  type ReplyRoute,
  recipientId,
  replyRouteTo,
  routeLabel,
  sameRoute,
  WINDOW_CHANNEL,
} from '../routing/reply-route';
import type { SessionView } from '../sessions/view';
import { folded, groupBy } from '../values';
import { reason } from '../words';
import type { AuditFacts, AuditSession } from './facts';
import type { Finding, RouteRepair } from './finding';

function chatOf(route: ReplyRoute): string {
  return folded(`${routeLabel(route)} ${normaliseAccountId(route.accountId)}`);
}

function hasOutsideRoute(view: SessionView): view is SessionView & { route: ReplyRoute } {
  return isOutside(view.route);
}

export function doubledRoutes({ config, sessions }: AuditFacts): Finding[] {
  const routed = sessions.flatMap(({ view }) => (hasOutsideRoute(view) ? [view] : []));
  const chosen = sessions.flatMap(({ view, row }) =>
    row.chosenRoute && sameRoute(view.route, row.chosenRoute) ? view : [],
  );
  const mains = routed.filter((view) => isMainKey(view.key) && !view.docked && !chosen.includes(view));
  const direct = groupBy(mains.length > 0 ? routed.filter(({ kind }) => kind === 'direct') : [], ({ route }) =>
    chatOf(route),
  );
  const stranded = (config.session?.dmScope ?? 'main') === 'main';
  return mains.flatMap(({ handle, agentId, key, name, route }): Finding[] => {
    const others = direct.get(chatOf(route));
    if (!others) return [];
    return [
      {
        checkId: 'session.route.doubled',
        subject: handle,
        severity: 'warn',
        title: reason('audit.route.doubled', { chat: routeLabel(route) }),
        detail: reason(stranded ? 'audit.route.doubled.stranded' : 'audit.route.doubled.detail'),
        evidence: [{ key }, ...others].map((each) => `${each.key} → ${routeLabel(route)}`),
        remediation: reason(stranded ? 'audit.route.doubled.retire' : 'audit.route.doubled.clear'),
        fix: stranded
          ? { kind: 'cleanup', fixDmScope: true, only: others.map((each) => rowItemId(each.agentId, each.key)) }
          : { kind: 'routes', routes: [{ agentId, key, name, from: route, to: null }] },
      },
    ];
  });
}

function groupIsAstray({ channel, id, thread }: ParsedKey, route: ReplyRoute): boolean {
  if (route.channel !== channel) return true;
  // Elsewhere a thread has an id of its own, which the key need not hold.
  if (channel !== 'telegram' || !route.to) return false;
  const topic = route.threadId ?? /:topic:(\d+)$/.exec(route.to)?.[1];
  return recipientId(route) !== id || (thread !== undefined && thread.id !== (topic ?? '1'));
}

function directIsAstray(config: Config, { row }: AuditSession, parsed: ParsedKey, route: ReplyRoute): boolean {
  if (route.channel === WINDOW_CHANNEL) return parsed.channel !== undefined && parsed.channel !== WINDOW_CHANNEL;
  // A DM's own channel id tells nothing of whose it is.
  if (!route.to || route.to.startsWith('channel:') || route.to.startsWith('room:')) return false;
  const recipient = recipientId(route);
  if (recipient === parsed.id) return false;
  const owners = [
    parsed.id,
    lastSender(row)?.peerId,
    parsed.channel && linkedPerson(config, parsed.channel, parsed.id),
  ];
  const names = [recipient, linkedPerson(config, route.channel, recipient)];
  return !names.some((name) => name && owners.some((owner) => owner && folded(owner) === folded(name)));
}

/** The session's own chat, as far as its key and origin tell. */
function ownRoute({ row }: AuditSession, { kind, channel, id, thread }: ParsedKey): ReplyRoute | null {
  const sender = lastSender(row);
  if (kind === 'direct') return sender ? replyRouteTo(peerAddress(sender)) : null;
  if (!channel || (kind !== 'group' && kind !== 'channel')) return null;
  return replyRouteTo({ channel, chatType: kind, peerId: id, threadId: thread?.id, accountId: row.origin?.accountId });
}

export function astrayRoutes({ config, sessions }: AuditFacts): Finding[] {
  const routes = sessions.flatMap((session): RouteRepair[] => {
    const { agentId, key, name, route, docked } = session.view;
    if (!route || docked) return [];
    const parsed = parseKey(key);
    const inGroup = (parsed.kind === 'group' || parsed.kind === 'channel') && parsed.channel !== undefined;
    const astray = inGroup
      ? groupIsAstray(parsed, route)
      : parsed.kind === 'direct' && directIsAstray(config, session, parsed, route);
    return astray ? [{ agentId, key, name, from: route, to: ownRoute(session, parsed) }] : [];
  });
  if (routes.length === 0) return [];
  return [
    {
      checkId: 'session.route.astray',
      severity: 'warn',
      title: reason('audit.route.astray', { sessions: routes.length }),
      detail: reason('audit.route.astray.detail'),
      evidence: routes.map(({ key, from }) => `${key} → ${routeLabel(from)}`),
      remediation: reason('audit.route.astray.fix'),
      fix: { kind: 'routes', routes },
    },
  ];
}
