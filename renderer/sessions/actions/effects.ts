import type { TurnAftermath } from '../../../shared/api/chat';
import type { SessionRef } from '../../../shared/api/sessions';
import type { SessionView } from '../../../shared/sessions/view';
import { call, isRefused, language, refOf, say, t } from '../../app';
import { notify, orNotify } from '../../ui';

type ToastAction = Readonly<{ label: string; run: () => unknown }>;

/** Refused by the gateway if the session has since moved on to another conversation. */
export function asShown(session: SessionView): SessionRef & { expectedSessionId?: string } {
  return { ...refOf(session), expectedSessionId: session.sessionId ?? undefined };
}

export async function pinSessions(sessions: readonly SessionView[], pinned: boolean): Promise<void> {
  await orNotify(() => call('sessions.pin', { sessions: sessions.map(refOf), pinned }));
}

export async function unshelveSessions(sessions: readonly SessionView[]): Promise<void> {
  const shelved = sessions.filter(({ archived }) => archived);
  await orNotify(async () => {
    await call('sessions.unshelve', { sessions: shelved.map(asShown) });
    notify(t('sessions.unshelved', { amount: shelved.length }));
  });
}

export async function releaseKeep(session: SessionView): Promise<void> {
  await orNotify(async () => {
    const { dueAt } = await call('sessions.keep', { ...asShown(session), release: true });
    notify(t('keep.ended', { name: session.name }), {
      detail: dueAt !== null && dueAt <= Date.now() ? t('life.expired') : undefined,
    });
  });
}

export async function stopTurn(session: SessionView): Promise<void> {
  await orNotify(async () => {
    const { stopped, stillRunning } = await call('chat.stop', refOf(session));
    if (stopped) notify(t('run.stoppedIn', { name: session.name }));
    else notify(stillRunning ?? t('run.none'), { tone: stillRunning ? 'error' : 'warning' });
  });
}

/** A session has one such toast at a time, since only its latest reset, restore or rewind can be undone. */
export function switchTopic(handle: string): string {
  return `switch ${handle}`;
}

/** The toast's Undo for a reset, a restore or a rewind, where the connection has one. */
export function undoOffer(undoId: string | undefined, name: string, onUndone?: () => void): ToastAction | undefined {
  if (!undoId || isRefused('sessions.undo')) return undefined;
  const run = async (): Promise<void> => {
    const { archive, sessionId, warnings } = await call('sessions.undo', { undoId, language: language() });
    notify(t(sessionId ? 'reset.undone' : 'reset.undoneGone', { name }), {
      detail: warnings?.[0] ?? (archive ? t('reset.sinceArchived') : undefined),
    });
    onUndone?.();
  };
  return { label: t('ui.undo'), run };
}

/** A conversation that a rule ended would only end again if put back as it was, so that one is restored instead. */
export function announceReset(session: SessionView, newId: string, { undoId, archivedId }: TurnAftermath): void {
  const name = say(session.name);
  const restore = async (sessionId: string): Promise<void> => {
    await call('archive.restore', { ...refOf(session), sessionId, expectedSessionId: newId });
    notify(t('reset.undone', { name }));
  };
  const restoreOffer = archivedId ? { label: t('archive.restore'), run: () => restore(archivedId) } : undefined;
  notify(t('reset.done', { name }), {
    topic: switchTopic(session.handle),
    action: undoOffer(undoId, name) ?? restoreOffer,
  });
}
