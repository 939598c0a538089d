import { RefreshCw, ShieldCheck } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { AuditReport, ReportedFinding } from '../../shared/api/health';
import { SEVERITIES } from '../../shared/audit/finding';
import { t, useHome } from '../app';
import { RecoverDialog } from '../archive/RecoverDialog';
import { Banner, Button, EmptyState, ErrorState, LoadingState, ScreenBody, ScreenHeader } from '../ui';
import { FindingCard } from './FindingCard';
import { RepairDialog } from './RepairDialog';
import { checkHealth, useHealth } from './store';

function summaryOf({ findings }: AuditReport): string {
  return SEVERITIES.flatMap((severity) => {
    const amount = findings.filter((finding) => finding.severity === severity).length;
    return amount > 0 ? [t(`health.count.${severity}`, { amount })] : [];
  }).join(' · ');
}

type FindingsProps = Readonly<{ report: AuditReport; onRepair: (finding: ReportedFinding) => void }>;

function Findings({ report: { findings, sessionsChecked, filesChecked }, onRepair }: FindingsProps): ReactNode {
  const checked = useHome().generation === 'json' ? 'health.sound.about' : 'health.sound.aboutDatabase';
  return (
    <>
      {sessionsChecked === null && <Banner flush>{t('audit.sessionsUnchecked')}</Banner>}
      {!filesChecked && <Banner flush>{t('audit.filesUnchecked')}</Banner>}
      {findings.length === 0 ? (
        <EmptyState icon={ShieldCheck} tone="accent" title={t('health.sound')}>
          {sessionsChecked !== null && filesChecked && t(checked, { sessions: sessionsChecked })}
        </EmptyState>
      ) : (
        <ScreenBody className="gap-3!">
          {findings.map((finding) => (
            <FindingCard key={finding.id} finding={finding} onRepair={() => onRepair(finding)} />
          ))}
        </ScreenBody>
      )}
    </>
  );
}

export default function HealthScreen(): ReactNode {
  const { report, error, checking } = useHealth();
  const [repairing, setRepairing] = useState<ReportedFinding | null>(null);
  useEffect(() => void checkHealth(), []);
  return (
    <>
      <ScreenHeader title={t('screen.health')} summary={report && summaryOf(report)}>
        <Button icon={RefreshCw} busy={checking} onClick={checkHealth}>
          {t('health.again')}
        </Button>
      </ScreenHeader>
      {error && <ErrorState error={error} onRetry={checkHealth} />}
      {report && <Findings report={report} onRepair={setRepairing} />}
      {!error && !report && <LoadingState label={t('health.checking')} />}
      {repairing?.fix.kind === 'repair' && <RepairDialog finding={repairing} onClose={() => setRepairing(null)} />}
      {repairing?.fix.kind === 'recover' && (
        <RecoverDialog
          agentId={repairing.fix.agentId}
          onClose={() => {
            setRepairing(null);
            void checkHealth();
          }}
        />
      )}
    </>
  );
}
