import type { Sent } from '../access/waiting';
import type { Config } from '../config/schema';
import type { ReplyRoute } from '../routing/reply-route';
import { routeMessage } from '../routing/route';
import type { SessionName } from '../sessions/row';
import type { DockedBy } from '../turn/destination';
import type { SystemSource } from '../turn/scene';
import { type Language, type Reason, reason, type Text } from '../words';

/** A turn that no person wrote. It is plain data, so that it can wait in the inbox. */
export type SystemTurn = SystemSource &
  Readonly<{
    source: 'cron' | 'hook' | 'heartbeat' | 'probe';
    text: string;
    label?: string;
    model?: string;
    /** A turn with a receipt id runs once. */
    receiptId?: string;
  }>;

/** What waits in the inbox. `home` is the real path where the operator wrote it, which a copy of the home lacks. */
export type Arrival =
  | Sent
  | Readonly<{ operator: Readonly<{ session: SessionName; text: string; home: string; language?: Language }> }>
  | Readonly<{ system: SystemTurn }>;

/** A reply in the outbox. `sending` is on disk before each attempt, so after a crash it means "may have arrived". */
export type Outgoing = Readonly<{
  session: SessionName;
  sessionId: string;
  /** Its line in the transcript. The answer to a command has none. */
  entryId?: string;
  route: ReplyRoute;
  dockedBy?: DockedBy;
  text: string;
  state: 'waiting' | 'sending' | 'unsure' | 'failed';
  /** When its hour of retries began. */
  sinceMs: number;
  /** How many parts of a long reply have arrived. */
  partsSent: number;
  why?: Reason;
}>;

/** `retrying` goes out by itself. The other two wait for the operator. */
export type Undelivered = Readonly<{ state: 'retrying' | 'unsure' | 'failed'; why: Reason }>;

/** What a row shows. Each count is absent while it is 0. */
export type BacklogCounts = Readonly<{ waiting?: number; retrying?: number; undelivered?: number }>;

export function sessionOf(config: Config, arrival: Arrival): SessionName {
  if (!('message' in arrival)) return ('system' in arrival ? arrival.system : arrival.operator).session;
  const { agentId, sessionKey: key } = routeMessage(config, arrival.message);
  return { agentId, key };
}

/** `from` is null for the operator. */
export function describeArrival(arrival: Arrival): Readonly<{ from: Text | null; text: string }> {
  if ('operator' in arrival) return { from: null, text: arrival.operator.text };
  if ('system' in arrival)
    return { from: reason('backlog.webhook'), text: arrival.system.text.replace(/^\[.*\]\n/, '') };
  const { senderName, senderId, peerId, text } = arrival.message;
  return { from: senderName ?? senderId ?? peerId, text };
}

/** Nothing for a reply on its first attempt, which is no trouble yet. */
export function undelivered({ state, why }: Outgoing, serving: boolean): Undelivered | undefined {
  if (state === 'failed' || state === 'unsure') return { state, why: why ?? reason('turn.unsent') };
  if (serving)
    return why || state === 'waiting' ? { state: 'retrying', why: why ?? reason('outbox.behind') } : undefined;
  return state === 'sending'
    ? { state: 'unsure', why: reason('turn.unsent') }
    : { state: 'retrying', why: reason('outbox.untilServing') };
}
