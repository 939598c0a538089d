import clsx from 'clsx';
import { ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { toFailure } from '../../../shared/failure';
import type { SessionView } from '../../../shared/sessions/view';
import { call, refOf, say, t, useLoad, useNow } from '../../app';
import { Button, notify } from '../../ui';
import { announceReset } from '../actions/effects';
import { useSessionRefusal } from '../actions/offers';
import { isExpired } from '../filter';
import { useView } from '../store';

function setDraft(handle: string, text: string): void {
  useView.setState(({ drafts }) => ({ drafts: { ...drafts, [handle]: text } }));
}

/** The id of the session's conversation, if it is now known to be in the archive. */
async function archivedId(session: SessionView): Promise<string | null> {
  const listing = await call('archive.list', { session: refOf(session) }).catch(() => null);
  return listing?.conversations.find(({ sessionId }) => sessionId === session.sessionId)?.sessionId ?? null;
}

/** Resolves with a chat command's answer, which no transcript holds. A message that is refused returns to the draft. */
async function send(session: SessionView, text: string, isCommand: boolean): Promise<string | undefined> {
  const { handle } = session;
  setDraft(handle, '');
  try {
    const { reset, sessionId, failure, reply } = await call('chat.send', { ...refOf(session), text });
    if (reset) void archivedId(session).then((earlierId) => announceReset(session, sessionId, earlierId));
    if (failure) notify(failure.reason, { tone: 'error', detail: t('composer.kept') });
    return !failure && (isCommand ? !reset : session.model === null) ? reply?.text : undefined;
  } catch (error) {
    setDraft(handle, [text, useView.getState().drafts[handle]].filter(Boolean).join('\n'));
    notify(toFailure(error).reason, { tone: 'error' });
    return undefined;
  }
}

function scrollIntoView(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}

type Props = Readonly<{ session: SessionView; onAnswer: (text: string | undefined) => void }>;

export function Composer({ session, onAnswer }: Props): ReactNode {
  const listId = useId();
  const text = useView((view) => view.drafts[session.handle] ?? '');
  const refusal = useSessionRefusal('chat.send', [session]) ?? (session.archived ? t('composer.shelved') : null);
  const expired = isExpired(session, useNow());
  const commands = useLoad('chat.commands', refusal ? null : {}).data ?? [];
  const [highlighted, setHighlighted] = useState(0);
  const [dismissed, setDismissed] = useState(false);
  const offered =
    text.startsWith('/') && !dismissed ? commands.filter(({ name }) => name.startsWith(text.toLowerCase())) : [];
  const choice = offered[highlighted];

  const type = (next: string): void => {
    setDraft(session.handle, next);
    setHighlighted(0);
    setDismissed(false);
  };
  const submit = async (): Promise<void> => {
    if (!text.trim()) return;
    onAnswer(undefined);
    const [word] = text.trim().toLowerCase().split(/\s/);
    onAnswer(
      await send(
        session,
        text,
        commands.some(({ name }) => name.split(' ')[0] === word),
      ),
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // Enter also confirms a word in a Chinese or Japanese input method.
    if (event.nativeEvent.isComposing || event.shiftKey) return;
    if (choice && event.key === 'ArrowDown') setHighlighted((highlighted + 1) % offered.length);
    else if (choice && event.key === 'ArrowUp') setHighlighted((highlighted + offered.length - 1) % offered.length);
    else if (choice && event.key === 'Escape') setDismissed(true);
    else if (choice && (event.key === 'Tab' || (event.key === 'Enter' && choice.name !== text)))
      type(`${choice.name} `);
    else if (event.key === 'Enter') void submit();
    else return;
    event.preventDefault();
  };

  if (refusal) return <p className="shrink-0 border-t px-4 py-2.5 text-muted text-sm">{say(refusal)}</p>;
  return (
    <div className="relative shrink-0 px-3 pt-1 pb-2">
      {offered.length > 0 && (
        <div
          id={listId}
          role="listbox"
          tabIndex={0}
          aria-label={t('composer.commands')}
          className="floating absolute inset-x-3 bottom-full max-h-58 overflow-y-auto p-1"
        >
          {offered.map((command) => (
            <div
              key={command.name}
              id={`${listId}-${offered.indexOf(command)}`}
              ref={command === choice ? scrollIntoView : undefined}
              role="option"
              tabIndex={-1}
              aria-selected={command === choice}
              onMouseDown={(event) => {
                event.preventDefault();
                type(`${command.name} `);
              }}
              className="option hover:bg-hover aria-selected:bg-hover"
            >
              <span className="shrink-0 font-medium">{command.name}</span>
              <span className="truncate text-muted text-sm">{say(command.description)}</span>
            </div>
          ))}
        </div>
      )}
      <div className="flex items-end gap-1 rounded-lg border border-edge bg-raised p-1 focus-within:border-accent">
        <textarea
          aria-label={t('composer.label')}
          aria-autocomplete="list"
          aria-controls={choice && listId}
          aria-activedescendant={choice && `${listId}-${highlighted}`}
          placeholder={t('composer.placeholder')}
          value={text}
          onChange={(event) => type(event.target.value)}
          onKeyDown={onKeyDown}
          className="field-sizing-content max-h-40 min-w-0 flex-1 resize-none px-1.5 py-1 outline-none"
        />
        <Button
          variant="primary"
          icon={ArrowUp}
          label={t('composer.send')}
          refusal={text.trim() ? null : t('composer.empty')}
          onClick={submit}
        />
      </div>
      <p className={clsx('mt-1 px-1 text-xs', expired ? 'text-warn' : 'text-muted')}>
        {t(expired ? 'life.expired' : 'composer.staysHere')}
      </p>
    </div>
  );
}
