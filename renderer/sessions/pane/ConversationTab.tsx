import { X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { refOf, sessionNow, t, useEvent, useRead } from '../../app';
import { Transcript } from '../../transcript/Transcript';
import { Button } from '../../ui';
import { useSessionRefusal } from '../actions/offers';
import { setNote } from '../chat';
import { openDialog, useView } from '../store';
import { BacklogList } from './BacklogList';
import { Composer } from './Composer';

function openRewind(handle: string, itemId: string): void {
  const session = sessionNow(handle);
  if (session) openDialog({ kind: 'rewind', session, itemId });
}

export function ConversationTab({ session }: Readonly<{ session: SessionView }>): ReactNode {
  const { handle } = session;
  const answer = useView((view) => view.notes[handle]);
  const backlog = useRead('chat.backlog', session.backlog ? refOf(session) : null);
  useEvent('chat.backlogChanged', (event) => event.handle === handle && backlog.reload());
  const shown = session.backlog && backlog.data;
  const marks = useMemo(() => new Map(shown?.undelivered.map(({ entryId, state }) => [entryId, state])), [shown]);
  const itemId = useView(
    ({ sought }) => sought?.handle === handle && sought.sessionId === session.sessionId && sought.itemId,
  );
  const refusal = useSessionRefusal('sessions.rewind', [session]);
  const rewind = useMemo(() => ({ refusal, to: (id: string) => openRewind(handle, id) }), [refusal, handle]);
  return (
    <>
      <Transcript
        conversation={refOf(session)}
        marks={marks}
        sought={itemId ? { itemId } : undefined}
        rewind={rewind}
      />
      {shown && <BacklogList {...shown} />}
      {answer && (
        <div
          role="status"
          aria-label={t('composer.answer')}
          className="mx-3 mb-1 flex max-h-56 shrink-0 items-start gap-2 overflow-y-auto rounded-lg border bg-sunken p-1.5"
        >
          <p className="min-w-0 flex-1 whitespace-pre-wrap px-1.5 py-0.5 text-sm wrap-anywhere">{answer}</p>
          <Button variant="ghost" size="sm" icon={X} label={t('ui.close')} onClick={() => setNote(handle, undefined)} />
        </div>
      )}
      <Composer session={session} />
    </>
  );
}
