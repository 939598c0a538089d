import { uptimeMs } from './breathe';

/** The right to change the home, for as long as one `Home.write` lasts. Every function that writes there asks for it. */
class Transaction {
  readonly #assertOpen: () => void;

  constructor(
    assertOpen: () => void,
    /** It names its scope, and so need not be the only write under way. */
    readonly isShared: boolean,
    /** Lets writes to other sessions run until `waiting` settles. A write to the whole home lets none. */
    readonly stepAsideFor: (waiting: Promise<void>) => Promise<void>,
  ) {
    this.#assertOpen = assertOpen;
  }

  /** Call it before touching a file. */
  assertOpen(): void {
    this.#assertOpen();
  }
}

// Only the type leaves this file, so nothing else can make one.
export type { Transaction };

/** Long enough for the rest of a turn. */
const CROWD_MS = 60_000;

type QueuedWrite = Readonly<{ scope: string | undefined; begin(): void }>;

/**
 * Runs writes one at a time. One that names a scope touches nothing outside it, and so may step aside while it waits
 * for the store to be rewritten. Its scope stays closed meanwhile, as does the home to any write that names none.
 */
export class WriteQueue {
  private readonly arrivals: QueuedWrite[] = [];
  private readonly returning: (() => void)[] = [];
  private readonly begun = new Set<string | undefined>();
  private running = false;
  private lastWasCrowd = false;
  /** The scopes that have lately stepped aside, and until when, oldest first. Hundreds come back from one rewrite. */
  private readonly crowd = new Map<string, number>();

  /** `assertHeld` throws once the home is no longer there to be written. */
  constructor(private readonly assertHeld: () => void) {}

  /** Some write has stepped aside, and is not yet done. */
  get hasOverlap(): boolean {
    return this.begun.size > Number(this.running);
  }

  async run<Value>(work: (tx: Transaction) => Promise<Value>, scope?: string): Promise<Value> {
    await new Promise<void>((begin) => {
      this.arrivals.push({ scope, begin });
      this.runNext();
    });
    let open = true;
    const assertOpen = (): void => {
      if (!open) throw new Error('A transaction was used after its write had ended.');
      this.assertHeld();
    };
    try {
      return await work(
        new Transaction(assertOpen, Boolean(scope), (waiting) => (scope ? this.stepAside(scope, waiting) : waiting)),
      );
    } finally {
      open = false;
      this.begun.delete(scope);
      this.giveWay();
    }
  }

  /** Resolves once the writes asked for so far have ended. */
  settled(): Promise<void> {
    return this.run(async () => {});
  }

  private stepAside(scope: string, waiting: Promise<void>): Promise<void> {
    this.joinCrowd(scope);
    this.giveWay();
    return waiting.finally(
      () =>
        new Promise<void>((resume) => {
          this.returning.push(resume);
          this.runNext();
        }),
    );
  }

  private giveWay(): void {
    this.running = false;
    this.runNext();
  }

  private isInCrowd(scope: string, nowMs: number): boolean {
    return nowMs < (this.crowd.get(scope) ?? 0);
  }

  private joinCrowd(scope: string): void {
    this.crowd.delete(scope);
    this.crowd.set(scope, uptimeMs() + CROWD_MS);
    for (const [oldest] of this.crowd) {
      if (this.isInCrowd(oldest, uptimeMs())) break;
      this.crowd.delete(oldest);
    }
  }

  /** The crowd and the others alternate. Within the crowd, the turns that have begun end before more do. */
  private runNext(): void {
    if (this.running) return;
    // One reading of the time, or a scope that leaves the crowd between the two looks would be found by neither.
    const nowMs = uptimeMs();
    const [other, inCrowd] = [this.firstFree(false, nowMs), this.firstFree(true, nowMs)];
    this.lastWasCrowd = (inCrowd !== undefined || this.returning.length > 0) && !(other && this.lastWasCrowd);
    const arrival = this.lastWasCrowd ? inCrowd : other;
    this.running = this.lastWasCrowd || other !== undefined;
    if (arrival) {
      this.arrivals.splice(this.arrivals.indexOf(arrival), 1);
      this.begun.add(arrival.scope);
      arrival.begin();
    } else this.returning.shift()?.();
  }

  /** Nothing passes a write to the whole home, or a busy home would never get to it. */
  private firstFree(inCrowd: boolean, nowMs: number): QueuedWrite | undefined {
    const isFree = ({ scope }: QueuedWrite): boolean =>
      !scope || (!this.begun.has(scope) && this.isInCrowd(scope, nowMs) === inCrowd);
    const first = this.arrivals.find(isFree);
    if (first?.scope) return first;
    return !inCrowd && this.begun.size === 0 && first === this.arrivals[0] ? first : undefined;
  }
}
