import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { refOf, t } from '../../app';
import { Transcript } from '../../transcript/Transcript';
import { Button } from '../../ui';
import { Composer } from './Composer';

export function ConversationTab({ session }: Readonly<{ session: SessionView }>): ReactNode {
  const [answer, setAnswer] = useState<string>();
  return (
    <>
      <Transcript conversation={refOf(session)} />
      {answer && (
        <div
          role="status"
          aria-label={t('composer.answer')}
          className="mx-3 mb-1 flex max-h-56 shrink-0 items-start gap-2 overflow-y-auto rounded-lg border bg-sunken p-1.5"
        >
          <p className="min-w-0 flex-1 whitespace-pre-wrap px-1.5 py-0.5 text-sm wrap-anywhere">{answer}</p>
          <Button variant="ghost" size="sm" icon={X} label={t('ui.close')} onClick={() => setAnswer(undefined)} />
        </div>
      )}
      <Composer session={session} onAnswer={setAnswer} />
    </>
  );
}
