import type { SessionRef } from '../../shared/api/sessions';
import { sessionHandle } from '../../shared/sessions/row';
import { call, language, on, sessionNow, t } from '../app';
import { notify } from '../ui';
import { announceReset } from './actions/effects';
import { useView } from './store';

export function setDraft(handle: string, text: string): void {
  useView.setState(({ drafts }) => ({ drafts: { ...drafts, [handle]: text } }));
}

export function setNote(handle: string, note: string | undefined): void {
  useView.setState(({ notes }) => ({ notes: { ...notes, [handle]: note } }));
}

const posting = new Set<string>();

/** The draft leaves the box only once it is on disk. What was typed meanwhile stays. */
export async function postDraft(session: Required<SessionRef>): Promise<void> {
  const handle = sessionHandle(session);
  const text = useView.getState().drafts[handle] ?? '';
  if (!text.trim() || posting.has(handle)) return;
  posting.add(handle);
  setNote(handle, undefined);
  await call('chat.post', { ...session, text, language: language() }).finally(() => posting.delete(handle));
  const draft = useView.getState().drafts[handle] ?? '';
  if (draft.startsWith(text)) setDraft(handle, draft.slice(text.length));
}

/** An answer may come long after its message was written: on another screen, or before any pane is drawn. */
export function followAnswers(): void {
  on('chat.answered', ({ handle, outcome: { reset, sessionId, failure }, ...aftermath }) => {
    const session = sessionNow(handle);
    setNote(handle, aftermath.note);
    if (reset && session) announceReset(session, sessionId, aftermath);
    if (failure) notify(failure.reason, { tone: 'error', detail: t('composer.kept') });
  });
}
