import { sessionModel } from '../config/models';
import type { Config } from '../config/schema';
import { isFresh } from '../lifecycle/next-reset';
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
    reset: Readonly<{
      mode: string;
      atHour: number;
      idleMinutes: number | null;
      dueAt: number | null;
      fresh: boolean;
      rule: string;
      cause: 'daily' | 'idle' | null;
      estimated: boolean;
    }> | null;
    context: SessionView['context'];
  }>;

function listedKind({ key, kind }: SessionView, row: SessionRow): string {
  if (key === 'global' || key === 'unknown') return key;
  if (kind === 'cron') return 'cron';
  if (row.spawnedBy) return 'spawn-child';
  return row.chatType === 'group' || row.chatType === 'channel' || /:(group|channel):/.test(key) ? 'group' : 'direct';
}

export function listSession(config: Config, row: SessionRow, view: SessionView, nowMs: number): ListedSession {
  const { reset } = view;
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
    reset: reset && {
      mode: reset.mode,
      atHour: reset.atHour,
      idleMinutes: reset.idleMinutes,
      dueAt: reset.dueAt,
      fresh: isFresh(reset, nowMs),
      rule: reset.rule,
      cause: reset.cause,
      estimated: view.times.estimated,
    },
    context: view.context,
  };
  // OpenClaw lists an absent figure as null, where a stored row leaves it out.
  return listed as ListedSession;
}
