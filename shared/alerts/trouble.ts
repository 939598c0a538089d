import type { FailedChannel, FailedJob, HomeState } from '../api/home';
import type { SessionView } from '../sessions/view';
import { DAY_MS } from '../time/units';
import { type Reason, reason, type Text } from '../words';

/** What a gateway reports as broken. */
export type Outages = Pick<HomeState, 'failedChannels' | 'failedJobs'>;

/** An empty list is left out. */
export function outagesOf(failedChannels: readonly FailedChannel[], failedJobs: readonly FailedJob[]): Outages {
  return { ...(failedChannels.length > 0 && { failedChannels }), ...(failedJobs.length > 0 && { failedJobs }) };
}

export type FailingTurns = Readonly<{
  /** The sessions whose latest turn failed within a day, latest first. */
  failed: readonly SessionView[];
  /** Those of them whose agent has had no answer from that model since. */
  unrecovered: readonly SessionView[];
}>;

export function whyRunFailed({ lastRun }: SessionView): Text {
  return lastRun?.error ?? reason('trouble.noCause');
}

/** A cron run is told of as its job, and a model's test where it was asked for. */
export function failingTurns(sessions: Iterable<SessionView>, nowMs: number): FailingTurns {
  const failed: SessionView[] = [];
  const answeredAt = new Map<string, number>();
  const endOf = ({ lastRun }: SessionView): number => lastRun?.atMs ?? 0;
  const modelOf = ({ agentId, model }: SessionView): string => `${agentId} ${model}`;
  for (const session of sessions) {
    const { lastRun, kind, archived } = session;
    if (nowMs - endOf(session) > DAY_MS) continue;
    if (lastRun?.outcome === 'done')
      answeredAt.set(modelOf(session), Math.max(endOf(session), answeredAt.get(modelOf(session)) ?? 0));
    if (lastRun?.outcome === 'failed' && !archived && kind !== 'cron' && kind !== 'probe') failed.push(session);
  }
  failed.sort((a, b) => endOf(b) - endOf(a));
  return { failed, unrecovered: failed.filter((each) => endOf(each) >= (answeredAt.get(modelOf(each)) ?? 0)) };
}

/** One thing that is broken, as the top bar and a notification tell it. It leads to a session or a part of the Gateway screen. */
export type Fault = Readonly<{
  id: string;
  title: Reason;
  line: Reason;
  handle?: string;
  section?: 'channels' | 'cron';
}>;

/** However many chats a failing model leaves unanswered, it is one fault. */
export function faultsOf(sessions: Iterable<SessionView>, outages: Outages, nowMs: number): Fault[] {
  const { failedChannels = [], failedJobs = [] } = outages;
  const turns = failingTurns(sessions, nowMs).unrecovered.slice(0, 1);
  return [
    ...failedChannels.map(
      ({ channel, accountId, reason: why }): Fault => ({
        id: `channel ${channel} ${accountId}`,
        title: reason('alert.channel', { channel }),
        line: reason('alert.channelWhy', { channel, why }),
        section: 'channels',
      }),
    ),
    ...turns.map((latest) => ({
      id: 'turns',
      title: reason('trouble.turns'),
      line: reason('trouble.named', { name: latest.name, why: whyRunFailed(latest) }),
      handle: latest.handle,
    })),
    ...failedJobs.map(
      ({ id, name, reason: why }): Fault => ({
        id: `job ${id}`,
        title: reason('trouble.jobs', { amount: 1 }),
        line: reason('trouble.named', { name, why }),
        section: 'cron',
      }),
    ),
  ];
}

/** What keeps a session from being answered, for its row. */
export function troubleOf(session: SessionView, { failedChannels, failedJobs }: Outages): Reason | null {
  const { route, handle, archived, lastRunFailed, busy } = session;
  const down = failedChannels?.find(
    ({ channel, accountId }) => channel === route?.channel && accountId === (route.accountId ?? accountId),
  );
  if (down && !archived) return reason('trouble.row.channel', { channel: down.channel, why: down.reason });
  if (busy) return null;
  const job = failedJobs?.find((each) => each.handle === handle);
  return job || lastRunFailed ? reason('trouble.row.run', { why: job?.reason ?? whyRunFailed(session) }) : null;
}
