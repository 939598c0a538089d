import type { ReportedFinding } from '../api/health';
import { type Finding, findingId, isRepair } from './finding';

const EVIDENCE_SHOWN = 50;

export function reportFinding(finding: Finding): ReportedFinding {
  const { evidence, fix } = finding;
  return {
    ...finding,
    id: findingId(finding),
    evidence: evidence.slice(0, EVIDENCE_SHOWN),
    moreEvidence: Math.max(0, evidence.length - EVIDENCE_SHOWN),
    fix: isRepair(fix) ? { kind: 'repair' } : fix,
  };
}
