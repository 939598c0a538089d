import { heartbeatPlan } from '../chat/heartbeat';
import { hookSettings } from '../chat/hooks';
import { configuredAgentIds, defaultAgentId } from '../config/agents';
import { mainKey } from '../routing/keys';
import { sessionHandle } from '../sessions/row';
import { nextTurn } from '../turn/next-turn';
import { takesDirectMessages } from '../turn/reach';
import type { Scene, SystemSource } from '../turn/scene';
import { heartbeatSource } from '../turn/sources';
import { reason } from '../words';
import { type AuditFacts, sceneOfFacts } from './facts';
import type { Finding } from './finding';

/** A main session that people still write to gets its route from their first message, and needs no mending. */
function goesNowhere(scene: Scene, what: 'heartbeat' | 'hooks', source: SystemSource): Finding[] {
  const { agentId } = source.session;
  const { reply } = nextTurn(scene, { kind: 'system', ...source });
  if (reply.route || reply.cause !== 'nowhere') return [];
  const main = { agentId, key: mainKey(scene.config, agentId) };
  if (reply.why.code === 'next.noLatestChat' && takesDirectMessages(scene, main)) return [];
  return [
    {
      checkId: `${what}.goes_nowhere`,
      subject: sessionHandle(main),
      severity: what === 'heartbeat' ? 'warn' : 'info',
      title: reason(`audit.nowhere.${what}`),
      detail: reason('audit.nowhere.detail'),
      evidence: configuredAgentIds(scene.config).length > 1 ? [main.key, reply.why] : [reply.why],
      remediation: reason(`audit.nowhere.${what}.fix`),
      fix: { kind: 'gateway', section: what },
    },
  ];
}

function unrouted(facts: AuditFacts): Finding[] {
  const { config } = facts;
  const scene = sceneOfFacts(facts);
  const heartbeats = configuredAgentIds(config).flatMap((agentId) => {
    const plan = heartbeatPlan(config, agentId);
    return plan.everyMs > 0 ? goesNowhere(scene, 'heartbeat', heartbeatSource(config, agentId, plan)) : [];
  });
  const agentId = defaultAgentId(config);
  const hook = { session: { agentId, key: `agent:${agentId}:hook:agent` }, deliverTo: 'last' } as const;
  return [...heartbeats, ...(hookSettings(config).off ? [] : goesNowhere(scene, 'hooks', hook))];
}

function undeliveredReplies({ sessions }: AuditFacts): Finding[] {
  const marked = sessions.map(({ view }) => view).filter(({ backlog }) => backlog?.undelivered);
  const [first] = marked;
  if (!first) return [];
  return [
    {
      checkId: 'delivery.undelivered',
      severity: 'warn',
      title: reason('audit.undelivered', { sessions: marked.length }),
      detail: reason('audit.undelivered.detail'),
      evidence: marked.map(({ name, backlog }) =>
        reason('audit.undelivered.line', { name, amount: backlog?.undelivered ?? 0 }),
      ),
      remediation: reason('audit.undelivered.fix'),
      fix: { kind: 'session', handle: first.handle, tab: 'conversation' },
    },
  ];
}

/** Whether answers reach anybody. OpenClaw delivers by its own means, so this is for our gateway alone. */
export function deliveryFindings(facts: AuditFacts): Finding[] {
  return facts.gateway?.isOurs ? [...undeliveredReplies(facts), ...unrouted(facts)] : [];
}
