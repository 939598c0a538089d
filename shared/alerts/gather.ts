import type { Activity } from '../api/chat';
import type { Preferences, Screen } from '../api/desktop';
import type { HomeState } from '../api/home';
import { isNearLimit } from '../context/usage';
import type { SessionView } from '../sessions/view';
import { HOUR_MS, MINUTE_MS } from '../time/units';
import { dollars } from '../usage/totals';
import { type Reason, reason } from '../words';
import { faultsOf, type Outages } from './trouble';

/** What happens within this time of a notification waits, and is told together. Only a fault or a long turn does not wait behind routine news. */
export const ALERT_GAP_MS = 5 * MINUTE_MS;
const RESET_WARNING_MS = 15 * MINUTE_MS;
const RECENT_USE_MS = 6 * HOUR_MS;
/** A channel that is down fails every reply, and once an hour is enough to hear it. */
const FAILURE_REPEAT_MS = HOUR_MS;
/** Longer than a restart of OpenClaw takes. */
const GONE_AFTER_MS = 2 * MINUTE_MS;
/** A turn with many tools takes a minute or two. */
const LONG_TURN_MS = 5 * MINUTE_MS;
const MAX_LINES = 3;

export type AlertMemory = Readonly<{
  lastAlertAtMs: number | null;
  lastFaultAtMs: number | null;
  /** Absent until an OpenClaw has been attached, null while it is, and then when it was found gone. */
  goneSinceMs?: number | null;
  /** The resets, full contexts and faults that the operator knows of, for as long as they last. */
  told: ReadonlySet<string>;
  /** When each fault, and each chat's failed delivery, was last told. */
  failuresToldAtMs: ReadonlyMap<string, number>;
  /** Failed deliveries that wait for the gap to end, by chat. */
  waitingFailures: ReadonlyMap<string, Activity>;
}>;

/** `handle` is set when all of it concerns one session. */
export type Alert = Readonly<{
  title: Reason;
  lines: readonly Reason[];
  screen: Screen;
  handle?: string;
  action?: 'keep';
}>;

export type SpentToday = Readonly<{ date: string; cost: number }>;

export type AlertFacts = Outages &
  Readonly<{
    sessions: readonly SessionView[];
    /** Deliveries that failed since the last look. */
    failures: readonly Activity[];
    home?: Pick<HomeState, 'mode' | 'modeReason' | 'stale' | 'serving'>;
    budget?: SpentToday & Readonly<{ limit: number }>;
    canKeep?: boolean;
    enabled: Preferences['notifications'];
    nowMs: number;
  }>;

type Concern = Readonly<{
  kind: keyof AlertFacts['enabled'] | 'budget';
  id: string;
  handle?: string;
  title?: Reason;
  screen?: Screen;
  line: Reason;
}>;

export function isPeoplesChat(session: SessionView): boolean {
  return !session.automated && !session.archived && !session.stranded;
}

function resetConcern(session: SessionView, nowMs: number): Concern[] {
  const { handle, name, reset, times, context } = session;
  if (reset?.dueAt == null || context.used === 0) return [];
  const leftMs = reset.dueAt - nowMs;
  const quietMs = nowMs - times.lastInteractionAt;
  if (leftMs <= 0 || leftMs > RESET_WARNING_MS || quietMs > RECENT_USE_MS) return [];
  // Under a short idle time, a chat would be "about to reset" in the middle of a conversation.
  if (reset.cause === 'idle' && quietMs < leftMs) return [];
  const line = reason('alert.reset', { name, minutes: Math.ceil(leftMs / MINUTE_MS) });
  return [{ kind: 'reset', id: `reset ${handle} ${reset.dueAt}`, handle, line }];
}

function contextConcern({ handle, name, sessionId, context }: SessionView): Concern[] {
  if (!isNearLimit(context)) return [];
  const code = context.source === 'estimate' ? 'alert.contextEstimate' : 'alert.context';
  const line = reason(code, { name, percent: context.percent ?? 0 });
  return [{ kind: 'context', id: `context ${handle} ${sessionId}`, handle, line }];
}

function longTurnConcern({ handle, name, busy, busySince }: SessionView, nowMs: number): Concern[] {
  if (!busy || !busySince || nowMs - busySince < LONG_TURN_MS) return [];
  const line = reason('alert.longTurn', { name, minutes: Math.floor((nowMs - busySince) / MINUTE_MS) });
  return [{ kind: 'longTurn', id: `turn ${handle} ${busySince}`, handle, line }];
}

function budgetConcern({ budget }: AlertFacts): Concern[] {
  if (!budget || budget.cost <= budget.limit) return [];
  const line = reason('waste.evidence.budget', { cost: dollars(budget.cost), budget: dollars(budget.limit) });
  return [{ kind: 'budget', id: `budget ${budget.date} ${budget.limit}`, line, screen: 'usage' }];
}

function failureConcern([id, { session }]: [string, Activity]): Concern {
  const line = session ? reason('alert.delivery', { name: session.name }) : reason('alert.deliveryUnnamed');
  return { kind: 'delivery', id, handle: session?.handle, line, screen: 'gateway' };
}

/** They are told under the switch for failed deliveries. */
function faultConcerns(facts: AlertFacts): Concern[] {
  return faultsOf(facts.sessions, facts, facts.nowMs).map(({ section, ...fault }) => ({
    ...fault,
    kind: 'delivery',
    screen: section && 'gateway',
  }));
}

function goneSince({ goneSinceMs }: AlertMemory, { home, nowMs }: AlertFacts): AlertMemory['goneSinceMs'] {
  if (!home || home.serving || home.mode === 'served') return undefined;
  if (home.mode === 'attached' && !home.stale) return null;
  return goneSinceMs === null ? nowMs : goneSinceMs;
}

function goneConcern(sinceMs: AlertMemory['goneSinceMs'], { home, nowMs }: AlertFacts): Concern[] {
  if (sinceMs == null || nowMs - sinceMs < GONE_AFTER_MS) return [];
  const line = home?.stale ?? home?.modeReason ?? reason('trouble.gone.stopped');
  return [{ kind: 'delivery', id: 'openclaw', title: reason('trouble.gone'), line }];
}

/** A reset by rule is routine, and is not counted among the things that need attention. */
function titleOf(concerns: readonly Concern[]): Reason {
  const pressing = concerns.filter(({ kind }) => kind !== 'reset');
  const [first] = pressing;
  if (!first)
    return concerns.length > 1 ? reason('alert.resetsTitle', { n: concerns.length }) : reason('alert.resetTitle');
  if (pressing.length > 1) return reason('alert.severalTitle', { n: pressing.length });
  return first.title ?? reason(`alert.${first.kind}Title`);
}

/** Where a click leads: to the remedy. */
function placeOf(first: Concern, concerns: readonly Concern[]): Pick<Alert, 'screen' | 'handle' | 'action'> {
  const { handle } = first;
  if (first.screen) return { screen: first.screen };
  if (concerns.every(({ kind }) => kind === 'reset'))
    return concerns.length > 1 ? { screen: 'schedule' } : { screen: 'sessions', handle, action: 'keep' };
  const isOfOne = first.kind === 'longTurn' || concerns.every((concern) => concern.handle === handle);
  return { screen: 'sessions', handle: isOfOne ? handle : undefined };
}

function toAlert(concerns: readonly Concern[], { canKeep }: AlertFacts): Alert | null {
  const [first] = concerns;
  if (!first) return null;
  const more = concerns.length - MAX_LINES;
  const place = placeOf(first, concerns);
  const offer = canKeep && (place.action ? 'alert.keepIt' : place.screen === 'schedule' && 'alert.keepThem');
  return {
    title: titleOf(concerns),
    lines: [
      ...concerns.slice(0, MAX_LINES).map(({ line }) => line),
      ...(more > 0 ? [reason('alert.more', { more })] : []),
      ...(offer ? [reason(offer)] : []),
    ],
    ...place,
  };
}

/** A context that is already full when a home is opened has not just passed the mark. */
export function firstMemory(sessions: readonly SessionView[]): AlertMemory {
  const told = new Set(sessions.flatMap(contextConcern).map(({ id }) => id));
  return { lastAlertAtMs: null, lastFaultAtMs: null, told, failuresToldAtMs: new Map(), waitingFailures: new Map() };
}

/** Decides whether to notify now: at most one notification, holding everything that is new. */
export function gatherAlert(memory: AlertMemory, facts: AlertFacts): { alert: Alert | null; memory: AlertMemory } {
  const { enabled, nowMs } = facts;
  // The distance counts either way, so that a clock set back does not silence us until it catches up.
  const within = (atMs: number | null, spanMs: number): boolean => atMs !== null && Math.abs(nowMs - atMs) < spanMs;

  const chats = facts.sessions.filter(isPeoplesChat);
  const goneSinceMs = goneSince(memory, facts);
  const standing = [
    ...facts.sessions.flatMap((session) => longTurnConcern(session, nowMs)),
    ...goneConcern(goneSinceMs, facts),
    ...faultConcerns(facts),
    ...budgetConcern(facts),
    ...chats.flatMap(contextConcern),
    ...chats.flatMap((chat) => resetConcern(chat, nowMs)),
  ];
  const failuresToldAtMs = new Map([...memory.failuresToldAtMs].filter(([, atMs]) => within(atMs, FAILURE_REPEAT_MS)));
  // What is switched off counts as told, so that switching it on brings no backlog.
  const known = standing.filter(({ id, kind }) => memory.told.has(id) || (kind !== 'budget' && !enabled[kind]));
  const told = new Set(known.map(({ id }) => id));

  const failed = facts.failures.map((failure) => [failure.session?.handle ?? '', failure] as const);
  const waitingFailures = new Map(
    [...memory.waitingFailures, ...failed].filter(([id]) => enabled.delivery && !failuresToldAtMs.has(id)),
  );

  // A fault seems to end whenever it is tried again, so one that comes back waits out its hour.
  const untold = standing.filter(({ id }) => !told.has(id) && !failuresToldAtMs.has(id));
  const fresh = [...[...waitingFailures].map(failureConcern), ...untold];
  const faults = fresh.filter(({ kind }) => kind === 'delivery');
  const hasFault = fresh.some(({ title, kind }) => title || kind === 'longTurn');
  const alert = within(hasFault ? memory.lastFaultAtMs : memory.lastAlertAtMs, ALERT_GAP_MS)
    ? null
    : toAlert(fresh, facts);
  if (!alert) return { alert, memory: { ...memory, goneSinceMs, told, failuresToldAtMs, waitingFailures } };
  for (const { id } of faults) failuresToldAtMs.set(id, nowMs);
  for (const { id } of untold) told.add(id);
  const lastFaultAtMs = hasFault ? nowMs : memory.lastFaultAtMs;
  return {
    alert,
    memory: { lastAlertAtMs: nowMs, lastFaultAtMs, goneSinceMs, told, failuresToldAtMs, waitingFailures: new Map() },
  };
}
