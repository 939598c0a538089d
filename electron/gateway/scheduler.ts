import { DEFAULT_HEARTBEAT_PROMPT, heartbeatPlan, isWithinActiveHours } from '../../shared/chat/heartbeat';
import { configuredAgentIds } from '../../shared/config/agents';
import { sessionModel } from '../../shared/config/models';
import { mainKey } from '../../shared/routing/keys';
import { MINUTE_MS } from '../../shared/time/units';
import { wallTime } from '../../shared/time/zone';
import { heartbeatSource } from '../../shared/turn/sources';
import { momentOf } from '../home/clock';
import { ReportOnce } from '../home/report-once';
import { buildSystemPrompt } from '../models/system-prompt';
import { nextRunAt, runCronJob } from './cron';
import { cronFile, cronSession } from './cron-jobs';
import type { Gateway } from './gateway';

const TICK_MS = 250;
const SWEEP_EVERY_MS = 5 * MINUTE_MS;

/** `woken` runs it whatever the hour, as `/hooks/wake` asks. */
export async function runHeartbeat(gateway: Gateway, agentId: string, woken = false): Promise<void> {
  const { home, records, lanes, notices } = gateway;
  const { config, clock } = home;
  const plan = heartbeatPlan(config, agentId);
  const main = { agentId, key: mainKey(config, agentId) };
  const row = records.stores.of(agentId).rows.get(main.key);
  if (!sessionModel(config, agentId, row)) return;
  const hasNotices = notices.waitingFor({ ...main, row: row ?? {} }).length > 0;
  if (!woken && (lanes.isBusy(main) || !isWithinActiveHours(plan, momentOf(clock)))) return;
  // With no tools, no checklist and no news, the default heartbeat would only cost money.
  if (!plan.configured && !hasNotices) {
    const { report } = await buildSystemPrompt({ config, agentId, homeDir: home.dir });
    const checklist = report.injectedWorkspaceFiles.find(({ name }) => name === 'HEARTBEAT.md');
    if (!checklist?.injectedChars) return;
  }

  await gateway.runSystemTurn({
    ...heartbeatSource(config, agentId, plan, hasNotices),
    source: 'heartbeat',
    model: plan.model,
    text: `[Heartbeat, ${wallTime(clock.nowMs(), clock.zone)}] ${plan.prompt ?? DEFAULT_HEARTBEAT_PROMPT}`,
  });
}

type Task = Readonly<{ id: string; nextAfter(atMs: number): number | null; run(): Promise<unknown> }>;

/**
 * Runs cron jobs and heartbeats. It compares the clock with what is due, and sets no long timers, so after sleep or a
 * jump of the clock each task runs once at most.
 */
export class Scheduler {
  private due = new Map<string, number | null>();
  private lastTickMs = 0;
  private readonly troubles = new ReportOnce((error) => this.gateway.home.report(error));
  private readonly jobs;
  private readonly timer = setInterval(() => this.tick(), TICK_MS);

  constructor(
    private readonly gateway: Gateway,
    private readonly sweepCronRuns: () => Promise<void>,
  ) {
    this.jobs = cronFile(gateway.home);
    this.tick();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  /** A task's id holds its timing, so that an edit schedules it afresh. */
  private *tasks(): Generator<Task> {
    const { gateway } = this;
    const { home } = gateway;
    for (const agentId of configuredAgentIds(home.config)) {
      const { everyMs } = heartbeatPlan(home.config, agentId);
      const run = (): Promise<void> => runHeartbeat(gateway, agentId);
      if (everyMs > 0) yield { id: `heartbeat ${agentId} ${everyMs}`, nextAfter: (atMs) => atMs + everyMs, run };
    }
    if (home.config.cron?.enabled === false) return;
    yield { id: 'sweep', nextAfter: (atMs) => atMs + SWEEP_EVERY_MS, run: this.sweepCronRuns };
    for (const job of this.jobs.read().jobs.filter(({ enabled }) => enabled)) {
      const run = async (): Promise<unknown> =>
        gateway.lanes.isBusy(cronSession(home, job)) || runCronJob(gateway, job);
      yield { id: `cron ${job.id} ${job.schedule} ${job.timeZone}`, nextAfter: (atMs) => nextRunAt(job, atMs), run };
    }
  }

  private tick(): void {
    const { home } = this.gateway;
    if (home.writeRefusal) return;
    const nowMs = home.clock.nowMs();
    const wentBackFar = nowMs < this.lastTickMs - MINUTE_MS;
    const before = wentBackFar ? undefined : this.due;
    this.due = new Map();
    this.lastTickMs = nowMs;
    const errors: unknown[] = [];
    const alone = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        errors.push(error);
      }
    };
    const consider = (task: Task): void => {
      const dueAt = before?.get(task.id);
      const isDue = dueAt != null && dueAt <= nowMs;
      this.due.set(task.id, dueAt === undefined || isDue ? task.nextAfter(nowMs) : dueAt);
      if (isDue) task.run().catch(home.report);
    };
    alone(() => {
      for (const task of this.tasks()) alone(() => consider(task));
    });
    this.troubles.reportAll(errors);
  }
}
