import { Failure } from '../failure';
import { reason } from '../words/index';

/**
 * A row of `sessions.json`, as OpenClaw writes it. Nothing checks a row on loading, so that none is ever dropped:
 * read its fields through `textOf` and `amountOf`.
 */
export type SessionRow = Readonly<{
  sessionId?: string;
  sessionFile?: string;
  updatedAt?: number;
  sessionStartedAt?: number;
  /** Ours. `sessionStartedAt` is a guess while the two are equal. */
  estimatedStartedAt?: number;
  lastInteractionAt?: number;
  usageFamilyKey?: string;
  usageFamilySessionIds?: readonly string[];
  chatType?: string;
  channel?: string;
  label?: string;
  subject?: string;
  groupChannel?: string;
  pinnedAt?: number;
  archivedAt?: number;
  origin?: Readonly<{
    label?: string;
    provider?: string;
    surface?: string;
    chatType?: string;
    from?: string;
    to?: string;
    accountId?: string;
    threadId?: string | number;
  }>;
  route?: Readonly<{
    channel?: string;
    accountId?: string;
    target?: { to?: string };
    thread?: { id?: string | number };
  }>;
  deliveryContext?: Readonly<{ channel?: string; to?: string; accountId?: string; threadId?: string | number }>;
  lastChannel?: string;
  lastTo?: string;
  /** Ours. The route that a dock replaced, which comes back when the dock ends. */
  dockedFrom?: Readonly<{ channel: string; to?: string; accountId?: string; threadId?: string }>;
  /** Ours. The operator chose the main session's route, for as long as that equals this. */
  chosenRoute?: Readonly<{ channel: string; to?: string; accountId?: string; threadId?: string }>;
  status?: string;
  model?: string;
  modelProvider?: string;
  modelOverride?: string;
  providerOverride?: string;
  totalTokens?: number;
  totalTokensFresh?: boolean;
  /** Ours. `totalTokens` is an estimate while the two are equal, so the mark lapses when OpenClaw runs a turn. */
  estimatedTotalTokens?: number;
  /** Ours. The send policy kept this cron run's answer from its chat. */
  replyWithheld?: boolean;
  contextTokens?: number;
  /** Ours. How many tokens the model counts for each that we estimate, where that is more than one. */
  tokenScale?: number;
  compactionCount?: number;
  [field: string]: unknown;
}>;

/** A row, with what names it. Keys are unique only within an agent, since each may have a `global`. */
export type Session = Readonly<{ agentId: string; key: string; row: SessionRow }>;

export type SessionName = Omit<Session, 'row'>;

/** One string for an agent and a key: what the window and events tell sessions apart by. */
export function sessionHandle({ agentId, key }: SessionName): string {
  return `${agentId}/${key}`;
}

/** An existing session. With `expectedSessionId`, only if it still holds that conversation. */
export function requireSession(name: SessionName, row: SessionRow | undefined, expectedSessionId?: string): Session {
  if (!row) throw new Failure('not-found', reason('home.unknownSession', { key: name.key }));
  if (expectedSessionId !== undefined && expectedSessionId !== row.sessionId) {
    throw new Failure('conflict', reason('home.sessionChanged'));
  }
  return { ...name, row };
}

/** As OpenClaw tells it. Only a listed row has `hasActiveRun`, and a stored `status` can be stale. */
export function isRunning({ hasActiveRun, status }: SessionRow): boolean {
  return typeof hasActiveRun === 'boolean' ? hasActiveRun : status === 'running';
}

export function pickFields(row: SessionRow, fields: readonly string[]): SessionRow {
  const picked: Record<string, unknown> = {};
  for (const field of fields) if (row[field] !== undefined) picked[field] = row[field];
  return picked;
}
