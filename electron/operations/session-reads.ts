import type {
  ContextPoint,
  RouteExplanation,
  SessionDetail,
  SessionListing,
  StoreChoice,
} from '../../shared/api/sessions';
import { allowedModels, defaultModel } from '../../shared/config/models';
import { contextBreakdown } from '../../shared/context/breakdown';
import { Failure } from '../../shared/failure';
import { nextReset } from '../../shared/lifecycle/next-reset';
import type { Address } from '../../shared/routing/address';
import { dockTargets } from '../../shared/routing/dock';
import { routeMessage } from '../../shared/routing/route';
import { listSession } from '../../shared/sessions/listing';
import { MINUTE_MS } from '../../shared/time/units';
import { entryTimeMs, promptUsage } from '../../shared/transcript/entry';
import { amountOf } from '../../shared/values';
import { reason } from '../../shared/words';
import type { FoundSession, Home } from '../home/home';
import { timesOf, viewOf } from '../home/session-facts';
import { recentEntries } from '../store/transcript-file';

const GROWTH_POINTS = 60;

type ListingQuery = StoreChoice & Readonly<{ activeMinutes?: number; limit: number | null }>;

export async function sessionListing(home: Home, query: ListingQuery): Promise<SessionListing> {
  const { config, loaded, writeRefusal } = home;
  if (config.generation === 'sqlite' && writeRefusal) throw new Failure('read-only', writeRefusal);
  const { activeMinutes = null, limit, allAgents } = query;
  const stores = await home.stores.chosen(query);
  if (!allAgents) stores[0]?.assertReadable();

  const nowMs = home.clock.nowMs();
  const since = activeMinutes === null ? 0 : nowMs - activeMinutes * MINUTE_MS;
  const matching = stores
    .flatMap((store) =>
      Array.from(store.rows, ([key, row]) => ({ store, key, row, updatedAt: amountOf(row.updatedAt) ?? 0 })),
    )
    .filter(({ updatedAt }) => updatedAt >= since)
    .sort((a, b) => b.updatedAt - a.updatedAt);
  const sessions = matching
    .slice(0, limit ?? undefined)
    .map(({ store, key, row }) => listSession(config, row, viewOf(home, store, store.session(key, row)), nowMs));

  const problems = [
    ...(loaded.problem ? [new Failure('config-invalid', loaded.problem)] : []),
    ...stores.flatMap(({ problem }) => (problem ? [new Failure('store-unreadable', problem)] : [])),
  ];
  return {
    ...(allAgents
      ? { path: null, stores: stores.map(({ agentId, path }) => ({ agentId, path })), allAgents }
      : { path: stores[0]?.path ?? null }),
    count: sessions.length,
    totalCount: matching.length,
    limitApplied: limit,
    hasMore: sessions.length < matching.length,
    activeMinutes,
    sessions,
    ...(problems.length > 0 && { problems: problems.map((problem) => problem.toJSON()) }),
  };
}

function readGrowth(path: string | undefined): ContextPoint[] {
  const points: ContextPoint[] = [];
  for (const entry of path ? recentEntries(path) : []) {
    const usage = promptUsage(entry);
    if (usage && points.push({ ...usage, atMs: entryTimeMs(entry) ?? 0 }) === GROWTH_POINTS) break;
  }
  return points.reverse();
}

export function sessionDetail(
  home: Home,
  session: FoundSession,
  isConnected: (channel: string) => boolean,
): SessionDetail {
  const { config } = home;
  const { agentId, key, row, store } = session;
  const { context } = viewOf(home, store, session);
  const { targets, refusal } = dockTargets(config, { key, row, docks: home.docks.of(row) });
  const warned = targets.map((target) => {
    const { channel } = target.route;
    return isConnected(channel)
      ? target
      : { ...target, warnings: [reason('dock.notConnected', { channel }), ...target.warnings] };
  });
  return {
    row,
    breakdown: contextBreakdown(row.systemPromptReport, context.stale ? null : context.used),
    growth: readGrowth(store.transcriptPath(row)),
    models: allowedModels(config, agentId),
    defaultModel: defaultModel(config, agentId)?.ref ?? null,
    dock: { targets: warned, refusal },
  };
}

export async function explainRoute(home: Home, address: Address): Promise<RouteExplanation> {
  const config = home.requireConfig();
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
