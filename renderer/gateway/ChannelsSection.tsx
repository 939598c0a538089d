import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CHAT_SERVICES, type ChatService } from '../../shared/access/services';
import type { ChannelStatus } from '../../shared/access/status';
import type { BotView, BridgeView, SetupState } from '../../shared/api/setup';
import { call, formatChannel, language, say, t, useRefusal } from '../app';
import { Button, Menu, MenuItem, orNotify, Section, StatusDot } from '../ui';
import { BotCures } from './BotCures';
import { BotDialog } from './BotDialog';
import { BridgeDialog } from './BridgeDialog';
import { EditButton, NoRows, Row, Rows } from './Rows';

const TONES = {
  off: 'neutral',
  connecting: 'neutral',
  connected: 'accent',
  retrying: 'warn',
  failed: 'danger',
} as const;

type Editing = { channel: ChatService; bot?: BotView } | { channel?: undefined; bridge?: BridgeView };

export function channelTitle({ channel, accountId }: Pick<ChannelStatus, 'channel' | 'accountId'>): string {
  return formatChannel(channel) + (accountId === 'default' ? '' : ` · ${accountId}`);
}

type StateProps = Readonly<{ state: ChannelStatus['state']; shown: ChannelStatus['state'] | 'waiting' | 'ready' }>;

export function ChannelState({ state, shown }: StateProps): ReactNode {
  return (
    <span className="flex items-center gap-1.5 px-1 text-muted text-sm">
      <StatusDot tone={TONES[state]} pulse={state === 'connecting'} />
      {t(`gateway.channel.${shown}`)}
    </span>
  );
}

function groupSummary({ access: { groupPolicy }, reach: { anyRoom, answered } }: BotView): string {
  if (anyRoom) return t(groupPolicy === 'open' ? 'gateway.bot.groups.open' : 'access.anyRoom');
  if (groupPolicy === 'disabled' && answered.length === 0) return t('gateway.bot.groups.disabled');
  return t('gateway.bot.rooms', { n: answered.length });
}

/** What applies, which is not always what is written. */
function AccessSummary({ bot }: Readonly<{ bot: BotView }>): ReactNode {
  const { direct, allowFrom, groupPolicy } = bot.access;
  const people =
    direct === 'listed' ? t('gateway.bot.people', { n: allowFrom.length }) : t(`gateway.bot.direct.${direct}`);
  const silent = bot.reach.silent.map((id) => t(`access.list.room.${bot.channel}`, { id }));
  return (
    <>
      <p>{t('gateway.bot.summary', { direct: people, groups: groupSummary(bot) })}</p>
      {silent.length > 0 && groupPolicy !== 'disabled' && (
        <p className="max-h-20 overflow-y-auto">
          {t('access.silentRooms', { rooms: new Intl.ListFormat(language()).format(silent) })}
        </p>
      )}
    </>
  );
}

type RowProps = Readonly<{ status: ChannelStatus; setup: SetupState; onEdit(editing: Editing): void }>;

function ChannelRow({ status, setup, onEdit }: RowProps): ReactNode {
  const { channel, accountId, state, reason, botName, deliveryProblem } = status;
  const refusal = useRefusal('setup.saveBot');
  const bot = setup.bots.find((each) => each.channel === channel && each.accountId === accountId);
  const bridge = setup.bridges.find((each) => each.name === channel);
  const name = channelTitle(status);
  // A bridge is only ever called, so whether it is there is not known.
  const shown = state === 'off' && !reason ? 'waiting' : state === 'connected' && !bot ? 'ready' : state;
  const editing = bot ? { channel: bot.channel, bot } : bridge && { bridge };
  const actions = (
    <>
      {(state === 'failed' || state === 'retrying') && reason?.code !== 'channel.webhookSet' && (
        <Button size="sm" refusal={refusal} onClick={() => orNotify(() => call('setup.reconnect', {}))}>
          {t('gateway.channel.reconnect')}
        </Button>
      )}
      <ChannelState state={state} shown={shown} />
      {editing && <EditButton name={name} refusal={refusal} onClick={() => onEdit(editing)} />}
    </>
  );
  return (
    <Row
      name={name}
      title={botName && <span className="excerpt text-muted text-sm">{botName}</span>}
      actions={actions}
      footer={bot && <BotCures bot={bot} status={status} />}
    >
      {bot ? <AccessSummary bot={bot} /> : <p>{bridge?.url}</p>}
      {reason && reason.code !== 'channel.disabled' && (
        <p className={state === 'failed' ? 'text-danger' : 'text-warn'}>{say(reason)}</p>
      )}
      {deliveryProblem && <p className="text-danger">{say(deliveryProblem)}</p>}
    </Row>
  );
}

export function ChannelsSection({ setup }: Readonly<{ setup: SetupState }>): ReactNode {
  const [editing, setEditing] = useState<Editing>();
  const refusal = useRefusal('setup.saveBot');
  const close = (): void => setEditing(undefined);
  const trigger = (
    <Button size="sm" icon={Plus} refusal={refusal}>
      {t('gateway.channel.add')}
    </Button>
  );
  const add = (
    <Menu trigger={trigger}>
      {CHAT_SERVICES.map((channel) => (
        <MenuItem key={channel} onSelect={() => setEditing({ channel })}>
          {formatChannel(channel)}
        </MenuItem>
      ))}
      <MenuItem onSelect={() => setEditing({})}>{t('gateway.bridge')}</MenuItem>
    </Menu>
  );
  return (
    <Section id="gateway-channels" title={t('gateway.channels')} actions={add}>
      {setup.channels.length === 0 ? (
        <NoRows>{t('gateway.channels.none')}</NoRows>
      ) : (
        <Rows>
          {setup.channels.map((status) => (
            <ChannelRow key={channelTitle(status)} status={status} setup={setup} onEdit={setEditing} />
          ))}
        </Rows>
      )}
      {editing?.channel && <BotDialog {...editing} bots={setup.bots} onClose={close} />}
      {editing && !editing.channel && <BridgeDialog bridge={editing.bridge} onClose={close} />}
    </Section>
  );
}
