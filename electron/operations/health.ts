import { audit } from '../../shared/audit/audit';
import type { AuditFacts } from '../../shared/audit/facts';
import { findingId, isRepair, type Repair } from '../../shared/audit/finding';
import { reportFinding } from '../../shared/audit/report';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { DamageScan } from '../health/damage-scan';
import { gatherFacts } from '../health/gather';
import { applyRepair, previewRepair } from '../health/repair';
import { breather } from '../store/breathe';
import type { OwnHandlers, ReadHandlers } from './handlers';
import { ownOutages } from './outages';
import type { OwnHome } from './own-home';
import type { Reading } from './reading';

export { healthOperations as operations } from '../../shared/api/health';

async function factsOf({ source, own, askOutages }: Reading, damage: DamageScan): Promise<AuditFacts> {
  const isOurs = own?.home.owner.kind === 'none';
  await source.stores();
  const outages = isOurs ? ownOutages(own) : await askOutages?.();
  return gatherFacts(source, damage, outages && { ...outages, isOurs });
}

export function readHandlers(reading: Reading): ReadHandlers<'health'> {
  const { source } = reading;
  const damage = new DamageScan();
  return {
    'health.audit': async () => {
      const facts = await factsOf(reading, damage);
      return {
        findings: (await audit(facts, breather())).map(reportFinding),
        sessionsChecked: source.refusal ? null : facts.sessions.length,
        filesChecked: source.home !== undefined,
      };
    },
  };
}

export function ownHandlers({ home, records, reading }: OwnHome): OwnHandlers<'health'> {
  const damage = new DamageScan();

  async function repairOf(id: string): Promise<Repair> {
    const findings = await audit(await factsOf(reading, damage), breather());
    const fix = findings.find((finding) => findingId(finding) === id)?.fix;
    if (!fix || !isRepair(fix)) throw new Failure('not-found', reason('audit.repair.gone'));
    return fix;
  }

  return {
    'health.previewRepair': async ({ id }) => previewRepair(home, await repairOf(id)),

    'health.repair': async ({ id, fingerprint }) => {
      await applyRepair(records, await repairOf(id), fingerprint);
      return null;
    },
  };
}
