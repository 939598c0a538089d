import { Archive, House, MessageSquarePlus, Pin } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isMainKey } from '../../../shared/routing/keys';
import type { SessionView } from '../../../shared/sessions/view';
import { call, navigate, refOf, say, t, useRefusal } from '../../app';
import { ConfirmDialog, Field, Input, notify, withdraw } from '../../ui';
import { openDialog, setTicked, useView } from '../store';
import { DockDialog } from './DockDialog';
import { asShown, switchTopic } from './effects';
import { KeepDialog } from './KeepDialog';
import { ModelDialog } from './ModelDialog';
import { type DialogProps, Outcome, Outcomes } from './Outcomes';
import { useDeleteRefusal, useSessionRefusal } from './offers';
import { ResetDialog } from './ResetDialog';
import { RewindDialog } from './RewindDialog';

function RenameDialog({ session, onClose }: DialogProps<{ session: SessionView }>): ReactNode {
  const [label, setLabel] = useState(session.label ?? '');
  return (
    <ConfirmDialog
      title={t('sessions.renameTitle', { name: say(session.name) })}
      confirmLabel={t('ui.save')}
      refusal={useSessionRefusal('sessions.rename', [session])}
      onConfirm={() => call('sessions.rename', { ...refOf(session), label })}
      onClose={onClose}
    >
      <Field label={t('sessions.name')} hint={t('sessions.renameHint')}>
        <Input
          value={label}
          placeholder={session.label ? undefined : say(session.name)}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setLabel(event.target.value)}
        />
      </Field>
    </ConfirmDialog>
  );
}

const NAMES_LISTED = 5;

function DeleteDialog({ sessions, onClose }: DialogProps<{ sessions: readonly SessionView[] }>): ReactNode {
  const going = sessions.filter(({ key }) => !isMainKey(key));
  const pinned = going.filter((session) => session.pinned).length;
  const cannotRestore = useRefusal('archive.targets');
  const names = going
    .slice(0, NAMES_LISTED)
    .map((session) => say(session.name))
    .join(', ');
  const more = going.length - NAMES_LISTED;
  const remove = async (): Promise<void> => {
    const { deleted } = await call('sessions.delete', { sessions: going.map(asShown) });
    for (const { handle } of going) withdraw(switchTopic(handle));
    const { active } = useView.getState();
    if (going.some(({ handle }) => handle === active)) useView.setState({ deleted: active });
    setTicked(
      sessions.map(({ handle }) => handle),
      false,
    );
    notify(t('sessions.deleted', { amount: deleted }), {
      action: { label: t('shell.openArchive'), run: () => navigate('archive') },
    });
  };
  return (
    <ConfirmDialog
      danger
      title={t('sessions.deleteTitle', { amount: going.length || sessions.length })}
      description={more > 0 ? t('sessions.andMore', { names, more }) : names}
      confirmLabel={t('sessions.deleteConfirm')}
      refusal={useDeleteRefusal(sessions)}
      onConfirm={remove}
      onClose={onClose}
    >
      <Outcomes>
        {going.length > 0 && (
          <>
            <Outcome icon={Archive}>
              {cannotRestore ? t('reset.noUndo', { why: say(cannotRestore) }) : t('sessions.deleteArchives')}
            </Outcome>
            <Outcome icon={MessageSquarePlus}>{t('sessions.deleteRestarts')}</Outcome>
          </>
        )}
        {pinned > 0 && <Outcome icon={Pin}>{t('sessions.deletePinned', { amount: pinned })}</Outcome>}
        {going.length < sessions.length && <Outcome icon={House}>{t('home.mainNotDeletable')}</Outcome>}
      </Outcomes>
    </ConfirmDialog>
  );
}

export function SessionDialogs(): ReactNode {
  const dialog = useView((view) => view.dialog);
  const close = (): void => openDialog(null);
  switch (dialog?.kind) {
    case 'new':
    case 'reset':
      return (
        <ResetDialog
          key={dialog.kind + dialog.session.handle}
          kind={dialog.kind}
          session={dialog.session}
          onClose={close}
        />
      );
    case 'dock':
      return <DockDialog key={dialog.session.handle} session={dialog.session} onClose={close} />;
    case 'keep':
      return <KeepDialog key={dialog.session.handle} session={dialog.session} onClose={close} />;
    case 'rewind':
      return <RewindDialog session={dialog.session} itemId={dialog.itemId} onClose={close} />;
    case 'model':
      return <ModelDialog session={dialog.session} onClose={close} />;
    case 'rename':
      return <RenameDialog session={dialog.session} onClose={close} />;
    case 'delete':
      return <DeleteDialog sessions={dialog.sessions} onClose={close} />;
    default:
      return null;
  }
}
