import { ChevronRight, Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import type { UsageTurn } from '../../shared/api/usage';
import { sessionHandle } from '../../shared/sessions/row';
import { MINUTE_MS } from '../../shared/time/units';
import { formatMoment, formatTokens, navigate, say, t, useNow, useRead } from '../app';
import { Card, Dialog, EmptyState, WhenLoaded } from '../ui';
import { describeCost } from './describe';
import { type Drill, useUsageView } from './state';

function close(): void {
  useUsageView.setState({ drill: null });
}

function openTurn({ conversation, itemId, chat }: UsageTurn): void {
  close();
  if ('key' in conversation) {
    const handle = sessionHandle({ agentId: conversation.agentId ?? '', key: conversation.key });
    navigate('sessions', { handle, tab: 'conversation', itemId });
  } else navigate('archive', { ...conversation, itemId, name: chat.name });
}

function Turn({ turn }: Readonly<{ turn: UsageTurn }>): ReactNode {
  const nowMs = useNow(MINUTE_MS);
  const { opening, chat, atMs, source, model, calls, totalTokens } = turn;
  const facts = [
    formatMoment(atMs, nowMs),
    source !== 'person' && t(`usage.source.${source}`),
    calls > 1 && t('usage.callsAmount', { amount: calls }),
    // Last, since a long name is cut.
    say(chat.name),
    say(model),
  ];
  return (
    <li>
      <button
        type="button"
        onClick={() => openTurn(turn)}
        className="flex w-full items-center gap-3 px-3 py-1.5 text-left -outline-offset-2 hover:bg-hover"
      >
        <span className="min-w-0 flex-1 *:block *:excerpt">
          <bdi>{opening || t('usage.noOpening')}</bdi>
          <span className="text-muted text-xs">{facts.filter(Boolean).join(' · ')}</span>
        </span>
        <span className="shrink-0 text-right *:block">
          <span className="font-medium">{calls > 0 ? describeCost(turn) : t('transcript.failed')}</span>
          <span className="text-muted text-xs">{calls > 0 && formatTokens(totalTokens)}</span>
        </span>
        <ChevronRight className="size-3.5 text-faint" />
      </button>
    </li>
  );
}

export function TurnsDialog({ what, query }: Drill): ReactNode {
  const turns = useRead('usage.turns', query);
  return (
    <Dialog size="md" title={t('usage.turns', { what })} description={t('usage.turnsAbout')} onClose={close}>
      <WhenLoaded load={turns}>
        {(listed) =>
          listed.length === 0 ? (
            <EmptyState icon={Coins} title={t('usage.none')} />
          ) : (
            <Card className="shrink-0 overflow-hidden">
              <ul className="divide-y">
                {listed.map((turn) => (
                  <Turn key={JSON.stringify([turn.conversation, turn.itemId, turn.atMs])} turn={turn} />
                ))}
              </ul>
            </Card>
          )
        }
      </WhenLoaded>
    </Dialog>
  );
}
