import type { SessionRef } from '../../../shared/api/sessions';
import type { SessionView } from '../../../shared/sessions/view';
import { call, refOf, say, t, useApp } from '../../app';
import { notify, orNotify } from '../../ui';

/** Refused by the gateway if the session has since moved on to another conversation. */
export function asShown(session: SessionView): SessionRef & { expectedSessionId?: string } {
  return { ...refOf(session), expectedSessionId: session.sessionId ?? undefined };
}

export async function pinSessions(sessions: readonly SessionView[], pinned: boolean): Promise<void> {
  await orNotify(() => call('sessions.pin', { sessions: sessions.map(refOf), pinned }));
}

/** `earlierId` is the conversation that ended, or null if it left nothing to bring back. */
export function announceReset(session: SessionView, newId: string, earlierId: string | null): void {
  const name = say(session.name);
  const restorable = earlierId !== null && !useApp.getState().home?.refusals['archive.restore'];
  const undo = async (sessionId: string): Promise<void> => {
    await call('archive.restore', { ...refOf(session), sessionId, expectedSessionId: newId });
    notify(t('reset.undone', { name }));
  };
  notify(t('reset.done', { name }), {
    action: restorable ? { label: t('ui.undo'), run: () => undo(earlierId) } : undefined,
  });
}
