import type { RouteExplanation, SessionDetail, SessionListing } from '../../shared/api/sessions';
import type { ConfigEdit } from '../../shared/config/edit/edits';
import { allowedModels, defaultModel } from '../../shared/config/models';
import { contextBreakdown } from '../../shared/context/breakdown';
import { contextGrowth } from '../../shared/context/growth';
import { draftConfig } from '../../shared/draft/config';
import { Failure } from '../../shared/failure';
import { nextReset } from '../../shared/lifecycle/next-reset';
import type { Address } from '../../shared/routing/address';
import { routeMessage } from '../../shared/routing/route';
import { chooseLatest, type ListingQuery, listingOf, listSession } from '../../shared/sessions/listing';
import { dockOffers } from '../home/dock-session';
import type { FoundSession, Home } from '../home/home';
import { timesOf, viewOf } from '../home/session-facts';
import { recentEntries } from '../store/transcript-file';

export async function sessionListing(home: Home, query: ListingQuery): Promise<SessionListing> {
  const { config, loaded, writeRefusal } = home;
  if (config.generation === 'sqlite' && writeRefusal) throw new Failure('read-only', writeRefusal);
  const stores = await home.stores.chosen(query);
  if (!query.allAgents) stores[0]?.assertReadable();

  const nowMs = home.clock.nowMs();
  const rows = stores.flatMap((store) => Array.from(store.rows, ([key, row]) => ({ store, key, row })));
  const { shown, totalCount } = chooseLatest(rows, query, nowMs);
  const sessions = shown.map(({ store, key, row }) =>
    listSession(config, row, viewOf(home, store, store.session(key, row)), nowMs),
  );

  const problems = [
    ...(loaded.problem ? [new Failure('config-invalid', loaded.problem)] : []),
    ...stores.flatMap(({ problem }) => (problem ? [new Failure('store-unreadable', problem)] : [])),
    ...stores.flatMap(({ journalFailure }) => journalFailure ?? []),
  ];
  return listingOf(query, { stores, sessions, totalCount, problems });
}

export function sessionDetail(
  home: Home,
  session: FoundSession,
  isConnected: (channel: string) => boolean,
): SessionDetail {
  const { config } = home;
  const { agentId, row, store } = session;
  const transcript = store.transcriptPath(row);
  const { context } = viewOf(home, store, session);
  return {
    row,
    breakdown: contextBreakdown(row.systemPromptReport, context.stale ? null : context.used),
    growth: contextGrowth(transcript ? recentEntries(transcript) : []),
    models: allowedModels(config, agentId),
    defaultModel: defaultModel(config, agentId)?.ref ?? null,
    dock: dockOffers(home, session, isConnected),
  };
}

export async function explainRoute(
  home: Home,
  address: Address,
  edits?: readonly ConfigEdit[],
): Promise<RouteExplanation> {
  const config = edits ? draftConfig(home.requireConfig(), edits) : home.requireConfig();
  const routing = routeMessage(config, address);
  const { agentId, sessionKey: key } = routing;
  const store = home.stores.of(agentId);
  if (config.generation === 'json') await store.refresh();
  const stored = store.rows.get(key);
  const row = stored ?? { sessionStartedAt: home.clock.nowMs() };
  return {
    ...routing,
    session: stored ? viewOf(home, store, { agentId, key, row }) : null,
    reset: nextReset(config, { key, row }, timesOf(home, store, row), home.clock.zone, address),
  };
}
