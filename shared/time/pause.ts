/** Called between the steps of a long job, so that its caller can let other work run. */
export type Pause = () => Promise<void> | undefined;

/** A long job that yields wherever it may be paused. */
export type Steps<Value = void> = Generator<void, Value>;

const ITEMS_A_STEP = 100;

export function* mapInSteps<Item, Out>(items: Iterable<Item>, each: (item: Item) => Out): Steps<Out[]> {
  const made: Out[] = [];
  for (const item of items) if (made.push(each(item)) % ITEMS_A_STEP === 0) yield;
  return made;
}

export async function runWithPauses<Value>(steps: Steps<Value>, pause?: Pause): Promise<Value> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await pause?.();
  }
}
