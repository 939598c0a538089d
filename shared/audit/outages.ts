import { failingTurns, whyRunFailed } from '../alerts/trouble';
import { reason } from '../words';
import type { AuditFacts } from './facts';
import type { Finding } from './finding';

function failedTurns({ sessions, nowMs }: AuditFacts): Finding[] {
  const { failed, unrecovered } = failingTurns(
    sessions.map(({ view }) => view),
    nowMs,
  );
  const isDown = unrecovered.length > 0;
  const [latest] = isDown ? unrecovered : failed;
  if (!latest) return [];
  const words = isDown ? 'trouble.turns' : 'trouble.leftUnanswered';
  return [
    {
      checkId: 'turns.failing',
      severity: isDown ? 'critical' : 'warn',
      title: isDown ? reason('trouble.turns') : reason('trouble.leftUnanswered', { amount: failed.length }),
      detail: reason(`${words}.detail`),
      evidence: (isDown ? unrecovered : failed).map((view) =>
        reason('trouble.named', { name: view.name, why: whyRunFailed(view) }),
      ),
      remediation: reason(`${words}.fix`),
      fix: { kind: 'session', handle: latest.handle, tab: 'conversation' },
    },
  ];
}

function failedChannels({ gateway }: AuditFacts): Finding[] {
  return (gateway?.failedChannels ?? []).map(({ channel, accountId, reason: why }) => ({
    checkId: `channels.${channel}.failed`,
    subject: accountId,
    severity: 'critical',
    title: reason('alert.channel', { channel }),
    detail: reason('audit.channelDown.detail'),
    evidence: [why],
    remediation: reason(gateway?.isOurs ? 'audit.channelDown.fix' : 'trouble.channel.fixInOpenClaw'),
    fix: { kind: 'gateway', section: 'channels' },
  }));
}

function failedJobs({ gateway }: AuditFacts): Finding[] {
  const jobs = gateway?.failedJobs ?? [];
  if (jobs.length === 0) return [];
  return [
    {
      checkId: 'cron.failing',
      severity: 'warn',
      title: reason('trouble.jobs', { amount: jobs.length }),
      detail: reason('trouble.jobs.detail'),
      evidence: jobs.map(({ name, reason: why }) => reason('trouble.named', { name, why })),
      remediation: reason('trouble.jobs.fix'),
      fix: { kind: 'gateway', section: 'cron' },
    },
  ];
}

/** Whether the agent is down. */
export function outageFindings(facts: AuditFacts): Finding[] {
  return [...failedChannels(facts), ...failedTurns(facts), ...failedJobs(facts)];
}
