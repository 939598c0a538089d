import { applyEdits, type ConfigEdit, sameValue, valueAt } from '../config/edit/edits';
import type { Config } from '../config/schema';
import { Failure } from '../failure';
import { type Account, accountsOf } from './accounts';
import { type ChatService, SERVICES } from './services';

/** Where a channel's block says who gets in, which all its bots inherit. */
const SHARED_PATHS = [
  ...['dmPolicy', 'allowFrom', 'groupPolicy', 'groupAllowFrom', 'groups', 'guilds'].map((key) => [key]),
  ...['enabled', 'policy', 'allowFrom'].map((key) => ['dm', key]),
];

function edited(config: Config, edits: readonly ConfigEdit[]): Config {
  return applyEdits(config, edits) as Config;
}

function isTopLevel({ path }: Account): boolean {
  return !path.includes('accounts');
}

/** What applies to a bot, in a form that means the same with nothing inherited. */
function accessOf({ channel, settings }: Account): Record<string, unknown> {
  const { enabled, dmPolicy, allowFrom, groupPolicy, groupAllowFrom } = settings;
  const { rooms } = SERVICES[channel];
  return {
    enabled: enabled === false ? false : undefined,
    // The channel's list can cancel a bot's `*`, and OpenClaw refuses `open` without one.
    dmPolicy: dmPolicy === 'open' && allowFrom?.length && !allowFrom.includes('*') ? 'allowlist' : dmPolicy,
    allowFrom,
    groupPolicy,
    groupAllowFrom,
    [rooms]: settings[rooms],
  };
}

/** Moves who gets in from the channel's block to each bot's own, and changes it for none. Tokens stay where they are. */
function separation(config: Config, channel: ChatService): ConfigEdit[] {
  const top = ['channels', channel];
  const isOff = valueAt(config, [...top, 'enabled']) === false;
  const removals = [...SHARED_PATHS, ...(isOff ? [['enabled']] : [])]
    .map((path) => ({ path: [...top, ...path], value: null }))
    .filter(({ path }) => valueAt(config, path) !== undefined);
  const copies = accountsOf(config, channel).flatMap((account) => {
    const path = isTopLevel(account) ? [...top, 'accounts', account.accountId] : account.path;
    const keys = Object.entries(accessOf(account))
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => ({ path: [...path, key], value }));
    return isTopLevel(account) ? [{ path, value: {} }, ...keys] : keys;
  });
  return [...copies, ...removals];
}

function accessByBot(accounts: readonly Account[]): unknown {
  return Object.fromEntries(accounts.map((account) => [account.accountId, accessOf(account)]));
}

/** OpenClaw hands a channel's groups down to one Telegram account whatever that lists, and to none of several. */
function sharesGroups(accounts: readonly Account[]): boolean {
  return accounts.some((account) => isTopLevel(account) && Object.keys(account.settings.groups ?? {}).length > 0);
}

/**
 * Edits that are meant for one bot, made so that they apply to it in full and to no other. The first bot's settings
 * are also what the others inherit, and its list of people cancels their "anyone". Where that would change the outcome,
 * each bot first gets settings of its own.
 */
export function editsForOneBot(
  config: Config,
  channel: ChatService,
  editsFor: (config: Config) => ConfigEdit[],
): ConfigEdit[] {
  const inPlace = editsFor(config);
  const accounts = accountsOf(edited(config, inPlace), channel);
  if (inPlace.length === 0 || accounts.every(isTopLevel)) return inPlace;

  const split = separation(config, channel);
  const apart = [...split, ...editsFor(edited(config, split))];
  const same = sameValue(accessByBot(accounts), accessByBot(accountsOf(edited(config, apart), channel)));
  if (same && !sharesGroups(accounts)) return inPlace;

  // Settings that cannot be read cannot be copied.
  const unread = accountsOf(config, channel).find(({ problem }) => problem?.code === 'channel.badSetting');
  if (unread?.problem) throw new Failure('config-invalid', unread.problem);
  return apart;
}
