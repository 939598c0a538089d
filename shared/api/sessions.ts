import * as z from 'zod';
import { configEditsSchema } from '../config/edit/edits';
import type { ModelChoice } from '../config/models';
import type { ContextBreakdown } from '../context/breakdown';
import type { FailureData } from '../failure';
import type { ResetStatus } from '../lifecycle/next-reset';
import { addressSchema, channelName } from '../routing/address';
import type { DockTarget } from '../routing/dock';
import type { ReplyRoute } from '../routing/reply-route';
import type { Routing } from '../routing/route';
import type { ListedSession } from '../sessions/listing';
import type { SessionRow } from '../sessions/row';
import type { SessionView } from '../sessions/view';
import type { Reason } from '../words';
import { reads, writes } from './operation';

export const agentIdSchema = z.string().min(1).max(256);

/** `agentId` is needed only for a key that does not name its agent, such as `global`. */
export const sessionRef = z.object({ key: z.string().trim().min(1).max(2048), agentId: agentIdSchema.optional() });
export type SessionRef = z.infer<typeof sessionRef>;

/** With `expectedSessionId`, the action is refused if the conversation is no longer the one that was shown. */
const shownSession = sessionRef.extend({ expectedSessionId: z.string().max(256).optional() });
const manySessions = z.array(shownSession).min(1).max(100_000);

/** The command line's `--agent` and `--all-agents`. With neither, the default agent. */
export const storeChoice = z.object({ agentId: agentIdSchema.optional(), allAgents: z.boolean().optional() });
export type StoreChoice = z.infer<typeof storeChoice>;

export type ContextPoint = Readonly<{ atMs: number; promptTokens: number; estimated: boolean }>;

export type SessionDetail = Readonly<{
  row: SessionRow;
  breakdown: ContextBreakdown | null;
  /** The prompt size of the latest model calls, oldest first. */
  growth: readonly ContextPoint[];
  models: readonly ModelChoice[];
  defaultModel: string | null;
  dock: Readonly<{ targets: readonly DockTarget[]; refusal: Reason | null }>;
}>;

export type SessionListing = Readonly<{
  path: string | null;
  stores?: readonly Readonly<{ agentId: string; path: string }>[];
  allAgents?: true;
  count: number;
  totalCount: number;
  limitApplied: number | null;
  hasMore: boolean;
  activeMinutes: number | null;
  sessions: readonly ListedSession[];
  /** A broken config or an unreadable store; absent when there is none. */
  problems?: readonly FailureData[];
}>;

export type ResetOutcome = Readonly<{
  agentId: string;
  sessionKey: string;
  sessionId: string;
  previousSessionId: string | null;
  /** The earlier conversation's file name; null if nothing had been said in it, or if it cannot be restored. */
  archive: string | null;
  model: string | null;
}>;

export type DockOutcome = Readonly<{
  sessionKey: string;
  sessionId: string;
  person: string;
  route: ReplyRoute;
  /** False when replies went back to their original channel. */
  docked: boolean;
  warnings: readonly Reason[];
}>;

export type RouteExplanation = Routing &
  Readonly<{
    /** The session that exists under that key, if any. */
    session: SessionView | null;
    /** The rule that this message would be judged by, applied to that session, or else to one begun now. */
    reset: ResetStatus;
  }>;

export const sessionOperations = {
  'sessions.list': reads<SessionView[]>()(z.object({})),
  'sessions.listing': reads<SessionListing>()(
    storeChoice.extend({
      activeMinutes: z.number().positive().optional(),
      limit: z.int().positive().nullable().default(100),
    }),
  ),
  'sessions.detail': reads<SessionDetail>()(sessionRef),
  /** With `edits`, under the config as they would leave it. */
  'sessions.route': reads<RouteExplanation>()(addressSchema.extend({ edits: configEditsSchema.optional() })),
  'sessions.reset': writes<ResetOutcome>()(
    shownSession.extend({ model: z.string().trim().min(1).max(256).optional() }),
  ),
  'sessions.dock': writes<DockOutcome>()(
    shownSession.extend({ channel: channelName, person: z.string().trim().min(1).max(256).optional() }),
  ),
  /** A blank label takes the name away. */
  'sessions.rename': writes()(sessionRef.extend({ label: z.string().trim().max(512) })),
  'sessions.pin': writes()(z.object({ sessions: manySessions, pinned: z.boolean() })),
  /** The conversations go to the archive. */
  'sessions.delete': writes<{ deleted: number }>()(z.object({ sessions: manySessions })),
};

export type SessionEvents = {
  /** Only the rows that differ from what was last sent; `removed` holds handles. */
  'sessions.changed': { changed: SessionView[]; removed: string[] };
};
