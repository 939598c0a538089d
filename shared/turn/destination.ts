import { maySend } from '../chat/send-policy';
import { type Dock, dockFor, routeInForce } from '../routing/dock';
import { mainKey } from '../routing/keys';
import {
  isOutside,
  type ReplyRoute,
  recipientId,
  replyRouteTo,
  routeLabel,
  WINDOW_CHANNEL,
} from '../routing/reply-route';
import type { Session } from '../sessions/row';
import { type Reason, reason } from '../words';
import type { Scene, SystemSource, TurnSource } from './scene';

/** The route holds only while it is one of `person`'s linked ids. `from` is where the reply would have gone without. */
export type DockedBy = Readonly<{ person: string; from?: ReplyRoute }>;

/** `unasked`: nobody wanted it sent. `withheld`: the send policy denies it. `nowhere`: it is wanted, and has no chat. */
export type Destination =
  | Readonly<{ route: ReplyRoute; dockedBy?: DockedBy }>
  | Readonly<{ route: null; cause: 'unasked' | 'withheld' | 'nowhere'; why: Reason }>;

function nowhere(why: Reason): Destination {
  return { route: null, cause: 'nowhere', why };
}

/** The session's own route if it has one, else that of its agent's main session. */
function latestChat(scene: Scene, { agentId, key }: SystemSource['session']): Destination {
  for (const each of [key, mainKey(scene.config, agentId)]) {
    const { row = {}, docks = [] } = scene.find({ agentId, key: each }) ?? {};
    const route = routeInForce(row, docks);
    const person = docks.at(-1)?.person;
    if (isOutside(route)) return { route, ...(person && { dockedBy: { person } }) };
  }
  return nowhere(reason('next.noLatestChat'));
}

function systemDestination(scene: Scene, { session, deliverTo }: SystemSource): Destination {
  if (!deliverTo) return { route: null, cause: 'unasked', why: reason('next.onlyRecorded') };
  const { channel, to, ...rest } = deliverTo === 'last' ? ({} as Partial<ReplyRoute>) : deliverTo;
  if (channel && to) return { route: { channel, to, ...rest } };
  const latest = latestChat(scene, session);
  if (!latest.route) return latest;
  const fits = (!channel || channel === latest.route.channel) && (!to || to === recipientId(latest.route));
  return fits
    ? latest
    : nowhere(reason('next.latestIsOther', { named: channel ?? to ?? '', latest: routeLabel(latest.route) }));
}

/** Where the answer of a turn in `session` goes, while `docks` hold there. It is never another person's chat. */
export function destinationOf(scene: Scene, source: TurnSource, session: Session, docks: readonly Dock[]): Destination {
  if (source.kind === 'operator') return { route: { channel: WINDOW_CHANNEL } };
  let destination: Destination;
  if (source.kind === 'system') destination = systemDestination(scene, source);
  else {
    const from = replyRouteTo(source.address);
    const dock = dockFor(scene.config, source.address, docks);
    destination = dock ? { route: dock.route, dockedBy: { person: dock.person, from } } : { route: from };
  }
  if (!destination.route || maySend(scene.config, session, destination.route.channel)) return destination;
  return { route: null, cause: 'withheld', why: reason('turn.withheld') };
}
