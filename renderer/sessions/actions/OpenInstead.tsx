import type { ReactNode } from 'react';
import { sessionHandle } from '../../../shared/sessions/row';
import type { Elsewhere } from '../../../shared/turn/reach';
import { navigate, t } from '../../app';
import { ElsewhereButtons } from './ElsewhereButtons';

type Props = Readonly<{ instead?: readonly Elsewhere[]; action: 'new' | 'reset' | 'dock' }>;

/** Leads to the same dialog on each session that the messages do reach. One that has not begun has nothing to act on. */
export function OpenInstead({ instead = [], action }: Props): ReactNode {
  return (
    <ElsewhereButtons
      sessions={instead.filter(({ exists }) => exists)}
      label={(name) => t('next.goTo', { name })}
      onChoose={(session) => navigate('sessions', { handle: sessionHandle(session), action })}
    />
  );
}
