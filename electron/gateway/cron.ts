import { Cron } from 'croner';
import type { CronJob } from '../../shared/api/cron';
import { Failure } from '../../shared/failure';
import { routeToRecipient } from '../../shared/routing/route';
import { wallTime } from '../../shared/time/zone';
import { reason } from '../../shared/words';
import type { Transaction } from '../store/write-queue';
import { currentRow } from './conversation';
import { cronSession } from './cron-jobs';
import type { Gateway } from './gateway';
import type { SystemOutcome } from './system-turn';

export function nextRunAt(
  { schedule, timeZone }: Pick<CronJob, 'schedule' | 'timeZone'>,
  afterMs: number,
): number | null {
  try {
    return new Cron(schedule, { timezone: timeZone }).nextRun(new Date(afterMs))?.getTime() ?? null;
  } catch (error) {
    throw new Failure(
      'invalid-input',
      reason('cron.badSchedule', { detail: (error as Error).message.replace(/^Cron\w+: /, '') }),
    );
  }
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
