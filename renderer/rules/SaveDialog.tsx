import { type ReactNode, useState } from 'react';
import type { Input } from '../../shared/api';
import type { DraftPreview } from '../../shared/draft/preview';
import { sentences } from '../../shared/words';
import { call, formatNumber, say, t, useRead, useRefusal } from '../app';
import { Badge, Banner, Checkbox, ConfirmDialog, DiffView, notify, orNotify, WhenLoaded } from '../ui';
import { useRules } from './store';

type Props = Readonly<{ draft: Input<'rules.diff'>; preview?: DraftPreview; onSaved: () => void; onClose: () => void }>;

export function SaveDialog({ draft, preview, onSaved, onClose }: Props): ReactNode {
  const diff = useRead('rules.diff', draft);
  const note = diff.data?.note;
  const leftovers = preview?.leftovers ?? [];
  const warnings = new Map(leftovers.flatMap(({ lines }) => lines.map((line) => [say(line), line])));
  const cannotRetire = useRefusal('sessions.reroute');
  const [retire, setRetire] = useState(false);
  const risks = preview && [
    { title: t('rules.effect.share'), count: preview.share.count },
    { title: t('rules.effect.expire'), count: preview.expire.count },
    { title: t('rules.effect.strand'), count: preview.strand.count },
    { title: t('rules.effect.doubled'), count: preview.doubled?.count ?? 0 },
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
    // The rules are saved whatever happens here, and Health goes on saying what is left.
    for (const { agentId, key } of retire ? leftovers : [])
      await orNotify(() => call('sessions.reroute', { agentId, key, like: null, reset: true }));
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
      {warnings.size > 0 && (
        <Banner tone="warn">
          {say(sentences([...warnings.values()]))}
          <Checkbox
            className="mt-2"
            label={t('rules.save.retire')}
            hint={cannotRetire && say(cannotRetire)}
            refusal={cannotRetire}
            checked={retire}
            onChange={setRetire}
          />
        </Banner>
      )}
      {note && <Banner tone="warn">{say(note)}</Banner>}
      <WhenLoaded load={diff}>{({ files }) => <DiffView files={files} />}</WhenLoaded>
    </ConfirmDialog>
  );
}
