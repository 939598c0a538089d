import { setImmediate } from 'node:timers/promises';
import { mapInSteps, runWithPauses, type Steps } from '../../shared/time/pause';

/** A turn waits on the disk or a socket dozens of times, and each wait may cost it a whole slice. */
const SLICE_MS = 3;

/** A timer that only counts. `performance.now` is one too, but takes milliseconds to load. */
export const uptimeMs = (): number => process.uptime() * 1000;

/** For long loops: `await breathe()` lets the window and other turns run whenever a slice of time is used up. */
export function breather(): () => Promise<void> | undefined {
  let sliceEnd = uptimeMs() + SLICE_MS;
  return () => {
    if (uptimeMs() < sliceEnd) return undefined;
    return setImmediate().then(() => {
      sliceEnd = uptimeMs() + SLICE_MS;
    });
  };
}

export function inSlices<Value>(steps: Steps<Value>): Promise<Value> {
  return runWithPauses(steps, breather());
}

export function mapInSlices<Item, Out>(items: Iterable<Item>, each: (item: Item) => Out): Promise<Out[]> {
  return inSlices(mapInSteps(items, each));
}
