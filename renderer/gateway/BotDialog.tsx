import { Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { GROUP_POLICIES } from '../../shared/access/accounts';
import { type ChatService, SERVICES } from '../../shared/access/services';
import type { BotAccess, BotView } from '../../shared/api/setup';
import { sameValue } from '../../shared/config/edit/edits';
import { botAccess } from '../../shared/setup/bots';
import { leftovers, openedRooms, withoutPeople } from '../../shared/setup/removals';
import { sentences } from '../../shared/words';
import { call, formatChannel, t } from '../app';
import { Banner, Button, Checkbox, Field, Input, notify, Segmented, Switch } from '../ui';
import { FormDialog, rowDrafts, type SecretDraft, SecretField, splitIds, useDraft } from './forms';
import { leftoverSentence, RemovalWarning } from './RemovalWarning';

const DIRECT_CHOICES = ['listed', 'anyone', 'nobody'] as const;

type RoomDraft = { key: string; id: string; requireMention: boolean; people: string };

function roomDraft({ id = '', requireMention = true, people = [] }: Partial<BotAccess['rooms'][number]>): RoomDraft {
  return { key: crypto.randomUUID(), id, requireMention, people: people.join(', ') };
}

type RoomsProps = Readonly<{ channel: ChatService; rooms: readonly RoomDraft[]; onChange(rooms: RoomDraft[]): void }>;

function RoomList({ channel, rooms, onChange }: RoomsProps): ReactNode {
  const [idLabel, peopleLabel] = [t(`gateway.bot.room.${channel}`), t('gateway.bot.roomPeople')];
  const add = useRef<HTMLButtonElement>(null);
  function remove(room: RoomDraft): void {
    add.current?.focus();
    onChange(rooms.filter((other) => other !== room));
  }
  return (
    <div className="flex flex-col items-start gap-1.5">
      {rowDrafts(rooms, onChange).map(({ values: room, set, text }) => (
        <div key={room.key} className="flex w-full items-center gap-2">
          <Input required aria-label={idLabel} placeholder={idLabel} className="flex-1" {...text('id')} />
          <Input aria-label={peopleLabel} placeholder={peopleLabel} className="flex-1" {...text('people')} />
          <Checkbox
            label={t('gateway.bot.requireMention')}
            checked={room.requireMention}
            onChange={(requireMention) => set({ requireMention })}
          />
          <Button
            variant="ghost"
            icon={X}
            label={t('gateway.removeNamed', { name: room.id })}
            onClick={() => remove(room)}
          />
        </div>
      ))}
      <Button ref={add} size="sm" icon={Plus} onClick={() => onChange([...rooms, roomDraft({})])}>
        {t(`gateway.bot.addRoom.${channel}`)}
      </Button>
    </div>
  );
}

function Part({ title, children }: Readonly<{ title: string; children: ReactNode }>): ReactNode {
  return (
    <div className="flex items-center justify-between border-t pt-3">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </div>
  );
}

type Lists = { allowFrom: string; groupAllowFrom: string; rooms: RoomDraft[] };

function listDrafts({ allowFrom, groupAllowFrom, rooms }: BotAccess): Lists {
  return { allowFrom: allowFrom.join(', '), groupAllowFrom: groupAllowFrom.join(', '), rooms: rooms.map(roomDraft) };
}

type Props = Readonly<{ channel: ChatService; bot?: BotView; bots: readonly BotView[]; onClose(): void }>;

export function BotDialog({ channel, bot, bots, onClose }: Props): ReactNode {
  const isFirst = !bots.some((each) => each.channel === channel);
  const saved = bot?.access ?? botAccess({ channel, settings: {} });
  const { values, set, text } = useDraft({
    ...saved,
    ...listDrafts(saved),
    accountId: bot?.accountId ?? (isFirst ? 'default' : ''),
    token: undefined as SecretDraft,
    apiRoot: bot?.apiRoot ?? '',
    proxy: bot?.proxy ?? '',
  });
  const { accountId, token, enabled, direct, groupPolicy } = values;
  const access: BotAccess = {
    enabled,
    direct,
    groupPolicy,
    allowFrom: splitIds(values.allowFrom),
    groupAllowFrom: splitIds(values.groupAllowFrom),
    rooms: values.rooms.map(({ id, requireMention, people }) => ({ id, requireMention, people: splitIds(people) })),
  };
  const left = bot ? leftovers(bot, access, bots) : [];
  const cleared = withoutPeople(access, left);
  // On Telegram the list for direct messages is also that of groups, so it stays in sight while it has that effect.
  const listsForGroups =
    SERVICES[channel].roomWithoutList === 'direct-list' &&
    groupPolicy === 'allowlist' &&
    access.groupAllowFrom.length === 0 &&
    access.rooms.length > 0;

  async function save(): Promise<void> {
    const changed = (key: 'apiRoot' | 'proxy'): string | null | undefined =>
      values[key] === (bot?.[key] ?? '') ? undefined : values[key].trim() || null;
    const addresses = { apiRoot: changed('apiRoot'), proxy: changed('proxy') };
    await call('setup.saveBot', { channel, accountId, isNew: !bot, token, ...addresses, access });
    // Enter may have saved the form before its warning was read.
    if (left.length > 0) notify(sentences(left.map(leftoverSentence)), { tone: 'warning' });
  }
  const notice = (
    <RemovalWarning
      leftovers={left}
      opened={openedRooms(channel, saved, access)}
      onRemove={sameValue(cleared, access) ? undefined : () => set(listDrafts(cleared))}
    />
  );

  return (
    <FormDialog
      title={t(bot ? 'gateway.editNamed' : 'gateway.channel.addNamed', { name: formatChannel(channel) })}
      notice={notice}
      onSave={save}
      onRemove={bot && (() => call('setup.removeBot', { channel, accountId }))}
      onClose={onClose}
    >
      {!bot && !isFirst && (
        <Field label={t('gateway.bot.account')}>
          <Input required {...text('accountId')} />
        </Field>
      )}
      <SecretField
        label={t('gateway.bot.token')}
        hint={t(`gateway.bot.token.${channel}`)}
        saved={bot?.token ?? 'none'}
        value={token}
        onChange={(token) => set({ token })}
      />
      {bot && <Switch label={t('gateway.enabled')} checked={enabled} onChange={(enabled) => set({ enabled })} />}

      <Part title={t('gateway.bot.direct')}>
        <Segmented
          label={t('gateway.bot.direct')}
          value={direct}
          options={DIRECT_CHOICES.map((value) => ({ value, label: t(`gateway.bot.direct.${value}`) }))}
          onChange={(direct) => set({ direct })}
        />
      </Part>
      {direct === 'anyone' && <Banner tone="warn">{t('gateway.bot.anyoneWarning')}</Banner>}
      {(direct === 'listed' || (direct === 'nobody' && listsForGroups)) && (
        <Field
          label={t('gateway.bot.allowFrom')}
          hint={t(direct === 'listed' ? 'gateway.bot.allowFromHint' : 'access.onlyInGroups')}
        >
          <Input {...text('allowFrom')} />
        </Field>
      )}

      <Part title={t('gateway.bot.groups')}>
        <Segmented
          label={t('gateway.bot.groups')}
          value={groupPolicy}
          options={GROUP_POLICIES.map((value) => ({ value, label: t(`gateway.bot.groups.${value}`) }))}
          onChange={(groupPolicy) => set({ groupPolicy })}
        />
      </Part>
      {groupPolicy !== 'disabled' && (
        <RoomList channel={channel} rooms={values.rooms} onChange={(rooms) => set({ rooms })} />
      )}
      {groupPolicy === 'allowlist' && SERVICES[channel].hasGroupList && (
        <Field label={t('gateway.bot.groupAllowFrom')} hint={t('gateway.bot.groupAllowFromHint')}>
          <Input {...text('groupAllowFrom')} />
        </Field>
      )}

      <div className="grid grid-cols-2 gap-3 border-t pt-3">
        <Field label={t('gateway.bot.proxy')} hint={t('gateway.bot.proxyHint')}>
          <Input {...text('proxy')} />
        </Field>
        <Field label={t('gateway.bot.apiRoot')} hint={t('gateway.bot.apiRootHint')}>
          <Input {...text('apiRoot')} />
        </Field>
      </div>
    </FormDialog>
  );
}
