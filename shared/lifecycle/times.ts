import type { SessionRow } from '../sessions/row';
import { amountOf } from '../values';
import type { Keep } from './keep';

export type SessionTimes = Readonly<{
  startedAt: number;
  lastInteractionAt: number;
  /** The start is a guess, such as the row's last write, which bookkeeping also moves. */
  estimated: boolean;
  /** Only where our own gateway decides the resets. */
  keep?: Keep;
}>;

/** A time later than now counts as absent: it was written under a wrong clock. */
export function sessionTimes(row: SessionRow, nowMs: number, headerTimeMs: () => number | undefined): SessionTimes {
  const past = (time: number | undefined): number | undefined =>
    time !== undefined && time <= nowMs ? time : undefined;
  const known = past(amountOf(row.sessionStartedAt) ?? headerTimeMs());
  const startedAt = known ?? past(amountOf(row.updatedAt)) ?? 0;
  const lastInteractionAt = past(amountOf(row.lastInteractionAt)) ?? startedAt;
  return { startedAt, lastInteractionAt, estimated: known === undefined || known === row.estimatedStartedAt };
}

/** Storing a guess keeps it from moving, and must not make a fact of it. */
export function startFields({ startedAt, estimated }: SessionTimes): SessionRow {
  return { sessionStartedAt: startedAt, ...(estimated && { estimatedStartedAt: startedAt }) };
}

/** Stored with any write that moves `updatedAt` without a person having spoken, so that it cannot extend the session. */
export function bookkeepingFields(row: SessionRow, times: SessionTimes, nowMs: number): SessionRow {
  return {
    ...(amountOf(row.sessionStartedAt) === undefined ? startFields(times) : { sessionStartedAt: row.sessionStartedAt }),
    lastInteractionAt: amountOf(row.lastInteractionAt) ?? times.lastInteractionAt,
    updatedAt: nowMs,
  };
}
