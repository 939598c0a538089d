import { Clock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionBacklog, UndeliveredReply, WaitingMessage } from '../../../shared/api/chat';
import { recipientId } from '../../../shared/routing/reply-route';
import { call, formatChannel, say, t, useAction, useHome, useRefusal } from '../../app';
import { DeliveryMark } from '../../transcript/Item';
import { Badge, Button, orNotify } from '../../ui';

function Undelivered({ reply: { id, state, why, route, text } }: Readonly<{ reply: UndeliveredReply }>): ReactNode {
  const refusal = useRefusal('chat.resend');
  const needsServing = useHome().serving ? null : t('outbox.needsServing');
  const resend = useAction(() => orNotify(() => call('chat.resend', { id })));
  return (
    <li className="flex flex-col gap-0.5 py-1.5 pr-1.5 pl-3">
      <div className="flex items-center gap-1.5">
        <DeliveryMark state={state} />
        <span className="min-w-0 flex-1 excerpt text-muted text-xs">
          {formatChannel(route.channel)} {recipientId(route)}
        </span>
        <Button size="sm" busy={resend.busy} refusal={refusal ?? needsServing} onClick={() => resend.run()}>
          {t('backlog.resend')}
        </Button>
        <Button
          size="sm"
          variant="ghost"
          icon={X}
          label={t('backlog.dismiss')}
          refusal={refusal}
          onClick={() => orNotify(() => call('chat.dismiss', { id }))}
        />
      </div>
      <p dir="auto" className="excerpt">
        {text}
      </p>
      <p className="text-muted text-sm wrap-anywhere">{say(why)}</p>
    </li>
  );
}

function Waiting({ message: { from, text } }: Readonly<{ message: WaitingMessage }>): ReactNode {
  return (
    <li className="flex items-center gap-2 px-3 py-1.5">
      <Badge icon={Clock}>{t('backlog.waiting')}</Badge>
      <bdi className="max-w-1/3 shrink-0 excerpt font-semibold text-sm">{from ? say(from) : t('backlog.you')}</bdi>
      <p dir="auto" title={text} className="min-w-0 excerpt">
        {text}
      </p>
    </li>
  );
}

/** What has not reached the conversation yet, and what has not left it. It stays in view however far that is scrolled. */
export function BacklogList({ undelivered, waiting }: SessionBacklog): ReactNode {
  if (undelivered.length + waiting.length === 0) return null;
  return (
    <ul
      aria-label={t('backlog.label')}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="mx-3 mb-1 max-h-[26vh] shrink-0 divide-y overflow-y-auto rounded-lg border bg-sunken"
    >
      {undelivered.map((reply) => (
        <Undelivered key={reply.id} reply={reply} />
      ))}
      {waiting.map((message) => (
        <Waiting key={message.id} message={message} />
      ))}
    </ul>
  );
}
