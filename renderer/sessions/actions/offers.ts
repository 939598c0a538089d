import { Anchor, MessageSquarePlus, RotateCcw } from 'lucide-react';
import type { SessionDetail } from '../../../shared/api/sessions';
import { whyNotKept } from '../../../shared/lifecycle/keep';
import { isMainKey } from '../../../shared/routing/keys';
import type { SessionView } from '../../../shared/sessions/view';
import { type Reason, reason } from '../../../shared/words';
import { type CallName, useHome, useRefusal } from '../../app';

/** What the pane, the palette and the shortcuts all offer for the open session. */
export const MAIN_ACTIONS = [
  { kind: 'new', icon: MessageSquarePlus, key: 'N' },
  { kind: 'reset', icon: RotateCcw, key: 'R' },
  { kind: 'dock', icon: Anchor, key: 'D' },
] as const;

/** As `useRefusal`, and also while one of these sessions is in a store whose path is not confirmed. */
export function useSessionRefusal(name: CallName, sessions: readonly SessionView[]): Reason | null {
  const path = useHome().stores.find(
    (store) => store.unconfirmedPath && sessions.some(({ agentId }) => agentId === store.agentId),
  )?.unconfirmedPath;
  return useRefusal(name) ?? (path ? reason('shell.storeOutside', { path }) : null);
}

export function useMainRefusals(
  session: SessionView,
  detail: SessionDetail | undefined,
): Record<'new' | 'reset' | 'dock', Reason | null> {
  const reset = useSessionRefusal('sessions.reset', [session]);
  return { new: reset, reset, dock: useSessionRefusal('sessions.dock', [session]) ?? detail?.dock.refusal ?? null };
}

export function useDeleteRefusal(sessions: readonly SessionView[]): Reason | null {
  const onlyMain = sessions.every(({ key }) => isMainKey(key));
  return useSessionRefusal('sessions.delete', sessions) ?? (onlyMain ? reason('home.mainNotDeletable') : null);
}

export function useKeepRefusal(session: SessionView): Reason | null {
  return useSessionRefusal('sessions.keep', [session]) ?? whyNotKept(session.key);
}
