import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Stranger } from '../../shared/access/status';
import { call, say, t, useRefusal } from '../app';
import { Button, Code, notify, orNotify, Section } from '../ui';
import { channelTitle } from './ChannelsSection';
import { Row, Rows } from './Rows';

function StrangerRow({ stranger }: Readonly<{ stranger: Stranger }>): ReactNode {
  const { id, senderId, chatName, messages, reason, canAllow } = stranger;
  const name = stranger.senderName || senderId;
  const refusal = useRefusal('setup.allow');
  async function allow(): Promise<void> {
    await call('setup.allow', { id });
    notify(t('gateway.stranger.allowed', { name }));
  }
  const actions = (
    <>
      <Button size="sm" refusal={refusal ?? (canAllow ? null : reason)} onClick={() => orNotify(allow)}>
        {t('gateway.stranger.allow')}
      </Button>
      <Button
        variant="ghost"
        size="sm"
        icon={X}
        label={t('gateway.stranger.dismiss', { name })}
        onClick={() => orNotify(() => call('setup.dismiss', { id }))}
      />
    </>
  );
  const facts = [channelTitle(stranger), chatName, t('gateway.stranger.messages', { n: messages }), say(reason)];
  return (
    <Row name={name} title={<Code>{senderId}</Code>} actions={actions}>
      {facts.filter(Boolean).join(' · ')}
    </Row>
  );
}

export function StrangersSection({ strangers }: Readonly<{ strangers: readonly Stranger[] }>): ReactNode {
  return (
    <Section title={t('gateway.strangers')} description={t('gateway.strangers.description')}>
      <div className="max-h-72 overflow-y-auto">
        <Rows>
          {/* Oldest first, so that a newcomer never slides under the pointer as Allow is pressed. */}
          {strangers.map((stranger) => (
            <StrangerRow key={stranger.id} stranger={stranger} />
          ))}
        </Rows>
      </div>
    </Section>
  );
}
