import { chatOf, type Doubling, doublings, type Replier } from '../audit/doubled';
import { sessionRoute } from '../routing/dock';
import { type Peer, peerAddress } from '../routing/peers';
import { type ReplyRoute, replyRouteTo } from '../routing/reply-route';
import { sessionHandle } from '../sessions/row';
import type { Pause } from '../time/pause';
import type { NextTurn } from '../turn/next-turn';
import type { DraftSession } from './session';

/** Someone whom the draft sends to another session, and their next turn there. */
export type Arrival = Readonly<{ peer: Peer; to: NextTurn }>;

/** A chat that both a main session and a session of its own would reply to. */
export type DoubledRoute = Readonly<{ route: ReplyRoute; mainKey: string; otherKeys: readonly string[] }>;

function asItIs({ agentId, key, row, docks = [] }: DraftSession): Replier {
  return { agentId, key, route: sessionRoute(row, docks), docked: docks.length > 0, chosenRoute: row.chosenRoute };
}

function afterArrival({ peer, to: { agentId, key, docks } }: Arrival): Replier {
  return { agentId, key, route: docks.at(-1)?.route ?? replyRouteTo(peerAddress(peer)), docked: docks.length > 0 };
}

function idOf({ main, route }: Doubling<Replier>): string {
  return `${sessionHandle(main)} ${chatOf(route)}`;
}

/** What Health would newly find once one of these people has written. Any of them may be the next to write. */
export async function newlyDoubled(
  sessions: readonly DraftSession[],
  arrivals: readonly Arrival[],
  pause?: Pause,
): Promise<DoubledRoute[]> {
  if (arrivals.length === 0) return [];
  const today = sessions.map(asItIs);
  const known = new Set(doublings(today).map(idOf));
  await pause?.();
  const all = doublings([...today, ...arrivals.map(afterArrival)]);
  await pause?.();
  return [...new Map(all.map((doubling) => [idOf(doubling), doubling]))]
    .filter(([id]) => !known.has(id))
    .map(([, { main, route, others }]) => ({
      route,
      mainKey: main.key,
      otherKeys: [...new Set(others.map(({ key }) => key))],
    }));
}
