/** Runs work in order within a lane, and side by side across lanes. An idle lane takes no memory. */
export class Lanes {
  private readonly tails = new Map<string, Promise<unknown>>();

  run<Value>(lane: string, work: () => Promise<Value>): Promise<Value> {
    const result = (this.tails.get(lane) ?? Promise.resolve()).then(work);
    const forget = (): void => {
      if (this.tails.get(lane) === tail) this.tails.delete(lane);
    };
    const tail = result.then(forget, forget);
    this.tails.set(lane, tail);
    return result;
  }
}
