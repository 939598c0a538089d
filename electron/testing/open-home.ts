import { onTestFinished } from 'vitest';
import type { Backend } from '../../shared/api';
import { namedZone, type Zone } from '../../shared/time/zone';
import { openBackend } from '../backend/open';
import type { HomeOptions } from '../home/home';
import { type HomeLayout, TempHome } from './temp-home';

export const NOON = Date.parse('2026-06-10T12:00:00Z');

/** Stands still until a test sets `time`. */
export class TestClock {
  constructor(
    public time = NOON,
    readonly zone: Zone = namedZone('UTC'),
  ) {}

  nowMs(): number {
    return this.time;
  }
}

/** Removed when the test ends. */
export function tempHome(layout?: HomeLayout): TempHome {
  const files = new TempHome(layout);
  onTestFinished(() => files.remove());
  return files;
}

/** Closed when the test ends. It sees none of the environment that the tests run in. */
export async function backendOn(files: TempHome, options: Partial<HomeOptions> = {}): Promise<Backend> {
  const backend = await openBackend({ stateDir: files.dir, env: { OPENCLAW_HOME: files.dir }, ...options });
  onTestFinished(() => backend.close());
  return backend;
}

export async function openHome(
  layout?: HomeLayout,
  clock = new TestClock(),
): Promise<{ files: TempHome; clock: TestClock; backend: Backend }> {
  const files = tempHome(layout);
  return { files, clock, backend: await backendOn(files, { clock }) };
}
