import type { Config } from '../config/schema';
import type { Address } from '../routing/address';
import { storedRoute } from '../routing/reply-route';
import type { Session, SessionRow } from '../sessions/row';
import { MINUTE_MS } from '../time/units';
import { nextHourOfDay, type Zone } from '../time/zone';
import { isRecord, own, textOf } from '../values';
import { type Reason, reason } from '../words';
import { type ResetPolicy, resetPolicy, type SessionType } from './policy';
import type { SessionTimes } from './times';

export type ResetStatus = Pick<ResetPolicy, 'mode' | 'atHour' | 'idleMinutes'> &
  Readonly<{
    /** The first millisecond at which the session is stale; null for never. */
    dueAt: number | null;
    /** Which of the two clocks runs out first. */
    cause: 'daily' | 'idle' | null;
    /** The deciding config path, or `default`. */
    rule: string;
    reason: Reason;
    /** Where a keep has put the reset off: the rule's own words. */
    ruleReason?: Reason;
  }>;

function sessionType(key: string, message?: Address): SessionType {
  // A Feishu topic stays in its group's session, unless its scope gives it a key of its own.
  const staysInGroup = message?.channel === 'feishu' && !key.includes(':topic:');
  const inThread = (message?.threadId && !staysInGroup) || message?.parentPeerId;
  if (inThread || /:thread:.|:telegram:.+:topic:./.test(key)) return 'thread';
  return /:(group|channel):/.test(key) || (message && message.chatType !== 'direct') ? 'group' : 'direct';
}

function isProviderOwned(row: SessionRow): boolean {
  const provider = (textOf(row.providerOverride) ?? textOf(row.modelProvider))?.toLowerCase();
  if (!provider) return false;
  const entryIn = (table: unknown): unknown => (isRecord(table) ? own(table, provider) : undefined);
  const binding = entryIn(row.cliSessionBindings);
  const legacy = provider === 'claude-cli' && row.claudeCliSessionId;
  return [isRecord(binding) && binding.sessionId, entryIn(row.cliSessionIds), legacy].some(textOf);
}

/** The channel that the next message is expected on. A dock moves the replies, and not the person. */
function expectedChannel(row: SessionRow): string | undefined {
  const docked = row.dockedFrom && (textOf(row.origin?.provider) ?? textOf(row.dockedFrom.channel));
  return (docked ?? storedRoute(row)?.channel ?? textOf(row.channel ?? row.provider))?.toLowerCase();
}

function resetByRule(
  config: Config,
  { key, row }: Pick<Session, 'key' | 'row'>,
  times: SessionTimes,
  zone: Zone,
  message?: Address,
): ResetStatus {
  const policy = resetPolicy(config, sessionType(key, message), message?.channel ?? expectedChannel(row));
  const { mode, atHour, idleMinutes, rules } = policy;
  const named = (rule: string): string | Reason => (rule === 'default' ? reason('reset.rule.default') : rule);
  const status = (cause: ResetStatus['cause'], dueAt: number | null, rule: string, why: Reason): ResetStatus => {
    return { mode, atHour, idleMinutes, dueAt, cause, rule, reason: why };
  };
  if (!policy.configured && isProviderOwned(row)) return status(null, null, 'default', reason('reset.providerOwned'));

  const daily = mode === 'daily' ? nextHourOfDay(times.startedAt, atHour, zone) : null;
  if (idleMinutes && mode !== 'none') {
    const idle = times.lastInteractionAt + idleMinutes * MINUTE_MS + 1;
    const why = reason('reset.idle', { minutes: idleMinutes, rule: named(rules.idle) });
    if (daily === null || idle < daily) return status('idle', idle, rules.idle, why);
  }
  if (daily === null) return status(null, null, rules.mode, reason('reset.never', { rule: named(rules.mode) }));
  return status('daily', daily, rules.daily, reason('reset.daily', { hour: atHour, rule: named(rules.daily) }));
}

/** When the session goes stale if nothing else happens. With `message`, by the policy of that message's chat. */
export function nextReset(
  config: Config,
  session: Pick<Session, 'key' | 'row'>,
  times: SessionTimes,
  zone: Zone,
  message?: Address,
): ResetStatus {
  const status = resetByRule(config, session, times, zone, message);
  if (!times.keep || status.dueAt === null) return status;
  const { untilMs } = times.keep;
  if (untilMs === null) return { ...status, dueAt: null, cause: null, reason: reason('reset.keptForGood') };
  return untilMs > status.dueAt
    ? { ...status, dueAt: untilMs, reason: reason('reset.kept', { rule: status.reason }), ruleReason: status.reason }
    : status;
}

export function isFresh({ dueAt }: Pick<ResetStatus, 'dueAt'>, nowMs: number): boolean {
  return dueAt === null || nowMs < dueAt;
}

/** A run that was cut short may have left a main transcript that its row does not know about. */
export function endedOddly(row: SessionRow): boolean {
  const { status = '' } = row;
  return ['killed', 'timeout'].includes(status) || (row.endedAt !== undefined && !['done', 'failed'].includes(status));
}
