import { type ReactNode, useId, useState } from 'react';
import type { RulesState } from '../../shared/api/rules';
import type { RouteExplanation } from '../../shared/api/sessions';
import { isFresh } from '../../shared/lifecycle/next-reset';
import { CHAT_TYPES, type ChatType, channelName } from '../../shared/routing/address';
import { own, textOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { type CallInput, formatMoment, navigate, say, t, useNow, useRead } from '../app';
import { Button, Card, Code, Dialog, Fact, Facts, Field, Input, Segmented, Select, WhenLoaded } from '../ui';

const SUGGESTIONS_SHOWN = 100;

type ExtraField = 'guildId' | 'teamId' | 'senderId' | 'roomId';

/** The one further id that a binding or the channel's own settings can go by. */
function extraField(channel: string | undefined, chatType: ChatType): ExtraField | undefined {
  const direct = chatType === 'direct';
  const byChannel: Readonly<Record<string, ExtraField | undefined>> = {
    discord: 'guildId',
    slack: 'teamId',
    feishu: direct ? undefined : 'senderId',
    matrix: direct ? 'roomId' : undefined,
  };
  return own(byChannel, channel ?? '');
}

function Answer({ route }: Readonly<{ route: RouteExplanation }>): ReactNode {
  const { agentId, agentReason, sessionKey, keyReason, dropped, session, sessionUnknown, reset } = route;
  const nowMs = useNow(60_000);
  const fresh = isFresh(reset, nowMs);
  const outcome = session
    ? t(fresh ? 'tester.continues' : 'tester.replaces', { name: say(session.name) })
    : say(sessionUnknown ?? reason('tester.starts'));
  return (
    <Facts>
      <Fact label={t('tester.agent')}>
        <Code>{agentId}</Code>
        <p className="text-muted text-sm">{say(agentReason)}</p>
      </Fact>
      <Fact label={t('tester.session')}>
        {dropped ? t('tester.dropped') : <Code>{sessionKey}</Code>}
        <p className="text-muted text-sm">{say(keyReason)}</p>
      </Fact>
      {!dropped && (
        <>
          <Fact label={t('tester.reset')}>
            {say(reset.reason)}
            {fresh && reset.dueAt !== null && (
              <p className="text-muted text-sm">{t('tester.due', { when: formatMoment(reset.dueAt, nowMs) })}</p>
            )}
          </Fact>
          <Fact label={t('tester.outcome')}>{outcome}</Fact>
        </>
      )}
    </Facts>
  );
}

type Draft = CallInput<'rules.preview'>;
type Props = Readonly<{ rules: RulesState; edits: Draft['edits'] | undefined; onClose: () => void }>;

export function RouteTester({ rules, edits, onClose }: Props): ReactNode {
  const [first] = rules.peers;
  const [chatType, setChatType] = useState<ChatType>('direct');
  const [typed, setTyped] = useState({
    channel: first?.channel ?? 'telegram',
    peerId: first?.peerId ?? '',
    accountId: '',
    threadId: '',
    extraId: '',
  });
  const [under, setUnder] = useState<'draft' | 'saved'>('draft');
  const lists = useId();
  const channel = channelName.safeParse(typed.channel).data;
  const peerId = textOf(typed.peerId);
  const extra = extraField(channel, chatType);
  const extraId = extra && { [extra]: textOf(typed.extraId) };
  const address =
    channel && peerId
      ? { channel, chatType, peerId, accountId: textOf(typed.accountId), threadId: textOf(typed.threadId), ...extraId }
      : null;
  const asked = address && { ...address, edits: under === 'draft' ? edits : undefined };
  const route = useRead('sessions.route', asked, { keepPrevious: true });
  const handle = address && route.data?.session?.handle;

  const input = (name: keyof typeof typed, placeholder?: string): ReactNode => (
    <Input
      list={`${lists}-${name}`}
      value={typed[name]}
      placeholder={placeholder}
      maxLength={512}
      onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
    />
  );
  const footer = (
    <>
      {edits && (
        <div className="mr-auto">
          <Segmented
            label={t('tester.under')}
            value={under}
            options={[
              { value: 'draft', label: t('tester.under.draft') },
              { value: 'saved', label: t('tester.under.saved') },
            ]}
            onChange={setUnder}
          />
        </div>
      )}
      {handle && <Button onClick={() => navigate('sessions', { handle })}>{t('tester.open')}</Button>}
      <Button onClick={onClose}>{t('ui.close')}</Button>
    </>
  );
  return (
    <Dialog size="lg" title={t('tester.title')} description={t('tester.about')} onClose={onClose} footer={footer}>
      <div className="grid grid-cols-[1fr_1.2fr_1.4fr_0.9fr_1fr] gap-2">
        <Field label={t('tester.channel')} error={!channel && t('tester.badChannel')}>
          {input('channel')}
        </Field>
        <Field label={t('tester.chatType')}>
          <Select
            value={chatType}
            options={CHAT_TYPES.map((value) => ({ value, label: t(`tester.type.${value}`) }))}
            onChange={setChatType}
          />
        </Field>
        <Field label={t(chatType === 'direct' ? 'tester.sender' : 'tester.group')}>{input('peerId')}</Field>
        <Field label={t('tester.account')}>{input('accountId', 'default')}</Field>
        <Field label={t('tester.thread')}>{input('threadId', t('tester.noThread'))}</Field>
        {extra && <Field label={t(`tester.${extra}`)}>{input('extraId', t('tester.noThread'))}</Field>}
      </div>
      <datalist id={`${lists}-channel`}>
        {rules.channels.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <datalist id={`${lists}-peerId`}>
        {rules.peers
          .filter((peer) => peer.channel === channel && chatType === 'direct')
          .slice(0, SUGGESTIONS_SHOWN)
          .map((peer) => (
            <option key={peer.peerId} value={peer.peerId} label={peer.name} />
          ))}
      </datalist>
      <Card role="status" className="min-h-40 p-3">
        {address ? (
          <WhenLoaded load={route}>{(data) => <Answer route={data} />}</WhenLoaded>
        ) : (
          <p className="text-muted">{t('tester.empty')}</p>
        )}
      </Card>
    </Dialog>
  );
}
