import type { SessionListing, StoreChoice } from '../api/sessions';
import { sessionModel } from '../config/models';
import type { Config } from '../config/schema';
import type { Failure } from '../failure';
import { isKept } from '../lifecycle/keep';
import { isFresh } from '../lifecycle/next-reset';
import { parseKey } from '../routing/keys';
import { MINUTE_MS } from '../time/units';
import { amountOf, textOf } from '../values';
import { say } from '../words';
import { pickFields, type SessionRow } from './row';
import type { SessionView } from './view';

const COPIED_FIELDS = [
  ...['sessionId', 'sessionFile', 'sessionStartedAt', 'lastInteractionAt', 'label', 'status', 'systemSent'],
  ...['abortedLastRun', 'inputTokens', 'outputTokens', 'providerOverride', 'modelOverride', 'responseUsage'],
  ...['groupActivation', 'thinkingLevel', 'verboseLevel', 'traceLevel', 'reasoningLevel', 'elevatedLevel'],
  ...['spawnedBy', 'spawnedWorkspaceDir', 'spawnedCwd', 'parentSessionKey', 'forkedFromParent', 'spawnDepth'],
  ...['subagentRole', 'subagentControlScope'],
];

/** A row of `sessions --json`: OpenClaw's fields, and ours after them. */
export type ListedSession = SessionRow &
  Readonly<{
    key: string;
    agentId: string;
    ageMs: number | null;
    kind: string;
    name: string;
    replyRoute: SessionView['route'];
    docked: boolean;
    shelved?: true;
    stranded?: true;
    reset: Readonly<{
      mode: string;
      atHour: number;
      idleMinutes: number | null;
      dueAt: number | null;
      fresh: boolean;
      rule: string;
      cause: 'daily' | 'idle' | null;
      estimated: boolean;
      /** Set while it is kept: the time, or null for until released. */
      keptUntil?: number | null;
    }> | null;
    context: SessionView['context'];
  }>;

/** As OpenClaw lists it, which goes by the key: a webhook's run under a cron key is `cron` here. */
function listedKind({ key }: SessionView, row: SessionRow): string {
  if (key === 'global' || key === 'unknown') return key;
  if (parseKey(key).kind === 'cron') return 'cron';
  if (row.spawnedBy) return 'spawn-child';
  return row.chatType === 'group' || row.chatType === 'channel' || /:(group|channel):/.test(key) ? 'group' : 'direct';
}

export function listSession(config: Config, row: SessionRow, view: SessionView, nowMs: number): ListedSession {
  const { reset } = view;
  const { keep } = view.times;
  const totalTokens = amountOf(row.totalTokens);
  const next = sessionModel(config, view.agentId, row);
  const lastModel = row.modelOverride ? undefined : textOf(row.model);
  const listed = {
    key: view.key,
    updatedAt: view.updatedAt,
    ageMs: view.updatedAt === null ? null : nowMs - view.updatedAt,
    ...pickFields(row, COPIED_FIELDS),
    totalTokens: totalTokens ?? null,
    totalTokensFresh: totalTokens !== undefined && row.totalTokensFresh !== false,
    model: lastModel ?? next?.id ?? null,
    modelProvider: (lastModel && textOf(row.modelProvider)) ?? next?.provider ?? null,
    contextTokens: view.context.window,
    agentId: view.agentId,
    acpRuntime: view.kind === 'acp',
    agentRuntime: { id: 'auto', source: 'implicit' },
    kind: listedKind(view, row),
    name: say(view.name),
    replyRoute: view.route,
    docked: view.docked,
    ...(view.archived && { shelved: true }),
    ...(view.stranded && { stranded: true }),
    reset: reset && {
      mode: reset.mode,
      atHour: reset.atHour,
      idleMinutes: reset.idleMinutes,
      dueAt: reset.dueAt,
      fresh: isFresh(reset, nowMs),
      rule: reset.rule,
      cause: reset.cause,
      estimated: view.times.estimated,
      ...(isKept(keep, nowMs) && { keptUntil: keep.untilMs }),
    },
    context: view.context,
  };
  // OpenClaw lists an absent figure as null, where a stored row leaves it out.
  return listed as ListedSession;
}

export type ListingQuery = StoreChoice & Readonly<{ activeMinutes?: number; limit: number | null }>;

/** The sessions that a listing shows, latest first, and how many there were to choose from. */
export function chooseLatest<Item extends Readonly<{ row: SessionRow }>>(
  items: readonly Item[],
  { activeMinutes, limit }: ListingQuery,
  nowMs: number,
): { shown: Item[]; totalCount: number } {
  const updatedAt = ({ row }: Item): number => amountOf(row.updatedAt) ?? 0;
  const since = activeMinutes === undefined ? 0 : nowMs - activeMinutes * MINUTE_MS;
  const matching = items.filter((item) => updatedAt(item) >= since).sort((a, b) => updatedAt(b) - updatedAt(a));
  return { shown: matching.slice(0, limit ?? undefined), totalCount: matching.length };
}

type Listed = Required<Pick<SessionListing, 'stores' | 'sessions' | 'totalCount'>> &
  Readonly<{ problems: readonly Failure[] }>;

/** In the shape of OpenClaw's `sessions --json`. */
export function listingOf(query: ListingQuery, { stores, sessions, totalCount, problems }: Listed): SessionListing {
  const { allAgents, limit, activeMinutes = null } = query;
  return {
    ...(allAgents
      ? { path: null, stores: stores.map(({ agentId, path }) => ({ agentId, path })), allAgents }
      : { path: stores[0]?.path ?? null }),
    count: sessions.length,
    totalCount,
    limitApplied: limit,
    hasMore: sessions.length < totalCount,
    activeMinutes,
    sessions,
    ...(problems.length > 0 && { problems: problems.map((problem) => problem.toJSON()) }),
  };
}
