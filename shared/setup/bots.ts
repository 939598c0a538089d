import { type Account, chatAccounts } from '../access/accounts';
import { needsMentionByDefault } from '../access/decide';
import { editsForOneBot } from '../access/one-bot';
import { SERVICES } from '../access/services';
import type { BotAccess, BotForm } from '../api/setup';
import { type ConfigEdit, sameValue } from '../config/edit/edits';
import type { Config } from '../config/schema';
import { normaliseAccountId } from '../routing/ids';
import { own } from '../values';
import { reason } from '../words';
import { changedKeys, invalidForm, requireExpected, requireUnique } from './forms';

type BotRef = Pick<BotForm, 'channel' | 'accountId'>;

export function botAccess({ channel, settings }: Pick<Account, 'channel' | 'settings'>): BotAccess {
  const { rooms, people } = SERVICES[channel];
  const { allowFrom = [] } = settings;
  return {
    enabled: settings.enabled !== false,
    direct: settings.dmPolicy === 'disabled' ? 'nobody' : allowFrom.includes('*') ? 'anyone' : 'listed',
    allowFrom: allowFrom.filter((id) => id !== '*'),
    groupPolicy: settings.groupPolicy ?? 'allowlist',
    groupAllowFrom: settings.groupAllowFrom ?? [],
    rooms: Object.entries(settings[rooms] ?? {}).map(([id, room]) => ({
      id,
      requireMention: room.requireMention ?? needsMentionByDefault({ channel, settings }),
      people: room[people] ?? [],
    })),
  };
}

function findAccount(config: Config, { channel, accountId }: BotRef): Account | undefined {
  return chatAccounts(config).find(
    (each) => each.channel === channel && each.accountId === normaliseAccountId(accountId),
  );
}

/** OpenClaw refuses `allowlist` with nobody listed, and `open` without `*`. */
function directSettings({ direct, allowFrom }: BotAccess, policyBefore: unknown): Record<string, unknown> {
  if (direct === 'anyone') return { dmPolicy: 'open', allowFrom: [...allowFrom, '*'] };
  const listing = allowFrom.length > 0 && policyBefore !== 'pairing' ? 'allowlist' : 'pairing';
  return { dmPolicy: direct === 'nobody' ? 'disabled' : listing, allowFrom };
}

function roomEdits(account: Pick<Account, 'channel' | 'path' | 'settings'>, rooms: BotAccess['rooms']): ConfigEdit[] {
  const keys = SERVICES[account.channel];
  const before = botAccess(account).rooms;
  if (sameValue(before, rooms)) return [];
  requireUnique(rooms.map(({ id }) => id));
  // The table is set whole, since an account's own replaces the one that it inherited.
  const entries = rooms.map(({ id, requireMention, people }) => {
    const saved = own(account.settings[keys.rooms], id) ?? {};
    if (
      sameValue(
        { id, requireMention, people },
        before.find((room) => room.id === id),
      )
    )
      return [id, saved];
    const { [keys.people]: _people, ...kept } = saved;
    return [id, { ...kept, requireMention, ...(people.length > 0 ? { [keys.people]: people } : {}) }];
  });
  return [{ path: [...account.path, keys.rooms], value: Object.fromEntries(entries) }];
}

function requireIds({ access }: BotForm, before: BotAccess): void {
  const idsIn = ({ allowFrom, groupAllowFrom, rooms }: BotAccess): string[] => [
    ...allowFrom,
    ...groupAllowFrom,
    ...rooms.flatMap((room) => [room.id, ...room.people]),
  ];
  const known = new Set(idsIn(before));
  const entry = idsIn(access).find((id) => !known.has(id) && !/^(\*|(\w+:)?-?\d+)$/.test(id));
  if (entry) throw invalidForm(reason('setup.notAnId', { entry }));
}

/** Writes only what the operator changed, so that the rest stays as it was written or inherited. */
function formEdits(config: Config, form: BotForm): ConfigEdit[] {
  const { channel, accountId, isNew, access, token, apiRoot, proxy } = form;
  const profile = SERVICES[channel];
  const saved = findAccount(config, form);
  requireExpected(accountId, isNew, saved !== undefined);
  if (isNew && !token) throw invalidForm(reason('setup.tokenNeeded'));
  const isFirst = accountId === 'default' && !own(config.channels, channel);
  const path = saved?.path ?? ['channels', channel, ...(isFirst ? [] : ['accounts', normaliseAccountId(accountId)])];
  const account = { channel, path, settings: saved?.settings ?? {} };
  const before = botAccess(account);
  requireIds(form, before);

  const differs = (...keys: (keyof BotAccess)[]): boolean =>
    isNew || keys.some((key) => !sameValue(access[key], before[key]));
  const settings = {
    enabled: differs('enabled') ? access.enabled : undefined,
    [profile.token]: token,
    ...(token && account.settings.tokenFile ? { tokenFile: null } : {}),
    apiRoot: profile.ownApiRoot ? undefined : apiRoot,
    // An empty one stands in for the proxy that an account would inherit.
    proxy: proxy === null && path.includes('accounts') ? '' : proxy,
    ...(differs('direct', 'allowFrom') ? directSettings(access, account.settings.dmPolicy) : {}),
    groupPolicy: differs('groupPolicy') ? access.groupPolicy : undefined,
    ...(profile.hasGroupList && differs('groupAllowFrom')
      ? { groupAllowFrom: access.groupAllowFrom.length ? access.groupAllowFrom : null }
      : {}),
  };
  const legacySwitch = account.settings.dm?.enabled === false && access.direct !== 'nobody';
  return [
    ...changedKeys(path, settings, account.settings),
    ...(legacySwitch ? [{ path: [...path, 'dm', 'enabled'], value: true }] : []),
    ...roomEdits(account, access.rooms),
  ];
}

export function botEdits(config: Config, form: BotForm): ConfigEdit[] {
  return editsForOneBot(config, form.channel, (current) => formEdits(current, form));
}

export function botRemoval(config: Config, ref: BotRef): ConfigEdit[] {
  const account = findAccount(config, ref);
  requireExpected(ref.accountId, false, account !== undefined);
  const top = ['channels', ref.channel];
  if (chatAccounts(config).filter(({ channel }) => channel === ref.channel).length === 1) {
    return [{ path: top, value: null }];
  }
  const topToken = changedKeys(top, { botToken: null, token: null, tokenFile: null });
  const ownBlock = account?.path.includes('accounts') ? [{ path: account.path, value: null }] : [];
  return [...ownBlock, ...(account?.accountId === 'default' ? topToken : [])];
}
