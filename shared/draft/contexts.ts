import { directWriters } from '../access/writers';
import type { Config } from '../config/schema';
import { type Peer, peerAddress, peersSeen, personOf, uniquePeers } from '../routing/peers';
import { sessionHandle } from '../sessions/row';
import type { Pause } from '../time/pause';
import type { Moment } from '../time/zone';
import { type NextTurn, nextTurn } from '../turn/next-turn';
import { type Scene, sceneOf } from '../turn/scene';
import { amountOf, groupBy } from '../values';
import type { Arrival } from './routes';
import type { DraftSession } from './session';

const NAMES_SHOWN = 8;

/** Chats that come to share one session, or that cease to. */
export type SharingChange = Readonly<{
  key: string;
  /** The first few. */
  peers: readonly Peer[];
  peerCount: number;
  /** Linked ids count as one. */
  people: number;
}>;

/** Someone whose next message goes to another session than the one that holds their history. */
export type Stranding = Readonly<{
  peer: Peer;
  oldKey: string;
  newKey: string;
  /** What the next message finds there. */
  finds: 'nothing' | 'conversation' | 'expired';
  leftBehind: Readonly<{ startedAt: number; lastInteractionAt: number; tokens: number | null; expired: boolean }>;
}>;

export type ContextEffects = Readonly<{
  share: SharingChange[];
  separate: SharingChange[];
  strand: Stranding[];
  arrivals: Arrival[];
  /** The handles of sessions that everyone would leave. */
  abandoned: ReadonlySet<string>;
}>;

type Target = NextTurn & Readonly<{ handle: string }>;
type Move = Readonly<{ peer: Peer; from: Target; to: Target }>;

function targetOf(scene: Scene, peer: Peer): Target {
  const turn = nextTurn(scene, { kind: 'person', address: peerAddress(peer) });
  return { ...turn, handle: sessionHandle(turn) };
}

/** The sessions on one side that are several on the other. */
function regrouped(config: Config, moves: readonly Move[], one: 'from' | 'to'): SharingChange[] {
  const other = one === 'from' ? 'to' : 'from';
  return [...groupBy(moves, (move) => move[one].handle).values()]
    .filter((group) => new Set(group.map((move) => move[other].handle)).size > 1)
    .map((group) => ({
      key: group[0]?.[one].key ?? '',
      peers: group.slice(0, NAMES_SHOWN).map(({ peer }) => peer),
      peerCount: group.length,
      people: new Set(group.map(({ peer }) => personOf(config, peer))).size,
    }));
}

/** Counts those who have written, and those who may. */
export async function contextEffects(
  config: Config,
  draft: Config,
  sessions: readonly DraftSession[],
  moment: Moment,
  pause?: Pause,
): Promise<ContextEffects> {
  const routing = ({ session }: Config): string =>
    JSON.stringify([session?.scope, session?.dmScope, session?.identityLinks]);
  if (routing(config) === routing(draft))
    return { share: [], separate: [], strand: [], arrivals: [], abandoned: new Set() };

  const byHandle = new Map(sessions.map((session) => [sessionHandle(session), session]));
  await pause?.();
  const seen = peersSeen(config, sessions);
  const moves: Move[] = [];
  const saved = sceneOf(config, sessions, moment);
  const drafted = { ...saved, config: draft };
  await pause?.();
  for (const peer of uniquePeers([...seen, ...directWriters(config).flatMap(({ peers }) => peers)])) {
    moves.push({ peer, from: targetOf(saved, peer), to: targetOf(drafted, peer) });
    await pause?.();
  }

  const finds = ({ to }: Move): Stranding['finds'] => {
    if (to.continues) return 'conversation';
    return to.ends ? 'expired' : 'nothing';
  };

  const strand: Stranding[] = [];
  for (const move of moves) {
    const old = byHandle.get(move.from.handle);
    if (!old || move.from.handle === move.to.handle) continue;
    const { startedAt, lastInteractionAt } = old.times;
    const expired = move.from.ends !== null;
    const leftBehind = { startedAt, lastInteractionAt, tokens: amountOf(old.row.totalTokens) || null, expired };
    strand.push({ peer: move.peer, oldKey: old.key, newKey: move.to.key, finds: finds(move), leftBehind });
    await pause?.();
  }

  const reached = new Set(moves.map(({ to }) => to.handle));
  return {
    share: regrouped(draft, moves, 'to'),
    separate: regrouped(config, moves, 'from'),
    strand: strand.sort((a, b) => b.leftBehind.lastInteractionAt - a.leftBehind.lastInteractionAt),
    arrivals: moves.filter(({ from, to }) => from.handle !== to.handle),
    abandoned: new Set(moves.map(({ from }) => from.handle).filter((handle) => !reached.has(handle))),
  };
}
