import { Cron } from 'croner';
import * as z from 'zod';
import { type CronJob, cronJobSchema } from '../../shared/api/cron';
import { undelivered } from '../../shared/chat/backlog';
import { defaultAgentId } from '../../shared/config/agents';
import { sessionModel } from '../../shared/config/models';
import { Failure } from '../../shared/failure';
import { normaliseAgentId } from '../../shared/routing/ids';
import { routeToRecipient } from '../../shared/routing/route';
import type { SessionName } from '../../shared/sessions/row';
import { wallTime } from '../../shared/time/zone';
import { textOf } from '../../shared/values';
import type { Text } from '../../shared/words';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { OwnFile } from '../home/own-file';
import type { FoundSession, SessionRecords } from '../records/records';
import { lastMessageOf } from '../records/session-facts';
import type { Transaction } from '../store/write-queue';
import { currentRow } from './conversation';
import type { Gateway } from './gateway';
import type { SystemOutcome } from './system-turn';

const cronFileSchema = z.object({ jobs: z.array(cronJobSchema).default([]) });

/** OpenClaw keeps its jobs in a database of its own, so ours are ours alone. */
export function cronFile(home: Home): OwnFile<z.infer<typeof cronFileSchema>> {
  return new OwnFile(home.dir, 'cron.json', cronFileSchema);
}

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

export function cronSession(home: Home, job: CronJob): SessionName {
  const agentId = job.agentId ? normaliseAgentId(job.agentId) : defaultAgentId(home.config);
  return { agentId, key: `agent:${agentId}:cron:${job.id}` };
}

/** Why a job's latest run came to nothing, from what it left: a reply that did not arrive, an error, or no reply. */
export function failureOfRun(records: SessionRecords, session: FoundSession): Text | undefined {
  const { row, store } = session;
  const reply = [...records.backlog.outbox.items.values()].find(({ sessionId }) => sessionId === row.sessionId);
  if (reply) return undelivered(reply, records.home.serving !== null)?.why;
  if (row.replyWithheld) return reason('turn.withheld');
  if (records.isBusy(session)) return undefined;
  const last = lastMessageOf(store, row)?.message;
  if (last?.role !== 'user')
    return row.status === 'failed' ? (textOf(last?.errorMessage) ?? reason('cron.unanswered')) : undefined;
  return reason(sessionModel(records.home.config, session.agentId, row) ? 'cron.unanswered' : 'turn.noModel');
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
