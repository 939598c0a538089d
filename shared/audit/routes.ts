import type { Config } from '../config/schema';
import { rowItemId } from '../maintenance/items';
import { type ParsedKey, parseKey } from '../routing/keys';
import { linkedPerson } from '../routing/links';
import { lastSender, peerAddress } from '../routing/peers';
import { areComparable, personReached, plainId } from '../routing/recipients';
import { type ReplyRoute, recipientId, replyRouteTo, routeLabel, WINDOW_CHANNEL } from '../routing/reply-route';
import { sessionHandle } from '../sessions/row';
import { mapInSteps, type Steps } from '../time/pause';
import { textOf } from '../values';
import { reason } from '../words';
import { doublings } from './doubled';
import type { AuditFacts, AuditSession } from './facts';
import type { Finding, RouteRepair } from './finding';

export function doubledRoutes({ config, sessions }: AuditFacts): Finding[] {
  const repliers = sessions.map(({ view: { agentId, key, name, route, docked }, row: { chosenRoute } }) => {
    return { agentId, key, name, route, docked, chosenRoute };
  });
  const stranded = (config.session?.dmScope ?? 'main') === 'main';
  return doublings(repliers).map(({ main: { agentId, key, name }, route, others }): Finding => {
    return {
      checkId: 'session.route.doubled',
      subject: sessionHandle({ agentId, key }),
      severity: 'warn',
      title: reason('audit.route.doubled', { chat: routeLabel(route) }),
      detail: reason(stranded ? 'audit.route.doubled.stranded' : 'audit.route.doubled.detail'),
      evidence: [{ key }, ...others].map((each) => `${each.key} → ${routeLabel(route)}`),
      remediation: reason(stranded ? 'audit.route.doubled.retire' : 'audit.route.doubled.clear'),
      fix: stranded
        ? { kind: 'cleanup', fixDmScope: true, only: others.map((each) => rowItemId(each.agentId, each.key)) }
        : { kind: 'routes', routes: [{ agentId, key, name, from: route, to: null }] },
    };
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
  const { channel } = route;
  const recipient = personReached(route);
  if (recipient === undefined || recipient === parsed.id) return false;
  const sender = lastSender(row)?.peerId;
  if (!areComparable(channel, recipient, sender ?? parsed.id)) return false;
  const owners = [parsed.id, sender, parsed.channel && linkedPerson(config, parsed.channel, parsed.id)];
  const names = [recipient, ...[recipient, plainId(channel, recipient)].map((id) => linkedPerson(config, channel, id))];
  const ownIds = owners.flatMap((owner) => (owner ? plainId(channel, owner) : []));
  return !names.some((name) => name && ownIds.includes(plainId(channel, name)));
}

/** The session's own chat, as far as its key and origin tell. */
function ownRoute({ row }: AuditSession, { kind, channel, id, thread }: ParsedKey): ReplyRoute | null {
  const sender = lastSender(row);
  if (kind === 'direct') return sender ? replyRouteTo(peerAddress(sender)) : null;
  if (!channel || (kind !== 'group' && kind !== 'channel')) return null;
  const { origin } = row;
  const route = replyRouteTo({
    channel,
    chatType: kind,
    peerId: id,
    threadId: thread?.id,
    accountId: origin?.accountId,
  });
  // A bare id is not a target everywhere: iMessage wants `chat_id:18`, and Feishu `chat:oc_1`. The origin has that form.
  const written = route.to === id && origin?.provider === channel ? textOf(origin.to) : undefined;
  return written ? { ...route, to: written } : route;
}

export function* astrayRoutes({ config, sessions }: AuditFacts): Steps<Finding[]> {
  const repairs = yield* mapInSteps(sessions, (session): RouteRepair[] => {
    const { agentId, key, name, route, docked } = session.view;
    if (!route || docked) return [];
    const parsed = parseKey(key);
    const inGroup = (parsed.kind === 'group' || parsed.kind === 'channel') && parsed.channel !== undefined;
    const astray = inGroup
      ? groupIsAstray(parsed, route)
      : parsed.kind === 'direct' && directIsAstray(config, session, parsed, route);
    return astray ? [{ agentId, key, name, from: route, to: ownRoute(session, parsed) }] : [];
  });
  const routes = repairs.flat();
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
