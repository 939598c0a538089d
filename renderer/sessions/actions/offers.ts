import { Anchor, MessageSquarePlus, RotateCcw } from 'lucide-react';
import type { SessionDetail } from '../../../shared/api/sessions';
import { isMainKey } from '../../../shared/routing/keys';
import type { SessionView } from '../../../shared/sessions/view';
import { type Reason, reason } from '../../../shared/words';
import { useRefusal } from '../../app';

/** What the pane, the palette and the shortcuts all offer for the open session. */
export const MAIN_ACTIONS = [
  { kind: 'new', icon: MessageSquarePlus, key: 'N' },
  { kind: 'reset', icon: RotateCcw, key: 'R' },
  { kind: 'dock', icon: Anchor, key: 'D' },
] as const;

export function useMainRefusals(detail: SessionDetail | undefined): Record<'new' | 'reset' | 'dock', Reason | null> {
  const reset = useRefusal('sessions.reset');
  return { new: reset, reset, dock: useRefusal('sessions.dock') ?? detail?.dock.refusal ?? null };
}

export function useDeleteRefusal(sessions: readonly SessionView[]): Reason | null {
  const onlyMain = sessions.every(({ key }) => isMainKey(key));
  return useRefusal('sessions.delete') ?? (onlyMain ? reason('home.mainNotDeletable') : null);
}
