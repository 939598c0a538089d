import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ReportedFinding } from '../../shared/api/health';
import { own } from '../../shared/values';
import { call, navigate, say, t, useRefusal } from '../app';
import { Badge, Button, Card, orNotify } from '../ui';

const EVIDENCE_AT_FIRST = 5;

const SEVERITIES = {
  critical: { icon: CircleAlert, tone: 'danger' },
  warn: { icon: TriangleAlert, tone: 'warn' },
  info: { icon: Info, tone: 'neutral' },
} as const;

const SECTIONS = { identityLinks: 'links', resetByChannel: 'resets', maintenance: 'maintenance' } as const;

function openFix(fix: ReportedFinding['fix'], onRepair: () => void): unknown {
  switch (fix.kind) {
    case 'repair':
    case 'recover':
      return onRepair();
    case 'rules':
      return navigate('rules', { edits: fix.edits, section: own(SECTIONS, String(fix.edits[0]?.path[1])) });
    case 'session':
      return navigate('sessions', { handle: fix.handle, tab: fix.tab, action: fix.action });
    case 'cleanup':
      return navigate('cleanup', { fixDmScope: fix.fixDmScope, only: fix.only });
    case 'gateway':
      return navigate(
        'gateway',
        fix.section === 'channels' || fix.section === 'cron' ? fix : { section: 'hooks', edit: fix.section },
      );
    case 'archive':
      return navigate('archive');
    case 'config-file':
      return orNotify(() => call('desktop.reveal', { what: 'config' }));
  }
}

type Props = Readonly<{ finding: ReportedFinding; onRepair: () => void }>;

export function FindingCard({ finding, onRepair }: Props): ReactNode {
  const { checkId, severity, title, detail, moreEvidence, remediation, fix } = finding;
  const [open, setOpen] = useState(false);
  const cannotPreview = useRefusal(fix.kind === 'recover' ? 'archive.previewRecovery' : 'health.previewRepair');
  const refusal = fix.kind === 'repair' || fix.kind === 'recover' ? cannotPreview : null;
  const evidence = [...new Set(finding.evidence.map((line) => say(line)))];
  const shown = open ? evidence : evidence.slice(0, EVIDENCE_AT_FIRST);
  const lines = evidence.length - shown.length + moreEvidence;
  return (
    <Card role="article" aria-label={say(title)} className="wrap-anywhere">
      <div className="flex flex-col gap-1.5 p-3">
        <div className="flex items-center gap-2">
          <Badge {...SEVERITIES[severity]}>{t(`health.${severity}`)}</Badge>
          <h2 className="min-w-0 flex-1 font-semibold">{say(title)}</h2>
          <span className="shrink-0 font-mono text-muted text-xs">{checkId}</span>
        </div>
        <p className="text-muted">{say(detail)}</p>
        <ul
          aria-label={t('health.evidence')}
          className="flex flex-col gap-0.5 rounded-md bg-sunken px-2.5 py-1.5 text-sm"
        >
          {shown.map((line) => (
            <li key={line}>{line}</li>
          ))}
          {lines > 0 && (
            <li className="text-muted">
              {open ? (
                t('audit.moreEvidence', { lines })
              ) : (
                <Button size="sm" variant="ghost" className="-ml-2" onClick={() => setOpen(true)}>
                  {t('audit.moreEvidence', { lines })}
                </Button>
              )}
            </li>
          )}
        </ul>
      </div>
      <div className="flex items-center gap-4 border-t px-3 py-2">
        <div className="min-w-0 flex-1">
          <p>{say(remediation)}</p>
          {refusal && <p className="text-muted text-sm">{say(refusal)}</p>}
        </div>
        <Button refusal={refusal} onClick={() => openFix(fix, onRepair)}>
          {t(`health.fix.${fix.kind}`)}
        </Button>
      </div>
    </Card>
  );
}
