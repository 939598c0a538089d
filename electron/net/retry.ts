import { setTimeout } from 'node:timers/promises';
import { SECOND_MS } from '../../shared/time/units';

const ATTEMPTS = 4;

/** An HTTP status that blames the moment and not the request. */
export function isBusyOrDown(status = 0): boolean {
  return status === 429 || status >= 500;
}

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

/** For a request that is safe to repeat. */
export async function withRetries(
  request: () => Promise<unknown>,
  mayPass: (error: unknown) => boolean,
  signal: AbortSignal,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await request();
      return;
    } catch (error) {
      if (attempt === ATTEMPTS || !mayPass(error)) throw error;
      await pause(backoffMs(attempt), signal);
      if (signal.aborted) throw error;
    }
  }
}
