import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/** For long loops: `await breathe()` lets the window and other turns run whenever a slice of time is used up. */
export function breather(): () => Promise<void> | undefined {
  let sliceEnd = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() < sliceEnd) return undefined;
    return setImmediate().then(() => {
      sliceEnd = performance.now() + SLICE_MS;
    });
  };
}
