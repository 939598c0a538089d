import { SECOND_MS } from '../../shared/time/units';

type Watch = Readonly<{
  /** Resolves once the other side has answered. */
  probe(signal: AbortSignal): Promise<unknown>;
  limitSeconds(): number;
}>;

/** `signal` aborts when the other side has been silent for too long. */
export type Silence = Readonly<{ signal: AbortSignal; stop(): void }>;

/** Probes once a second. It counts ticks and not time, so that our own sleep or stall is not held against the other side. */
export function watchSilence({ probe, limitSeconds }: Watch): Silence {
  const tooLong = new AbortController();
  let silentSeconds = 0;
  let probing: AbortController | undefined;

  async function tick(): Promise<void> {
    if (++silentSeconds >= limitSeconds()) return tooLong.abort();
    if (probing) return;
    probing = new AbortController();
    try {
      await probe(probing.signal);
      silentSeconds = 0;
    } catch {
      // A probe that is refused is no answer either.
    }
    probing = undefined;
  }

  const timer = setInterval(tick, SECOND_MS);
  return {
    signal: tooLong.signal,
    stop(): void {
      clearInterval(timer);
      probing?.abort();
    },
  };
}
