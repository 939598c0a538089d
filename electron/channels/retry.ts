import { setTimeout } from 'node:timers/promises';
import { MINUTE_MS, SECOND_MS } from '../../shared/time/units';

const SEND_ATTEMPTS = 4;
/** A service that asks for a longer wait gets no retry: the failure is shown instead. */
export const MAX_SEND_WAIT_MS = 2 * MINUTE_MS;

/** Half a second after the first failure, doubling up to `mostMs`. */
export function backoffMs(failures: number, mostMs = 30 * SECOND_MS): number {
  return Math.min(250 * 2 ** failures, mostMs);
}

/** Waits, but no longer than until `signal` aborts. */
export function pause(waitMs: number, signal: AbortSignal): Promise<void> {
  return setTimeout(waitMs, undefined, { signal }).catch(() => {});
}

/** Waits for `work`, but no longer than `limitMs`. */
export async function within(limitMs: number, work: Promise<unknown>): Promise<void> {
  const timer = new AbortController();
  await Promise.race([work, pause(limitMs, timer.signal)]).finally(() => timer.abort());
}

/** `advice` says of an error whether to try again, or how many seconds the service asked us to wait. */
export async function sendWithRetries(
  send: () => Promise<unknown>,
  advice: (error: unknown) => boolean | number,
  signal: AbortSignal,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await send();
      return;
    } catch (error) {
      const advised = advice(error);
      const waitMs = typeof advised === 'number' ? advised * SECOND_MS : backoffMs(attempt);
      if (advised === false || attempt === SEND_ATTEMPTS || waitMs > MAX_SEND_WAIT_MS) throw error;
      await pause(waitMs, signal);
      if (signal.aborted) throw error;
    }
  }
}
