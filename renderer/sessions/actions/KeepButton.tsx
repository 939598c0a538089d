import { Bookmark } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { say, t } from '../../app';
import { Button, type ButtonProps } from '../../ui';
import { openDialog } from '../store';

/** Never disabled: where a chat cannot be kept, the dialog says why and leads to Rules. */
export function KeepButton({ session, ...button }: Readonly<{ session: SessionView }> & ButtonProps): ReactNode {
  return (
    <Button
      icon={Bookmark}
      label={t('keep.named', { name: say(session.name) })}
      onClick={(event) => {
        event.stopPropagation();
        openDialog({ kind: 'keep', session });
      }}
      {...button}
    />
  );
}
