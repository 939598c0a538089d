import type { ReactNode } from 'react';
import type { ReportedFinding } from '../../shared/api/health';
import { call, reread, say, t, useRead, useRefusal } from '../app';
import { Card, ConfirmDialog, DiffView, notify, WhenLoaded } from '../ui';

type Props = Readonly<{ finding: ReportedFinding; onClose: () => void }>;

export function RepairDialog({ finding: { id, title }, onClose }: Props): ReactNode {
  const preview = useRead('health.previewRepair', { id });
  const refusal = useRefusal('health.repair');

  async function repair(): Promise<void> {
    try {
      await call('health.repair', { id, fingerprint: preview.data?.fingerprint ?? '' });
      notify(t('health.repaired'));
    } catch (error) {
      preview.reload();
      throw error;
    } finally {
      void reread('health.audit');
    }
  }

  return (
    <ConfirmDialog
      size="md"
      title={say(title)}
      description={t('health.repair.about')}
      confirmLabel={t('health.repair.apply')}
      refusal={refusal ?? preview.error?.reason ?? (preview.loading ? t('ui.loading') : null)}
      onConfirm={repair}
      onClose={onClose}
    >
      <WhenLoaded load={preview}>
        {({ files, steps }) => (
          <>
            <DiffView files={files} />
            <Card className="divide-y empty:hidden">
              {[...new Set(steps.map((step) => say(step)))].map((step) => (
                <p key={step} className="px-3 py-2 wrap-anywhere">
                  {step}
                </p>
              ))}
            </Card>
          </>
        )}
      </WhenLoaded>
    </ConfirmDialog>
  );
}
