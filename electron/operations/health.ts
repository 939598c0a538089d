import { audit } from '../../shared/audit/audit';
import { findingId, isRepair, type Repair } from '../../shared/audit/finding';
import { reportFinding } from '../../shared/audit/report';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import { gatherFacts } from '../health/gather';
import { applyRepair, previewRepair } from '../health/repair';
import { TranscriptScanner } from '../health/transcript-scan';
import { breather } from '../store/breathe';

export { healthOperations as operations } from '../../shared/api/health';

export function createHandlers({ home }: Runtime): DomainHandlers<'health'> {
  const scanner = new TranscriptScanner();

  async function repairOf(id: string): Promise<Repair> {
    const findings = await audit(await gatherFacts(home, scanner), breather());
    const fix = findings.find((finding) => findingId(finding) === id)?.fix;
    if (!fix || !isRepair(fix)) throw new Failure('not-found', reason('audit.repair.gone'));
    return fix;
  }

  return {
    'health.audit': async () => {
      const facts = await gatherFacts(home, scanner);
      const sessionsChecked = facts.config.generation === 'json' ? facts.sessions.length : null;
      return { findings: (await audit(facts, breather())).map(reportFinding), sessionsChecked, filesChecked: true };
    },

    'health.previewRepair': async ({ id }) => previewRepair(home, await repairOf(id)),

    'health.repair': async ({ id, fingerprint }) => {
      await applyRepair(home, await repairOf(id), fingerprint);
      return null;
    },
  };
}
