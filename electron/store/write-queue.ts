/** The right to change the home, for as long as one `Home.write` lasts. Every function that writes there asks for it. */
class Transaction {
  readonly #assertOpen: () => void;

  constructor(
    assertOpen: () => void,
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

type Arrival = Readonly<{ scope: string | undefined; begin(): void }>;

/**
 * Runs writes one at a time. One that names a scope touches nothing outside it, and so may step aside while it waits
 * for the store to be rewritten. Its scope stays closed meanwhile, as does the home to any write that names none.
 */
export class WriteQueue {
  private readonly arrivals: Arrival[] = [];
  private readonly returning: (() => void)[] = [];
  private readonly begun = new Set<string | undefined>();
  private running = false;
  private lastReturned = false;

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
      return await work(new Transaction(assertOpen, (waiting) => (scope ? this.stepAside(waiting) : waiting)));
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

  private stepAside(waiting: Promise<void>): Promise<void> {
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

  /** Arrivals and returning writes alternate, so that a crowd back from one rewrite holds up no other chat. */
  private runNext(): void {
    if (this.running) return;
    const arrival = this.firstFree();
    this.lastReturned = this.returning.length > 0 && !(arrival && this.lastReturned);
    this.running = this.lastReturned || arrival !== undefined;
    if (this.lastReturned) this.returning.shift()?.();
    else if (arrival) {
      this.arrivals.splice(this.arrivals.indexOf(arrival), 1);
      this.begun.add(arrival.scope);
      arrival.begin();
    }
  }

  /** Nothing passes a write to the whole home, or a busy home would never get to it. */
  private firstFree(): Arrival | undefined {
    const first = this.arrivals.find(({ scope }) => !scope || !this.begun.has(scope));
    return first?.scope || this.begun.size === 0 ? first : undefined;
  }
}
