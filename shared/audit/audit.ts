import { isPeoplesChat } from '../alerts/gather';
import { isNearLimit } from '../context/usage';
import { storesOf } from '../draft/cleanup';
import { isFresh } from '../lifecycle/next-reset';
import { planning } from '../maintenance/plan';
import { maintenancePolicy } from '../maintenance/policy';
import { capWarning } from '../maintenance/reasons';
import { type Pause, runWithPauses, type Steps } from '../time/pause';
import { reason } from '../words';
import { deliveryFindings } from './delivery';
import type { AuditFacts } from './facts';
import { fileFindings } from './files';
import { type Finding, SEVERITIES } from './finding';
import { outageFindings } from './outages';
import { astrayRoutes, doubledRoutes } from './routes';
import { ruleMistakes } from './rule-mistakes';
import { sharingFindings } from './sharing';

function configFindings({ configProblem, configWarnings }: AuditFacts): Finding[] {
  const evidence = configProblem ? [configProblem] : configWarnings;
  const check = configProblem ? 'invalid' : 'warnings';
  if (evidence.length === 0) return [];
  return [
    {
      checkId: `config.${check}`,
      severity: configProblem ? 'critical' : 'warn',
      title: reason(`audit.config.${check}`),
      detail: reason(`audit.config.${check}.detail`),
      evidence,
      remediation: reason('audit.config.fix'),
      fix: { kind: 'config-file' },
    },
  ];
}

/** An expired session is left out: its next message starts an empty one. */
function nearLimit({ sessions, nowMs }: AuditFacts): Finding[] {
  const full = sessions
    .map(({ view }) => view)
    .filter((view) => isPeoplesChat(view) && isNearLimit(view.context))
    .filter(({ reset }) => reset === null || isFresh(reset, nowMs))
    .sort((a, b) => (b.context.percent ?? 0) - (a.context.percent ?? 0));
  const [fullest] = full;
  if (!fullest) return [];
  return [
    {
      checkId: 'session.context.near_limit',
      severity: 'warn',
      title: reason('audit.context', { sessions: full.length }),
      detail: reason('audit.context.detail'),
      evidence: full.map(({ name, key, context: { percent, window, source } }) =>
        reason(source === 'estimate' ? 'audit.context.estimate' : 'audit.context.use', {
          name,
          key,
          percent: percent ?? 0,
          window,
        }),
      ),
      remediation: reason('audit.context.fix'),
      fix: { kind: 'session', handle: fullest.handle, tab: 'context' },
    },
  ];
}

function* unmetCaps({ config, sessions, nowMs }: AuditFacts): Steps<Finding[]> {
  if (sessions.length <= maintenancePolicy(config).maxEntries) return [];
  const findings: Finding[] = [];
  for (const { agentId, rows } of storesOf(sessions)) {
    const { protectedCounts, policy } = yield* planning({ config, agentId, rows, nowMs });
    const warning = capWarning(protectedCounts, policy.maxEntries);
    if (!warning) continue;
    const roomForAll = Math.ceil((rows.length + 1) / 500) * 500;
    findings.push({
      checkId: 'session.maintenance.cap_unreachable',
      subject: agentId,
      severity: 'warn',
      title: reason('audit.cap', { agentId }),
      detail: reason('audit.cap.detail'),
      evidence: [warning],
      remediation: reason('audit.cap.fix'),
      fix: { kind: 'rules', edits: [{ path: ['session', 'maintenance', 'maxEntries'], value: roomForAll }] },
    });
  }
  return findings;
}

type Check = (facts: AuditFacts) => Finding[] | Steps<Finding[]>;

const ALWAYS: readonly Check[] = [outageFindings, configFindings, fileFindings];
const BY_THE_RULES: readonly Check[] = [
  sharingFindings,
  deliveryFindings,
  ({ config, sessions, bridges }) => ruleMistakes(config, sessions, bridges),
  doubledRoutes,
  astrayRoutes,
  nearLimit,
  unmetCaps,
];

/** The gravest first. While the config is broken its rules are unknown, and nothing is judged by them. */
export async function audit(facts: AuditFacts, pause?: Pause): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const check of facts.configProblem ? ALWAYS : [...BY_THE_RULES, ...ALWAYS]) {
    await pause?.();
    const found = check(facts);
    findings.push(...(Array.isArray(found) ? found : await runWithPauses(found, pause)));
  }
  return findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}
