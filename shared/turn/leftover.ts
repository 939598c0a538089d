import { directWriters } from '../access/writers';
import { isMainKey } from '../routing/keys';
import {
  isCrowd,
  lastSender,
  type Peer,
  peerAddress,
  peerLabel,
  peersSeen,
  type SessionWithSenders,
  sendersOf,
} from '../routing/peers';
import { routeLabel, sameRoute } from '../routing/reply-route';
import { type SessionName, sessionHandle } from '../sessions/row';
import { type Reason, reason } from '../words';
import { nextTurn } from './next-turn';
import type { Scene } from './scene';

/** What a main session still has of people whom the rules have moved out of it. */
export type Leftover = SessionName & Readonly<{ sessionId: string | null; lines: readonly Reason[] }>;

/** Heartbeats go on running there, on whatever was said, and both they and plain webhooks follow its route. */
export function leftovers(scene: Scene, sessions: readonly SessionWithSenders[]): Leftover[] {
  const { config } = scene;
  const hasSeveralPeople = (): boolean =>
    isCrowd(config, [...peersSeen(config, sessions), ...directWriters(config).flatMap(({ peers }) => peers)]);

  return sessions
    .filter(({ key }) => isMainKey(key))
    .flatMap((main): Leftover[] => {
      const { agentId, key, row } = main;
      const hasLeft = (peer: Peer | undefined): boolean =>
        peer !== undefined &&
        sessionHandle(nextTurn(scene, { kind: 'person', address: peerAddress(peer) })) !== sessionHandle(main);
      const wrote = main.senders?.length ? sendersOf(main) : [];
      const mixed = isCrowd(config, wrote) && wrote.some(hasLeft);

      const { reply } = nextTurn(scene, { kind: 'system', session: main, deliverTo: 'last' });
      const chosen = reply.route && (reply.dockedBy || sameRoute(reply.route, row.chosenRoute ?? null));
      const byChance = reply.route && !chosen && hasLeft(lastSender(row)) && hasSeveralPeople();
      if (!mixed && !byChance) return [];
      const words = mixed && reason('next.leftover.words', { people: wrote.map(peerLabel).join(', ') });
      const route = reply.route && reason('next.leftover.route', { chat: routeLabel(reply.route) });
      return [{ agentId, key, sessionId: row.sessionId ?? null, lines: [words, route].flatMap((line) => line || []) }];
    });
}
