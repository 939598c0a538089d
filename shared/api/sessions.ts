import * as z from 'zod';
import { configEditsSchema } from '../config/edit/edits';
import type { ModelChoice } from '../config/models';
import type { ContextBreakdown } from '../context/breakdown';
import type { LargeThing } from '../context/largest';
import type { FailureData } from '../failure';
import type { ResetStatus } from '../lifecycle/next-reset';
import { addressSchema, channelName } from '../routing/address';
import type { DockTarget } from '../routing/dock';
import type { ReplyRoute } from '../routing/reply-route';
import type { Routing } from '../routing/route';
import type { ListedSession } from '../sessions/listing';
import type { SessionRow } from '../sessions/row';
import type { SessionView } from '../sessions/view';
import { DAY_MS } from '../time/units';
import type { NextTurn } from '../turn/next-turn';
import type { Elsewhere, Reach } from '../turn/reach';
import type { Reason } from '../words';
import { languageSchema, reads, writes } from './operation';

export const agentIdSchema = z.string().min(1).max(256);

/** `agentId` is needed only for a key that does not name its agent, such as `global`. */
export const sessionRef = z.object({ key: z.string().trim().min(1).max(2048), agentId: agentIdSchema.optional() });
export type SessionRef = z.infer<typeof sessionRef>;

/** As a listing or a search hit gave it. It is opaque, and holds for the home or gateway that gave it. */
export const conversationIdSchema = z.string().trim().min(1).max(4096);

/** With `expectedSessionId`, the action is refused if the conversation is no longer the one that was shown. */
const shownSession = sessionRef.extend({ expectedSessionId: z.string().max(256).optional() });
const modelName = z.string().trim().min(1).max(256);
/** An item of the session's current conversation, as a page gave it. */
const rewindTarget = shownSession.extend({ itemId: z.string().min(1).max(512) });
const LONGEST_KEEP_MS = 3650 * DAY_MS;
const manySessions = z.array(shownSession).min(1).max(100_000);

/** The command line's `--agent` and `--all-agents`. With neither, the default agent. */
export const storeChoice = z.object({ agentId: agentIdSchema.optional(), allAgents: z.boolean().optional() });
export type StoreChoice = z.infer<typeof storeChoice>;

export type ContextPoint = Readonly<{ atMs: number; promptTokens: number; estimated: boolean }>;

export type DockOffer = DockTarget &
  Readonly<{
    /** Set where none of the person's messages reach this session: the sessions that they do reach. */
    instead?: readonly Elsewhere[];
    /** The conversation has expired, and the dock passes to the one that the next message starts. */
    passesOn?: boolean;
  }>;

export type SessionDetail = Readonly<{
  row: SessionRow;
  breakdown: ContextBreakdown | null;
  /** The prompt size of the latest model calls, oldest first. */
  growth: readonly ContextPoint[];
  /** Before compaction starts, at the recent pace. */
  turnsLeft: number | null;
  models: readonly ModelChoice[];
  defaultModel: string | null;
  dock: Readonly<{ targets: readonly DockOffer[]; refusal: Reason | null }>;
}>;

/** `contextWindow` is the one that a turn would have, where that is known. */
export type ModelOffer = ModelChoice & Readonly<{ thinkingLevels: readonly string[] }>;

/** A null `thinkingLevel` leaves it to the gateway. */
export type ModelSetting = Readonly<{ model: string | null; thinkingLevel: string | null }>;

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
  /** For `sessions.undo`. */
  undoId?: string;
}>;

/** `archive` holds what was said between the switch and its undoing, if anything was. */
export type UndoneSwitch = Readonly<{
  sessionKey: string;
  sessionId: string | null;
  archive: string | null;
  warnings?: readonly Reason[];
}>;

/** What a rewind takes out of the context, the chosen message included. `tokens` is a rough figure. */
export type RewindPreview = Readonly<{
  opening: string;
  messages: number;
  tokens: number;
  compactions: number;
  senders: readonly string[];
}>;

export type RewindOutcome = Readonly<{ sessionKey: string; sessionId: string; undoId?: string }>;

/** `keptUntil` is null for until released, and absent once released. `dueAt` is the next reset, as it now stands. */
export type KeepOutcome = Readonly<{
  sessionKey: string;
  sessionId: string;
  kept: boolean;
  keptUntil?: number | null;
  dueAt: number | null;
}>;

export type DockOutcome = Pick<DockOffer, 'instead' | 'passesOn'> &
  Readonly<{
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
    /** Set where its store cannot be read, so that there may be one all the same. */
    sessionUnknown?: Reason;
    /** The rule that this message would be judged by, applied to that session, or else to one begun now. */
    reset: ResetStatus;
  }>;

const naming = { channel: z.string().max(64).optional(), to: z.string().max(512).optional() };

/** A heartbeat's `channel` and `to` stand in for its saved `target` and `to`. */
const turnSource = z.discriminatedUnion('source', [
  addressSchema.extend({ source: z.literal('person') }),
  z.object({ source: z.literal('heartbeat'), agentId: agentIdSchema.optional(), ...naming }),
  z.object({
    source: z.literal('hook'),
    agentId: agentIdSchema.optional(),
    name: z.string().max(200).optional(),
    ...naming,
  }),
]);
export type NamedSource = z.infer<typeof turnSource>;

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
  /** What the next turn from a source will do. It writes nothing. */
  'sessions.next': reads<NextTurn>()(turnSource),
  /** Whether anybody's message still comes to a session. With `conversationId` or `file`, as it would be with that conversation restored. */
  'sessions.reach': reads<Reach>()(
    sessionRef.extend({ conversationId: conversationIdSchema.optional(), file: z.string().max(255).optional() }),
  ),
  'sessions.reset': writes<ResetOutcome>()(shownSession.extend({ model: modelName.optional() })),
  /** The models that a session may change to, and what it has now. */
  'sessions.models': reads<ModelSetting & Readonly<{ offers: readonly ModelOffer[] }>>()(sessionRef),
  /** The conversation goes on. What is not given stays as it is. */
  'sessions.setModel': writes<ModelSetting>()(
    sessionRef.extend({ model: modelName.optional(), thinkingLevel: z.string().trim().min(1).max(64).nullish() }),
  ),
  'sessions.largest': reads<LargeThing[]>()(sessionRef),
  /** Fails as `sessions.rewind` would, where that can be told beforehand. */
  'sessions.checkRewind': reads<RewindPreview>()(rewindTarget),
  /** Takes the conversation back to before a message that a person wrote since the last reset. */
  'sessions.rewind': writes<RewindOutcome>()(rewindTarget),
  /** No rule resets the conversation for `forMs`, or without that, until it is released. */
  'sessions.keep': writes<KeepOutcome>()(
    shownSession.extend({ forMs: z.int().positive().max(LONGEST_KEEP_MS).optional(), release: z.boolean().optional() }),
  ),
  /** Takes back a reset, a restore or a rewind. What was said since is archived first. */
  'sessions.undo': writes<UndoneSwitch>()(
    z.object({ undoId: z.string().max(64), language: languageSchema.optional() }),
  ),
  /** Has a main session reply where `like` does, or nowhere. With `reset`, it also starts a new conversation. */
  'sessions.reroute': writes()(sessionRef.extend({ like: sessionRef.nullable(), reset: z.boolean().optional() })),
  'sessions.dock': writes<DockOutcome>()(
    shownSession.extend({ channel: channelName, person: z.string().trim().min(1).max(256).optional() }),
  ),
  /** A blank label takes the name away. */
  'sessions.rename': writes()(sessionRef.extend({ label: z.string().trim().max(512) })),
  'sessions.pin': writes()(z.object({ sessions: manySessions, pinned: z.boolean() })),
  'sessions.unshelve': writes()(z.object({ sessions: manySessions })),
  /** The conversations go to the archive. */
  'sessions.delete': writes<{ deleted: number }>()(z.object({ sessions: manySessions })),
};

export type SessionEvents = {
  /** Only the rows that differ from what was last sent; `removed` holds handles. */
  'sessions.changed': { changed: SessionView[]; removed: string[] };
};
