import { attempt } from '../../shared/failure';
import { SECOND_MS } from '../../shared/time/units';
import type { KnownJob } from '../../shared/usage/routines';
import { uptimeMs } from '../store/breathe';
import { Usage } from '../usage/usage';
import type { ReadHandlers } from './handlers';
import type { Reading } from './reading';

export { usageOperations as operations } from '../../shared/api/usage';

const PROGRESS_EVERY_MS = SECOND_MS / 5;

/** Null where they are in the database of an OpenClaw that is not running, or cannot be read. */
async function jobsOf({ own, askServices }: Reading): Promise<readonly KnownJob[] | null> {
  if (own?.home.owner.kind === 'none') {
    const file = await attempt(() => own.cronFile.read());
    return file.ok ? file.value.jobs : null;
  }
  const services = await askServices?.();
  return services?.problems.length === 0 ? services.jobs : null;
}

export function readHandlers(reading: Reading): ReadHandlers<'usage'> {
  let toldAtMs = 0;
  const usage = new Usage(reading.source, (fraction) => {
    reading.closed.throwIfAborted();
    if (fraction === 1 || uptimeMs() - toldAtMs < PROGRESS_EVERY_MS) return;
    toldAtMs = uptimeMs();
    reading.emit('usage.progress', { fraction });
  });
  return {
    'usage.report': (query) => usage.report(query),
    'usage.turns': (query) => usage.turns(query),
    'usage.waste': async ({ dailyBudget }) => usage.waste(dailyBudget, await jobsOf(reading)),
  };
}
