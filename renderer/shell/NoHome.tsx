import { FolderX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Absence } from '../../shared/api/home';
import { call, say, t } from '../app';
import { Button, EmptyState, orNotify } from '../ui';

/** Stands in for every screen while the open folder is gone, or is no home. */
export function NoHome({ absence: { kind, reason, above } }: Readonly<{ absence: Absence }>): ReactNode {
  const actions = (
    <>
      {above && (
        <Button
          variant="primary"
          className="max-w-80"
          onClick={() => orNotify(() => call('desktop.openHome', { above: true }))}
        >
          <span className="excerpt">{t('shell.openAbove', { dir: above.shortDir })}</span>
        </Button>
      )}
      <Button onClick={() => orNotify(() => call('desktop.openHome', {}))}>{t('start.open')}</Button>
    </>
  );
  return (
    <EmptyState icon={FolderX} tone="warn" title={t(`shell.absent.${kind}`)} action={actions}>
      <span role="alert">{say(reason)}</span>
    </EmptyState>
  );
}
