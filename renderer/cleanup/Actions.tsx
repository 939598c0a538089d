import { RefreshCw, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CleanupPreview, CleanupRun } from '../../shared/api/cleanup';
import type { Tally } from '../../shared/maintenance/items';
import { tallyText } from '../../shared/maintenance/reasons';
import type { Text } from '../../shared/words';
import { formatDateTime, say, t, useEvent, useRefusal } from '../app';
import { Button, ConfirmDialog, ProgressBar } from '../ui';
import { applyCleanup, previewAgain, stopCleanup, undoCleanup, useCleanup } from './store';

function Progress(): ReactNode {
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  useEvent('cleanup.progress', setProgress);
  return (
    progress && (
      <>
        <ProgressBar label={t('cleanupScreen.working')} value={progress.done} total={progress.total} className="w-20" />
        <Button variant="ghost" onClick={stopCleanup}>
          {t('cleanup.stop')}
        </Button>
      </>
    )
  );
}

type Props = Readonly<{
  /** Absent while a newer one is on its way. */
  preview: CleanupPreview | undefined;
  loading: boolean;
  unticked: ReadonlySet<string>;
  total: Tally;
  /** Why there is nothing to apply, if so. */
  blocked: Text | null;
  undoable: CleanupRun | null;
}>;

export function Actions({ preview, loading, unticked, total, blocked, undoable }: Props): ReactNode {
  const working = useCleanup((state) => state.working);
  const applyRefusal = useRefusal('cleanup.apply');
  const undoRefusal = useRefusal('cleanup.undo');
  const keepsNoTrash = useRefusal('cleanup.emptyTrash') !== null;
  const [asking, setAsking] = useState(false);
  // The question was about the plan that is being replaced.
  if (asking && !preview) setAsking(false);
  const apply = (): unknown => preview && applyCleanup(preview, unticked, !keepsNoTrash);
  const wait = working && t('cleanupScreen.working');

  return (
    <>
      {working && <Progress />}
      <Button
        variant="ghost"
        icon={RefreshCw}
        label={t('cleanupScreen.previewAgain')}
        busy={loading}
        onClick={previewAgain}
      />
      <Button
        icon={Undo2}
        label={undoable ? `${formatDateTime(undoable.atMs)} · ${say(tallyText(undoable.tally))}` : undefined}
        refusal={
          undoRefusal ?? wait ?? (undoable ? null : t(keepsNoTrash ? 'attach.nothingToUndo' : 'cleanup.nothingToUndo'))
        }
        busy={working === 'undo'}
        onClick={() => undoable && undoCleanup(undoable.id)}
      >
        {t('cleanupScreen.undoLast')}
      </Button>
      <Button
        variant="primary"
        refusal={applyRefusal ?? wait ?? (preview ? blocked : t('cleanupScreen.noPreview'))}
        busy={working === 'apply'}
        onClick={() => (keepsNoTrash ? setAsking(true) : apply())}
      >
        {t('cleanupScreen.apply')}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t('cleanupScreen.applyTitle')}
          description={
            total.shelved
              ? t('cleanupScreen.applyShelves', { what: tallyText(total), removes: total.rows > 0 })
              : t('cleanupScreen.applyWarning', { what: tallyText(total) })
          }
          confirmLabel={t('cleanupScreen.apply')}
          danger={total.rows > 0}
          onConfirm={apply}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
