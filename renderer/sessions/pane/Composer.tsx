import clsx from 'clsx';
import { ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { say, t, useNow, useRead } from '../../app';
import { Button, orNotify } from '../../ui';
import { unshelveSessions } from '../actions/effects';
import { useSessionRefusal } from '../actions/offers';
import { postDraft, setDraft } from '../chat';
import { isExpired } from '../filter';
import { useView } from '../store';

function scrollIntoView(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}

export function Composer({ session }: Readonly<{ session: SessionView }>): ReactNode {
  const listId = useId();
  const text = useView((view) => view.drafts[session.handle] ?? '');
  const cannotPost = useSessionRefusal('chat.post', [session]);
  const cannotUnshelve = useSessionRefusal('sessions.unshelve', [session]);
  const refusal = session.archived ? t('composer.shelved') : cannotPost;
  const expired = isExpired(session, useNow());
  const commands = useRead('chat.commands', refusal ? null : {}).data ?? [];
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
  const submit = (): Promise<unknown> => orNotify(() => postDraft({ agentId: session.agentId, key: session.key }));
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

  if (refusal) {
    return (
      <div className="flex shrink-0 items-center gap-3 border-t px-4 py-2.5">
        <p className="flex-1 text-muted text-sm">{say(refusal)}</p>
        {session.archived && (
          <Button size="sm" refusal={cannotUnshelve} onClick={() => unshelveSessions([session])}>
            {t('sessions.unshelve')}
          </Button>
        )}
      </div>
    );
  }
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
              className="option items-baseline! hover:bg-hover aria-selected:bg-hover"
            >
              <span className="shrink-0 font-medium">{command.name}</span>
              <span className="text-muted text-sm">{say(command.description)}</span>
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
