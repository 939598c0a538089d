import type { CronJob } from '../../shared/api/cron';
import { routeToRecipient } from '../../shared/routing/route';
import { invalidForm } from '../../shared/setup/forms';
import { nextRun, type Timing } from '../../shared/setup/schedule';
import { wallTime } from '../../shared/time/zone';
import type { Transaction } from '../store/write-queue';
import { currentRow } from './conversation';
import { cronSession } from './cron-jobs';
import type { Gateway } from './gateway';
import type { SystemOutcome } from './system-turn';

/** Null for a schedule that never comes. One that cannot be read is a failure. */
export function nextRunAt(timing: Timing, afterMs: number): number | null {
  const { atMs, fault } = nextRun(timing, afterMs);
  if (fault) throw invalidForm(fault.why);
  return atMs;
}

export async function runCronJob(gateway: Gateway, job: CronJob): Promise<SystemOutcome> {
  const { home, records } = gateway;
  const outcome = await gateway.runSystemTurn({
    session: cronSession(home, job),
    source: 'cron',
    anew: true,
    label: `Cron: ${job.name}`,
    text: `[cron:${job.id} ${job.name}] ${job.message}\nThe time is ${wallTime(home.clock.nowMs(), home.clock.zone)}.`,
    deliverTo: job.delivery && routeToRecipient(home.config, job.delivery.channel, job.delivery.to),
  });
  const { conversation, withheld } = outcome;
  // Nothing else that the run leaves would tell of it, and the policy may change.
  const noteWithheld = async (tx: Transaction): Promise<void> => {
    const store = await records.stores.writable(tx, conversation.store);
    if (currentRow(conversation)) await store.touch(tx, conversation.key, { replyWithheld: true });
  };
  if (withheld) await home.write(noteWithheld, { only: conversation.key }).catch(home.report);
  home.emit('cron.changed', null);
  return outcome;
}
