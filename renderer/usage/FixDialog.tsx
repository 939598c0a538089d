import type { ReactNode } from 'react';
import type { Input } from '../../shared/api';
import type { WasteFinding, WasteFix } from '../../shared/api/usage';
import { call, say, t, useRead, useRefusal } from '../app';
import { Banner, ConfirmDialog, DiffView, notify, WhenLoaded } from '../ui';
import { BudgetDialog } from './BudgetDialog';

type Props<Kind = WasteFix['kind']> = Readonly<{
  finding: WasteFinding;
  fix: Extract<WasteFix, { kind: Kind }>;
  onFixed: () => void;
  onClose: () => void;
}>;

export function fixLabel(fix: WasteFix): string {
  return t(`waste.fix.${fix.kind === 'heartbeat' ? fix.change : fix.kind}`);
}

function HeartbeatFix({ finding, fix, onFixed, onClose }: Props<'heartbeat'>): ReactNode {
  const draft = { edits: fix.edits } as Input<'rules.diff'>;
  const diff = useRead('rules.diff', draft);
  const save = async (): Promise<void> => {
    try {
      const { backups } = await call('rules.save', { ...draft, fingerprint: diff.data?.fingerprint ?? '' });
      notify(t('waste.fix.saved'), { detail: backups.length > 0 ? t('rules.saved.backup') : undefined });
      onFixed();
    } catch (error) {
      diff.reload();
      throw error;
    }
  };
  return (
    <ConfirmDialog
      size="md"
      title={fixLabel(fix)}
      description={`${say(finding.remedy)} ${t('waste.fix.everyAgent')}`}
      confirmLabel={t('ui.save')}
      refusal={useRefusal('rules.save') ?? diff.error?.reason ?? (diff.loading ? t('ui.loading') : null)}
      onConfirm={save}
      onClose={onClose}
    >
      {diff.data?.note && <Banner tone="warn">{say(diff.data.note)}</Banner>}
      <WhenLoaded load={diff}>{({ files }) => <DiffView files={files} />}</WhenLoaded>
    </ConfirmDialog>
  );
}

function PauseFix({ fix, onFixed, onClose }: Props<'pause'>): ReactNode {
  const { jobId: id, name } = fix;
  const setPaused = (paused: boolean): Promise<void> => call('cron.pause', { id, paused }).then(onFixed);
  const pause = async (): Promise<void> => {
    await setPaused(true);
    notify(t('waste.pause.done', { name }), { action: { label: t('ui.undo'), run: () => setPaused(false) } });
  };
  return (
    <ConfirmDialog
      title={fixLabel(fix)}
      description={t('waste.pause.about', { name })}
      confirmLabel={t('waste.pause.pause')}
      refusal={useRefusal('cron.pause')}
      onConfirm={pause}
      onClose={onClose}
    />
  );
}

/** A reset has its own dialog, on the Sessions screen. */
export function FixDialog({ fix, ...props }: Props): ReactNode {
  if (fix.kind === 'heartbeat') return <HeartbeatFix fix={fix} {...props} />;
  if (fix.kind === 'pause') return <PauseFix fix={fix} {...props} />;
  return fix.kind === 'budget' && <BudgetDialog offered={fix.usd} onClose={props.onClose} />;
}
