import { CircleStop } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunningTurn } from '../../shared/api/chat';
import type { SessionView } from '../../shared/sessions/view';
import { HOUR_MS } from '../../shared/time/units';
import { say, t, useAction, useNow, useRefusal, useRunningTurn } from '../app';
import { Button, type ButtonProps, StatusDot } from '../ui';
import { stopTurn } from './actions/effects';

const TAIL_CHARS = 60;

type Props = Readonly<{ session: SessionView }>;

/** `0:07`, `12:40`, `1:02:05` */
function elapsed(ms: number): string {
  const time = new Date(Math.max(ms, 0)).toISOString();
  return ms < HOUR_MS ? time.slice(14, 19).replace(/^0/, '') : `${Math.floor(ms / HOUR_MS)}${time.slice(13, 19)}`;
}

function Figures({ session: { busySince }, turn }: Props & Readonly<{ turn: RunningTurn | undefined }>): ReactNode {
  const nowMs = useNow();
  const figures = [busySince && elapsed(nowMs - busySince), turn?.tools && t('run.toolCalls', turn.tools)];
  return figures.filter(Boolean).join(' · ');
}

export function StopButton({ session, ...button }: Props & ButtonProps): ReactNode {
  const { run, busy } = useAction(() => stopTurn(session));
  return (
    <Button
      size="sm"
      icon={CircleStop}
      label={t('run.stopNamed', { name: say(session.name) })}
      busy={busy}
      refusal={useRefusal('chat.stop')}
      onClick={(event) => {
        event.stopPropagation();
        void run();
      }}
      {...button}
    />
  );
}

/** A row's second line while its turn runs. */
export function RunningLine({ session }: Props): ReactNode {
  const turn = useRunningTurn(session.handle);
  const { text, tools } = turn ?? {};
  const doing = text
    ? text.slice(-TAIL_CHARS).replace(/^[\udc00-\udfff]/, '')
    : (tools?.latest ?? t('sessions.replying'));
  return (
    <>
      <span className="font-medium text-accent">
        <Figures session={session} turn={turn} />
      </span>
      {(session.busySince || tools) && ' · '}
      <span dir="auto">{text && text.length > TAIL_CHARS ? `…${doing}` : doing}</span>
    </>
  );
}

/** Under the pane's actions. What the turn says is in the conversation. */
export function RunningBar({ session }: Props): ReactNode {
  const turn = useRunningTurn(session.handle);
  const tools = turn?.tools;
  return (
    <section
      aria-label={t('run.label')}
      className="mx-4 mb-2 flex shrink-0 items-center gap-2.5 rounded-lg bg-accent-soft py-1.5 pr-1.5 pl-3"
    >
      <StatusDot tone="accent" pulse />
      <div className="min-w-0 flex-1 text-sm *:excerpt">
        <p>
          <span className="mr-2 font-medium">{t('sessions.replying')}</span>
          <Figures session={session} turn={turn} />
        </p>
        {tools && <p className="font-mono text-xs">{`${tools.latest} ${tools.detail}`}</p>}
      </div>
      <StopButton session={session}>{t('run.stop')}</StopButton>
    </section>
  );
}
