import { RefreshCw, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { AuditReport, ReportedFinding } from '../../shared/api/health';
import { SEVERITIES } from '../../shared/audit/finding';
import { t, useHome, useRead } from '../app';
import { RecoverDialog } from '../archive/RecoverDialog';
import { Banner, Button, EmptyState, ErrorState, LoadingState, ScreenBody, ScreenHeader } from '../ui';
import { FindingCard } from './FindingCard';
import { RepairDialog } from './RepairDialog';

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
  const { data: report, error, loading, reload } = useRead('health.audit', {});
  const [repairing, setRepairing] = useState<ReportedFinding | null>(null);
  return (
    <>
      <ScreenHeader title={t('screen.health')} summary={report && summaryOf(report)}>
        <Button icon={RefreshCw} busy={loading} onClick={reload}>
          {t('health.again')}
        </Button>
      </ScreenHeader>
      {error && <ErrorState error={error} onRetry={reload} />}
      {report && <Findings report={report} onRepair={setRepairing} />}
      {!error && !report && <LoadingState label={t('health.checking')} />}
      {repairing?.fix.kind === 'repair' && <RepairDialog finding={repairing} onClose={() => setRepairing(null)} />}
      {repairing?.fix.kind === 'recover' && (
        <RecoverDialog
          agentId={repairing.fix.agentId}
          onClose={() => {
            setRepairing(null);
            reload();
          }}
        />
      )}
    </>
  );
}
