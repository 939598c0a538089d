import { type Outages, outagesOf } from '../../shared/alerts/trouble';
import type { OpenClawJob, OpenClawServices } from '../../shared/api/home';
import { defaultAgentId } from '../../shared/config/agents';
import type { Config } from '../../shared/config/schema';
import { attempt } from '../../shared/failure';
import { periodText } from '../../shared/maintenance/reasons';
import { errorDetail } from '../../shared/redact';
import { cronKey } from '../../shared/routing/keys';
import { sessionHandle } from '../../shared/sessions/row';
import { amountOf, textOf } from '../../shared/values';
import { type Reason, reason, type Text } from '../../shared/words';
import { Signal } from '../home/signal';
import type { Connection } from '../sources/socket/connection';

const JOBS_AT_ONCE = 200;
const BUILT_IN_JOB = /^(heartbeat|skill-collection-review):/;

type Channel = OpenClawServices['channels'][number];

type ListedAccount = Readonly<
  { accountId?: string; lastError?: unknown; lastInboundAt?: unknown } & Partial<
    Record<'enabled' | 'configured' | 'running' | 'connected' | 'restartPending', boolean>
  >
>;

type ListedJob = Readonly<{
  id: string;
  name?: string;
  displayName?: string;
  declarationKey?: string;
  enabled?: boolean;
  agentId?: string;
  schedule?: Readonly<{ kind?: string; expr?: string; tz?: string; everyMs?: number }>;
  state?: Readonly<Record<string, unknown>>;
}>;

/** A Telegram error may quote the address that was called, which holds the bot's token. */
function detailOf(error: unknown): string | undefined {
  return textOf(error) && errorDetail(error, String(error).match(/\d{5,}:[\w-]{15,}/g) ?? []);
}

/** Each restart clears the error for a moment, so one that was down stays so until it has connected. */
function toChannel(channel: string, account: ListedAccount, before: readonly Channel[]): Channel {
  const { accountId = 'default', enabled, configured, running, connected, restartPending } = account;
  const common = {
    channel,
    accountId,
    botName: null,
    deliveryProblem: null,
    lastInboundAt: amountOf(account.lastInboundAt) ?? null,
  };
  if (enabled === false || configured === false) return { ...common, state: 'off', reason: reason('channel.disabled') };
  if (running && connected !== false) return { ...common, state: 'connected', reason: null };
  const detail = detailOf(account.lastError);
  const was = before.find((each) => each.channel === channel && each.accountId === accountId && isDown(each));
  const why = detail ? reason('openclaw.said', { detail }) : was?.reason;
  if (why) return { ...common, state: running || restartPending ? 'retrying' : 'failed', reason: why };
  return running
    ? { ...common, state: 'connecting', reason: null }
    : { ...common, state: 'off', reason: reason('openclaw.notStarted') };
}

function isDown({ state }: Channel): boolean {
  return state === 'failed' || state === 'retrying';
}

function scheduleOf({ schedule: { kind = '', expr, everyMs } = {} }: ListedJob): Text {
  if (everyMs) return reason('openclaw.every', { period: periodText(everyMs) });
  return kind === 'at' ? reason('openclaw.once') : (expr ?? kind);
}

/** OpenClaw lets no client edit the jobs that it makes from its config. */
function whyNotPaused(config: Config, { declarationKey = '' }: ListedJob): Reason | undefined {
  if (BUILT_IN_JOB.test(declarationKey)) return reason('openclaw.builtIn');
  return config.cron?.enabled === false ? reason('openclaw.cronOff') : undefined;
}

function toJob(config: Config, job: ListedJob): OpenClawJob {
  const { id, agentId = defaultAgentId(config), state = {} } = job;
  const enabled = job.enabled !== false && config.cron?.enabled !== false;
  const atMs = amountOf(state.lastRunAtMs);
  const failure = state.lastRunStatus === 'error' && (detailOf(state.lastError) ?? reason('trouble.noCause'));
  return {
    id,
    enabled,
    name: job.displayName ?? job.name ?? id,
    schedule: scheduleOf(job),
    timeZone: textOf(job.schedule?.tz),
    cannotPause: whyNotPaused(config, job),
    handle: sessionHandle({ agentId, key: cronKey(agentId, id) }),
    nextRunAt: (enabled && amountOf(state.nextRunAtMs)) || null,
    lastRun: atMs ? { atMs, ...(failure && { failure }), failuresInRow: amountOf(state.consecutiveErrors) ?? 0 } : null,
  };
}

/** OpenClaw's channels and cron jobs, as it last reported them. */
export class Services {
  known: OpenClawServices = { channels: [], jobs: [], problems: [] };
  readonly changed = new Signal();
  private reading?: Promise<OpenClawServices>;

  constructor(
    private readonly connection: Connection,
    private readonly config: () => Config,
  ) {}

  get outages(): Outages {
    const { channels, jobs } = this.known;
    const failedChannels = channels
      .filter(isDown)
      .flatMap(({ channel, accountId, reason: why }) => (why ? { channel, accountId, reason: why } : []));
    const failedJobs = jobs.flatMap(({ id, name, handle, enabled, lastRun }) =>
      enabled && lastRun?.failure ? { id, name, handle, reason: lastRun.failure } : [],
    );
    return outagesOf(failedChannels, failedJobs);
  }

  /** It never fails: a list that cannot be had stays as it was, with the reason. */
  read(): Promise<OpenClawServices> {
    this.reading ??= this.readBoth().finally(() => {
      this.reading = undefined;
    });
    return this.reading;
  }

  private async readBoth(): Promise<OpenClawServices> {
    const { known: before } = this;
    const [channels, jobs] = await Promise.all([attempt(() => this.readChannels()), attempt(() => this.readJobs())]);
    this.known = {
      channels: channels.ok ? channels.value : before.channels,
      jobs: jobs.ok ? jobs.value : before.jobs,
      problems: [channels, jobs].flatMap((each): Reason | [] => (each.ok ? [] : each.error.reason)),
    };
    if (JSON.stringify(this.known) !== JSON.stringify(before)) this.changed.send();
    return this.known;
  }

  private async readChannels(): Promise<Channel[]> {
    type Answer = Readonly<{ channelAccounts?: Readonly<Record<string, readonly ListedAccount[]>> }>;
    const { channelAccounts = {} } = await this.connection.request<Answer>('channels.status', {});
    return Object.entries(channelAccounts).flatMap(([channel, accounts]) =>
      accounts.map((account) => toChannel(channel, account, this.known.channels)),
    );
  }

  private async readJobs(): Promise<OpenClawJob[]> {
    type Page = Readonly<{ jobs: readonly ListedJob[]; hasMore?: boolean }>;
    const listed: ListedJob[] = [];
    for (let hasMore = true; hasMore; ) {
      const page = await this.connection.request<Page>('cron.list', {
        includeDisabled: true,
        limit: JOBS_AT_ONCE,
        offset: listed.length,
      });
      listed.push(...page.jobs);
      hasMore = page.hasMore === true && page.jobs.length > 0;
    }
    return listed.map((job) => toJob(this.config(), job));
  }
}
