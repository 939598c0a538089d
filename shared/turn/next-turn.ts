import type { EndReason } from '../lifecycle/ending';
import { isKept } from '../lifecycle/keep';
import { isFresh, nextReset } from '../lifecycle/next-reset';
import { type Dock, outlives } from '../routing/dock';
import { routeMessage } from '../routing/route';
import { isSafeSessionId } from '../sessions/file-names';
import type { SessionName } from '../sessions/row';
import { type Reason, reason } from '../words';
import { type Destination, destinationOf } from './destination';
import type { Scene, SessionState, TurnSource } from './scene';

export type NextTurn = SessionName &
  Readonly<{
    /** Why the message is not taken, if so. Nothing below then happens. */
    refusal: Reason | null;
    /** The conversation that the model is given. Null where the turn starts one, from an empty context. */
    continues: string | null;
    /** Why the present conversation gives way, if there is one and it does. */
    ends: EndReason | null;
    /** The docks that hold in the turn's conversation. */
    docks: readonly Dock[];
    reply: Destination;
  }>;

type Fate = Pick<NextTurn, 'ends' | 'docks'>;

/** Even a stale session is reused by a system turn, which neither ends a life nor extends it. */
function fateOf(scene: Scene, source: TurnSource, key: string, state: SessionState): Fate {
  const { row, times, docks = [], cutShort } = state;
  if (source.kind === 'system') return source.anew ? { ends: { cause: 'rerun' }, docks: [] } : { ends: null, docks };
  if (source.resets) return { ends: { cause: 'manual' }, docks: [] };
  const status = nextReset(
    scene.config,
    { key, row },
    times,
    scene.zone,
    source.kind === 'person' ? source.address : undefined,
  );
  if (status.cause && !isFresh(status, scene.nowMs)) {
    const ends = { cause: status.cause, rule: status.rule, reason: status.reason };
    return { ends, docks: docks.filter((dock) => outlives(dock, status.dueAt)) };
  }
  return cutShort && !isKept(times.keep, scene.nowMs)
    ? { ends: { cause: 'interrupted', reason: reason('turn.interrupted') }, docks: [] }
    : { ends: null, docks };
}

function reached({ config }: Scene, source: TurnSource): SessionName & Pick<NextTurn, 'refusal'> {
  if (source.kind !== 'person') return { agentId: source.session.agentId, key: source.session.key, refusal: null };
  const { agentId, sessionKey: key, dropped, keyReason } = routeMessage(config, source.address);
  return { agentId, key, refusal: dropped ? keyReason : null };
}

/**
 * What the next turn from a source does: the session that it reaches, whether that rolls over, what the model sees and
 * where the reply goes. The gateway acts on this, and every sentence that promises one of them is taken from it.
 */
export function nextTurn(scene: Scene, source: TurnSource): NextTurn {
  const { agentId, key, refusal } = reached(scene, source);
  const state = scene.find({ agentId, key });
  const sessionId = state?.row.sessionId;
  const present = state && isSafeSessionId(sessionId) ? state : undefined;
  const { ends, docks } = present ? fateOf(scene, source, key, present) : { ends: null, docks: [] };
  const shelved = present?.row.archivedAt != null && source.kind !== 'system' && !source.resets;
  const row = { ...state?.row, ...(source.kind === 'person' && { chatType: source.address.chatType }) };
  return {
    agentId,
    key,
    refusal: refusal ?? (shelved ? reason('turn.archivedRow', { key }) : null),
    continues: present && !ends ? (sessionId ?? null) : null,
    ends,
    docks,
    reply: destinationOf(scene, source, { agentId, key, row }, docks),
  };
}
