import type { DockOffer, DockOutcome, SessionDetail } from '../../shared/api/sessions';
import { Failure } from '../../shared/failure';
import { type DockSubject, type DockTarget, decideDock, dockFields, dockTargets } from '../../shared/routing/dock';
import { nextTurn } from '../../shared/turn/next-turn';
import { dockOutlook } from '../../shared/turn/reach';
import { reason } from '../../shared/words';
import type { Transaction } from '../store/write-queue';
import type { FoundSession, Home } from './home';
import { bookkeeping, sceneIn, withSenders } from './session-facts';

type IsConnected = (channel: string) => boolean;

function subjectOf(home: Home, session: FoundSession): DockSubject {
  const docks = home.docks.of(session.row);
  const holding = nextTurn(sceneIn(home), { kind: 'operator', session }).docks;
  return { ...withSenders(session.store, session), docks, lapsed: docks.filter((dock) => !holding.includes(dock)) };
}

function offerOf(home: Home, session: FoundSession, target: DockTarget, isConnected: IsConnected): DockOffer {
  const { channel } = target.route;
  const { stranded, instead, passesOn } = dockOutlook(sceneIn(home), session, target.person);
  const warnings = [
    ...(isConnected(channel) ? [] : [reason('dock.notConnected', { channel })]),
    ...(stranded && !target.undocks ? [stranded] : target.warnings),
  ];
  return { ...target, warnings, ...(stranded && { instead }), ...(passesOn && !target.undocks && { passesOn }) };
}

export function dockOffers(home: Home, session: FoundSession, isConnected: IsConnected): SessionDetail['dock'] {
  const { targets, refusal } = dockTargets(home.config, subjectOf(home, session));
  return { targets: targets.map((target) => offerOf(home, session, target, isConnected)), refusal };
}

export async function dockSession(
  tx: Transaction,
  home: Home,
  session: FoundSession,
  request: Parameters<typeof decideDock>[2],
  isConnected: IsConnected,
): Promise<DockOutcome> {
  const { key, row, store } = session;
  const { sessionId } = row;
  if (!sessionId) throw new Failure('refused', reason('store.unsafeId', { key }));
  const decision = decideDock(home.config, subjectOf(home, session), request, home.clock.nowMs());
  await home.docks.set(tx, sessionId, decision.docks);
  await store.commit(tx, [
    [key, { ...row, ...bookkeeping(home, store, row), ...dockFields(home.config, row, decision) }],
  ]);
  const { current, undocks, ...offer } = offerOf(home, session, decision.target, isConnected);
  return { sessionKey: key, sessionId, docked: !undocks, ...offer };
}
