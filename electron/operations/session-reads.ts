import type { RouteExplanation, SessionDetail, SessionListing, SessionRef } from '../../shared/api/sessions';
import type { ConfigEdit } from '../../shared/config/edit/edits';
import { allowedModels, defaultModel } from '../../shared/config/models';
import { contextBreakdown } from '../../shared/context/breakdown';
import { contextGrowth, entriesForGrowth, turnsLeft } from '../../shared/context/growth';
import { draftConfig } from '../../shared/draft/config';
import { Failure } from '../../shared/failure';
import { nextReset } from '../../shared/lifecycle/next-reset';
import type { Address } from '../../shared/routing/address';
import { routeMessage } from '../../shared/routing/route';
import { chooseLatest, type ListingQuery, listingOf, listSession } from '../../shared/sessions/listing';
import { reason } from '../../shared/words';
import { dockOffers } from '../records/dock-session';
import type { SessionSource } from '../sources/source';
import { listableStores, requireRules, sessionsIn, storeFailure, viewOf } from '../sources/views';
import type { Reading } from './reading';

export async function sessionListing(source: SessionSource, query: ListingQuery): Promise<SessionListing> {
  const stores = await listableStores(source, query);
  const unreadable = stores.flatMap((store) => storeFailure(store) ?? []);
  if (unreadable[0] && !query.allAgents) throw unreadable[0];

  const { config, problem } = source.rules;
  const nowMs = source.clock.nowMs();
  const { shown, totalCount } = chooseLatest(sessionsIn(stores), query, nowMs);
  await source.estimateTimes?.(shown.filter((session) => viewOf(source, session).reset?.dueAt));
  return listingOf(query, {
    stores,
    sessions: shown.map((session) => listSession(config, session.row, viewOf(source, session), nowMs)),
    totalCount,
    problems: [...(problem ? [new Failure('config-invalid', problem)] : []), ...unreadable, ...source.doubtsOf(stores)],
  });
}

export async function sessionDetail({ source, own }: Reading, ref: SessionRef): Promise<SessionDetail> {
  const session = await source.find(ref);
  const { agentId, row } = session;
  const [report, latest] = await Promise.all([source.promptReport(session), source.latestEntries(session)]);
  const entries = entriesForGrowth(latest);
  const { config } = source.rules;
  const { context } = viewOf(source, session);
  return {
    row,
    breakdown: contextBreakdown(report, context),
    growth: contextGrowth(entries),
    turnsLeft: turnsLeft(context, entries),
    models: allowedModels(config, agentId),
    defaultModel: defaultModel(config, agentId)?.ref ?? null,
    dock: own
      ? dockOffers(own.records, { ...session, store: own.records.stores.holding(session) }, own.isConnected)
      : { targets: [], refusal: reason('attach.no.dock') },
  };
}

export async function explainRoute(
  source: SessionSource,
  address: Address,
  edits?: readonly ConfigEdit[],
): Promise<RouteExplanation> {
  const config = edits ? draftConfig(requireRules(source), edits) : requireRules(source);
  const routing = routeMessage(config, address);
  const name = { agentId: routing.agentId, key: routing.sessionKey };
  const store = (await source.stores()).find(({ agentId }) => agentId === name.agentId);
  const stored = source.stateOf(name);
  const sessionUnknown = !stored && (store?.problem ?? source.refusal?.reason);
  const nowMs = source.clock.nowMs();
  const { row, times } = stored ?? { row: {}, times: { startedAt: nowMs, lastInteractionAt: nowMs, estimated: false } };
  return {
    ...routing,
    session: stored ? viewOf(source, { ...name, row }) : null,
    ...(sessionUnknown && { sessionUnknown }),
    reset: nextReset(config, { ...name, row }, times, source.clock.zone, address),
  };
}
