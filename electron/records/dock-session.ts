import type { DockOffer, DockOutcome, SessionDetail } from '../../shared/api/sessions';
import { Failure } from '../../shared/failure';
import { type DockSubject, type DockTarget, decideDock, dockFields, dockTargets } from '../../shared/routing/dock';
import { nextTurn } from '../../shared/turn/next-turn';
import { dockOutlook } from '../../shared/turn/reach';
import { reason } from '../../shared/words';
import type { Transaction } from '../store/write-queue';
import type { FoundSession, SessionRecords } from './records';
import { bookkeeping, sceneIn, withSenders } from './session-facts';

type IsConnected = (channel: string) => boolean;

function subjectOf(records: SessionRecords, session: FoundSession): DockSubject {
  const docks = records.docks.of(session.row);
  const holding = nextTurn(sceneIn(records), { kind: 'operator', session }).docks;
  return { ...withSenders(session.store, session), docks, lapsed: docks.filter((dock) => !holding.includes(dock)) };
}

function offerOf(
  records: SessionRecords,
  session: FoundSession,
  target: DockTarget,
  isConnected: IsConnected,
): DockOffer {
  const { channel } = target.route;
  const { stranded, instead, passesOn } = dockOutlook(sceneIn(records), session, target.person);
  const warnings = [
    ...(isConnected(channel) ? [] : [reason('dock.notConnected', { channel })]),
    ...(stranded && !target.undocks ? [stranded] : target.warnings),
  ];
  return { ...target, warnings, ...(stranded && { instead }), ...(passesOn && !target.undocks && { passesOn }) };
}

export function dockOffers(
  records: SessionRecords,
  session: FoundSession,
  isConnected: IsConnected,
): SessionDetail['dock'] {
  const { targets, refusal } = dockTargets(records.home.config, subjectOf(records, session));
  return { targets: targets.map((target) => offerOf(records, session, target, isConnected)), refusal };
}

export async function dockSession(
  tx: Transaction,
  records: SessionRecords,
  session: FoundSession,
  request: Parameters<typeof decideDock>[2],
  isConnected: IsConnected,
): Promise<DockOutcome> {
  const { home } = records;
  const { key, row, store } = session;
  const { sessionId } = row;
  if (!sessionId) throw new Failure('refused', reason('store.unsafeId', { key }));
  const decision = decideDock(home.config, subjectOf(records, session), request, home.clock.nowMs());
  await records.docks.set(tx, sessionId, decision.docks);
  await store.commit(tx, [
    [key, { ...row, ...bookkeeping(home, store, row), ...dockFields(home.config, row, decision) }],
  ]);
  const { current, undocks, ...offer } = offerOf(records, session, decision.target, isConnected);
  return { sessionKey: key, sessionId, docked: !undocks, ...offer };
}
