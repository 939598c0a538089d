import type { Activity } from '../api/chat';
import type { Preferences } from '../api/desktop';
import type { FailedChannel } from '../api/home';
import { isNearLimit } from '../context/usage';
import type { SessionView } from '../sessions/view';
import { HOUR_MS, MINUTE_MS } from '../time/units';
import { type Reason, reason } from '../words';

/** No two notifications come closer than this. What happens in between waits, and is told together. */
export const ALERT_GAP_MS = 5 * MINUTE_MS;
const RESET_WARNING_MS = 15 * MINUTE_MS;
const RECENT_USE_MS = 6 * HOUR_MS;
/** A channel that is down fails every reply, and once an hour is enough to hear it. */
const FAILURE_REPEAT_MS = HOUR_MS;
const MAX_LINES = 3;

export type AlertMemory = Readonly<{
  lastAlertAtMs: number | null;
  /** The resets and full contexts that the operator knows of, for as long as they last. */
  told: ReadonlySet<string>;
  /** When each chat's failed delivery was last told. */
  failuresToldAtMs: ReadonlyMap<string, number>;
  /** Failed deliveries that wait for the gap to end, by chat. */
  waitingFailures: ReadonlyMap<string, Activity>;
}>;

/** `handle` is set when all of it concerns one session. */
export type Alert = Readonly<{ title: Reason; lines: readonly Reason[]; screen: Screen; handle?: string }>;
type Screen = 'sessions' | 'gateway';

export type AlertFacts = Readonly<{
  sessions: readonly SessionView[];
  /** Deliveries that failed since the last look. */
  failures: readonly Activity[];
  failedChannels?: readonly FailedChannel[];
  enabled: Preferences['notifications'];
  nowMs: number;
}>;

type Concern = Readonly<{
  kind: keyof AlertFacts['enabled'];
  id: string;
  handle?: string;
  title?: Reason;
  line: Reason;
}>;

export function isPeoplesChat(session: SessionView): boolean {
  return !session.automated && !session.archived;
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

function failureConcern([id, { session }]: [string, Activity]): Concern {
  const line = session ? reason('alert.delivery', { name: session.name }) : reason('alert.deliveryUnnamed');
  return { kind: 'delivery', id, handle: session?.handle, line };
}

/** It is told under the switch for failed deliveries, of which it is the worst. */
function channelConcern({ channel, accountId, reason: why }: FailedChannel): Concern {
  const title = reason('alert.channel', { channel });
  return {
    kind: 'delivery',
    id: `channel ${channel} ${accountId}`,
    title,
    line: reason('alert.channelWhy', { channel, why }),
  };
}

function toAlert(concerns: readonly Concern[]): Alert | null {
  const [first] = concerns;
  if (!first) return null;
  const more = concerns.length - MAX_LINES;
  const handle = concerns.every((concern) => concern.handle === first.handle) ? first.handle : undefined;
  return {
    title:
      concerns.length === 1
        ? (first.title ?? reason(`alert.${first.kind}Title`))
        : reason('alert.severalTitle', { n: concerns.length }),
    lines: [
      ...concerns.slice(0, MAX_LINES).map(({ line }) => line),
      ...(more > 0 ? [reason('alert.more', { more })] : []),
    ],
    ...(first.kind === 'delivery' ? { screen: 'gateway' } : { screen: 'sessions', handle }),
  };
}

/** A context that is already full when a home is opened has not just passed the mark. */
export function firstMemory(sessions: readonly SessionView[]): AlertMemory {
  const told = new Set(sessions.flatMap(contextConcern).map(({ id }) => id));
  return { lastAlertAtMs: null, told, failuresToldAtMs: new Map(), waitingFailures: new Map() };
}

/** Decides whether to notify now: at most one notification, holding everything that is new. */
export function gatherAlert(memory: AlertMemory, facts: AlertFacts): { alert: Alert | null; memory: AlertMemory } {
  const { enabled, nowMs } = facts;
  // The distance counts either way, so that a clock set back does not silence us until it catches up.
  const within = (atMs: number | null, spanMs: number): boolean => atMs !== null && Math.abs(nowMs - atMs) < spanMs;

  const chats = facts.sessions.filter(isPeoplesChat);
  const standing = [
    ...(facts.failedChannels ?? []).map(channelConcern),
    ...chats.flatMap((chat) => resetConcern(chat, nowMs)),
    ...chats.flatMap(contextConcern),
  ];
  // What is switched off counts as told, so that switching it on brings no backlog.
  const known = standing.filter(({ id, kind }) => memory.told.has(id) || !enabled[kind]);
  const told = new Set(known.map(({ id }) => id));

  const failuresToldAtMs = new Map([...memory.failuresToldAtMs].filter(([, atMs]) => within(atMs, FAILURE_REPEAT_MS)));
  const failed = facts.failures.map((failure) => [failure.session?.handle ?? '', failure] as const);
  const waitingFailures = new Map(
    [...memory.waitingFailures, ...failed].filter(([id]) => enabled.delivery && !failuresToldAtMs.has(id)),
  );

  const fresh = [...[...waitingFailures].map(failureConcern), ...standing.filter(({ id }) => !told.has(id))];
  const alert = within(memory.lastAlertAtMs, ALERT_GAP_MS) ? null : toAlert(fresh);
  if (!alert) return { alert, memory: { ...memory, told, failuresToldAtMs, waitingFailures } };
  for (const id of waitingFailures.keys()) failuresToldAtMs.set(id, nowMs);
  for (const { id } of standing) told.add(id);
  return { alert, memory: { lastAlertAtMs: nowMs, told, failuresToldAtMs, waitingFailures: new Map() } };
}
