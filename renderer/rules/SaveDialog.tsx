import type { ReactNode } from 'react';
import type { Input } from '../../shared/api';
import type { DraftPreview } from '../../shared/draft/preview';
import { call, formatNumber, say, t, useLoad } from '../app';
import { Badge, Banner, ConfirmDialog, DiffView, notify, WhenLoaded } from '../ui';
import { useRules } from './store';

type Props = Readonly<{ draft: Input<'rules.diff'>; preview?: DraftPreview; onSaved: () => void; onClose: () => void }>;

export function SaveDialog({ draft, preview, onSaved, onClose }: Props): ReactNode {
  const diff = useLoad('rules.diff', draft);
  const note = diff.data?.note;
  const risks = preview && [
    { title: t('rules.effect.share'), count: preview.share.count },
    { title: t('rules.effect.expire'), count: preview.expire.count },
    { title: t('rules.effect.strand'), count: preview.strand.count },
    { title: t('rules.effect.removed'), count: preview.cleanup.added.count },
  ];

  async function save(): Promise<void> {
    try {
      const { backups } = await call('rules.save', { ...draft, fingerprint: diff.data?.fingerprint ?? '' });
      useRules.setState({ edits: [], retirable: preview?.cleanup.retirable ?? 0 });
      onSaved();
      notify(t('rules.saved'), { detail: backups.length > 0 ? t('rules.saved.backup') : undefined });
    } catch (error) {
      diff.reload();
      throw error;
    }
  }

  return (
    <ConfirmDialog
      size="lg"
      title={t('rules.save.title')}
      description={diff.data && t(note ? 'rules.save.attached' : 'rules.save.about')}
      confirmLabel={t('ui.save')}
      refusal={diff.error?.reason ?? (diff.loading ? t('ui.loading') : null)}
      onConfirm={save}
      onClose={onClose}
    >
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {risks
          ?.filter(({ count }) => count > 0)
          .map(({ title, count }) => (
            <Badge key={title} tone="warn">
              {title} · {formatNumber(count)}
            </Badge>
          ))}
      </div>
      {note && <Banner tone="warn">{say(note)}</Banner>}
      <WhenLoaded load={diff}>{({ files }) => <DiffView files={files} />}</WhenLoaded>
    </ConfirmDialog>
  );
}
