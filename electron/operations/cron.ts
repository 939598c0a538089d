import { randomUUID } from 'node:crypto';
import type { CronJob, CronJobView } from '../../shared/api/cron';
import { Failure, unwrap } from '../../shared/failure';
import { nextRun, typedSchedule } from '../../shared/setup/schedule';
import { reason } from '../../shared/words';
import { nextRunAt, runCronJob } from '../gateway/cron';
import { lastRunOfJob } from '../gateway/cron-jobs';
import type { OwnHandlers } from './handlers';
import type { OwnHome } from './own-home';

export { cronOperations as operations } from '../../shared/api/cron';

function withJob(jobs: readonly CronJob[], job: CronJob): CronJob[] {
  return [...new Map([...jobs, job].map((each) => [each.id, each])).values()];
}

export function ownHandlers(own: OwnHome): OwnHandlers<'cron'> {
  const { home, records, cronFile: file } = own;

  function requireJob(id: string): CronJob {
    const job = file.read().jobs.find((each) => each.id === id);
    if (!job) throw new Failure('not-found', reason('cron.unknown', { id }));
    return job;
  }

  function viewOf(job: CronJob): CronJobView {
    const active = job.enabled && home.config.cron?.enabled !== false;
    return {
      ...job,
      nextRunAt: active ? nextRun(job, home.clock.nowMs()).atMs : null,
      lastRun: lastRunOfJob(records, job),
    };
  }

  async function change(edit: (jobs: CronJob[]) => CronJob[]): Promise<null> {
    await home.write((tx) => file.update(tx, ({ jobs }) => ({ jobs: edit(jobs) })));
    home.emit('cron.changed', null);
    return null;
  }

  return {
    'cron.list': async () => {
      await records.stores.refreshed();
      return file.read().jobs.map(viewOf);
    },

    'cron.save': async (input) => {
      const job = {
        ...input,
        id: input.id ?? randomUUID(),
        schedule: typedSchedule(input.schedule),
        agentId: input.agentId && records.stores.knownAgent(input.agentId),
      };
      // Refuses a schedule that cannot be read.
      nextRunAt(job, home.clock.nowMs());
      await change((jobs) => withJob(jobs, job));
      return { id: job.id };
    },

    'cron.remove': ({ id }) =>
      change((jobs) => {
        requireJob(id);
        return jobs.filter((job) => job.id !== id);
      }),

    'cron.pause': ({ id, paused }) => change((jobs) => withJob(jobs, { ...requireJob(id), enabled: !paused })),

    'cron.run': async ({ id }) => {
      const { conversation, result, undelivered, withheld } = await runCronJob(await own.gateway(), requireJob(id));
      unwrap(result);
      if (undelivered) throw new Failure(undelivered.code, undelivered.reason);
      if (withheld) throw new Failure('delivery-failed', reason('turn.withheld'));
      return { sessionKey: conversation.key, sessionId: conversation.sessionId };
    },
  };
}
