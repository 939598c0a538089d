import {
  Bookmark,
  BookmarkX,
  Copy,
  Cpu,
  PackageOpen,
  Pencil,
  Pin,
  PinOff,
  SlidersHorizontal,
  Trash2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { isKept } from '../../../shared/lifecycle/keep';
import type { SessionView } from '../../../shared/sessions/view';
import { navigate, refOf, t, useRead } from '../../app';
import { commandKey } from '../../shell/keys';
import { copyText, MenuItem, MenuSeparator } from '../../ui';
import { openDialog } from '../store';
import { pinSessions, releaseKeep, unshelveSessions } from './effects';
import { MAIN_ACTIONS, useDeleteRefusal, useKeepRefusal, useMainRefusals, useSessionRefusal } from './offers';

export function MainItems({ session }: Readonly<{ session: SessionView }>): ReactNode {
  const refusals = useMainRefusals(session, useRead('sessions.detail', refOf(session)).data);
  return MAIN_ACTIONS.map(({ kind, icon, key }) => (
    <MenuItem
      key={kind}
      icon={icon}
      hint={commandKey(key)}
      refusal={refusals[kind]}
      onSelect={() => openDialog({ kind, session })}
    >
      {t(`shortcut.${kind}`)}…
    </MenuItem>
  ));
}

function KeepItems({ session }: Readonly<{ session: SessionView }>): ReactNode {
  const refusal = useKeepRefusal(session);
  const kept = isKept(session.times.keep, Date.now());
  return (
    <>
      <MenuItem icon={Bookmark} refusal={refusal} onSelect={() => openDialog({ kind: 'keep', session })}>
        {t(kept ? 'keep.change' : 'keep.open')}
      </MenuItem>
      {kept && (
        <MenuItem icon={BookmarkX} refusal={refusal} onSelect={() => releaseKeep(session)}>
          {t('keep.releaseMenu')}
        </MenuItem>
      )}
      {refusal?.code === 'attach.no.keep' && (
        <MenuItem icon={SlidersHorizontal} onSelect={() => navigate('rules', { section: 'resets' })}>
          {t('keep.rules')}
        </MenuItem>
      )}
    </>
  );
}

/** For several sessions, those of the items that apply to many. */
export function RowItems({ sessions }: Readonly<{ sessions: readonly SessionView[] }>): ReactNode {
  const session = sessions.length === 1 ? sessions[0] : undefined;
  const pinned = sessions.every((each) => each.pinned);
  const cannotRename = useSessionRefusal('sessions.rename', sessions);
  const cannotUnshelve = useSessionRefusal('sessions.unshelve', sessions);
  const cannotChangeModel = useSessionRefusal('sessions.setModel', sessions);
  return (
    <>
      {sessions.some(({ archived }) => archived) && (
        <MenuItem icon={PackageOpen} refusal={cannotUnshelve} onSelect={() => unshelveSessions(sessions)}>
          {t('sessions.unshelve')}
        </MenuItem>
      )}
      {session && <KeepItems session={session} />}
      {session && (
        <MenuItem icon={Cpu} refusal={cannotChangeModel} onSelect={() => openDialog({ kind: 'model', session })}>
          {t('choice.menu')}
        </MenuItem>
      )}
      {session && (
        <MenuItem
          icon={Pencil}
          hint="F2"
          refusal={cannotRename}
          onSelect={() => openDialog({ kind: 'rename', session })}
        >
          {t('sessions.rename')}
        </MenuItem>
      )}
      <MenuItem
        icon={pinned ? PinOff : Pin}
        refusal={useSessionRefusal('sessions.pin', sessions)}
        onSelect={() => pinSessions(sessions, !pinned)}
      >
        {t(pinned ? 'sessions.unpin' : 'sessions.pin')}
      </MenuItem>
      {session && (
        <MenuItem icon={Copy} onSelect={() => copyText(session.key)}>
          {t('sessions.copyKey')}
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem
        danger
        icon={Trash2}
        refusal={useDeleteRefusal(sessions)}
        onSelect={() => openDialog({ kind: 'delete', sessions })}
      >
        {t('sessions.delete')}
      </MenuItem>
    </>
  );
}
