import * as z from 'zod';
import { type CronJob, type CronJobView, cronJobSchema } from '../../shared/api/cron';
import type { FailedJob } from '../../shared/api/home';
import { undelivered } from '../../shared/chat/backlog';
import { defaultAgentId } from '../../shared/config/agents';
import { sessionModel } from '../../shared/config/models';
import { normaliseAgentId } from '../../shared/routing/ids';
import { cronKey } from '../../shared/routing/keys';
import { type SessionName, sessionHandle } from '../../shared/sessions/row';
import { amountOf, textOf } from '../../shared/values';
import { reason, type Text } from '../../shared/words';
import type { Home } from '../home/home';
import { OwnFile } from '../home/own-file';
import type { FoundSession, SessionRecords } from '../records/records';
import { lastWordOf } from '../records/session-facts';

const cronFileSchema = z.object({ jobs: z.array(cronJobSchema).default([]) });

/** OpenClaw keeps its jobs in a database of its own, so ours are ours alone. */
export function cronFile(home: Home): OwnFile<z.infer<typeof cronFileSchema>> {
  return new OwnFile(home.dir, 'cron.json', cronFileSchema);
}

export function cronSession(home: Home, job: CronJob): SessionName {
  const agentId = job.agentId ? normaliseAgentId(job.agentId) : defaultAgentId(home.config);
  return { agentId, key: cronKey(agentId, job.id) };
}

/** Why a job's latest run came to nothing, from what it left: a reply that did not arrive, an error, or no reply. */
function failureOfRun(records: SessionRecords, session: FoundSession): Text | undefined {
  const { row, store } = session;
  const reply = [...records.backlog.outbox.items.values()].find(({ sessionId }) => sessionId === row.sessionId);
  if (reply) return undelivered(reply, records.home.serving !== null)?.why;
  if (row.replyWithheld) return reason('turn.withheld');
  if (records.isBusy(session)) return undefined;
  const last = lastWordOf(store, row);
  if (last?.role !== 'user')
    return row.status === 'failed' ? (textOf(last?.errorMessage) ?? reason('cron.unanswered')) : undefined;
  return reason(sessionModel(records.home.config, session.agentId, row) ? 'cron.unanswered' : 'turn.noModel');
}

/** From the stores as last read. */
export function lastRunOfJob(records: SessionRecords, job: CronJob): CronJobView['lastRun'] {
  const session = cronSession(records.home, job);
  const store = records.stores.of(session.agentId);
  const row = store.rows.get(session.key);
  const atMs = amountOf(row?.sessionStartedAt);
  if (!row || atMs === undefined) return null;
  const failure = failureOfRun(records, { ...session, row, store });
  return { atMs, failed: failure !== undefined, ...(failure && { failure }), handle: sessionHandle(session) };
}

export function failedAmong(records: SessionRecords, jobs: readonly CronJob[]): FailedJob[] {
  return jobs.flatMap((job) => {
    const { failure, handle = '' } = (job.enabled && lastRunOfJob(records, job)) || {};
    return failure ? { id: job.id, name: job.name, handle, reason: failure } : [];
  });
}
