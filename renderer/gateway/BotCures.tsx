import type { ReactNode } from 'react';
import type { ChannelStatus } from '../../shared/access/status';
import type { BotView } from '../../shared/api/setup';
import { call, t, useAction, useRefusal } from '../app';
import { Button, orNotify } from '../ui';

type CureProps = Readonly<{ action: string; onCure(): Promise<unknown>; children: ReactNode }>;

/** Its button is on the right, clear of the toast that tells of the trouble. */
function Cure({ action, onCure, children }: CureProps): ReactNode {
  const refusal = useRefusal('setup.saveBot');
  const { run, busy } = useAction(() => orNotify(onCure));
  return (
    <div className="mt-1.5 flex items-start justify-between gap-3">
      {children}
      <Button size="sm" busy={busy} refusal={refusal} onClick={() => run()}>
        {action}
      </Button>
    </div>
  );
}

/** What keeps a bot from hearing people although its token is right, each with its cure. */
export function BotCures({ bot, status }: Readonly<{ bot: BotView; status: ChannelStatus }>): ReactNode {
  const { channel, accountId, reach, movedGroups } = bot;
  const takesGroups = reach.anyRoom || reach.answered.length > 0;
  return (
    <>
      {status.reason?.code === 'channel.webhookSet' && (
        <Cure action={t('channel.removeWebhook')} onCure={() => call('setup.removeWebhook', { channel, accountId })}>
          <p className="text-muted">{t('channel.removeWebhookEffect')}</p>
        </Cure>
      )}
      {movedGroups.map(({ from, to, name = from }) => (
        <Cure key={from} action={t('channel.followGroup')} onCure={() => call('setup.followGroup', { channel, from })}>
          <p className="text-warn">{t('channel.groupMoved', { name, to })}</p>
        </Cure>
      ))}
      {status.privacyMode && takesGroups && <p className="mt-1.5 text-warn">{t('channel.privacyMode')}</p>}
    </>
  );
}
