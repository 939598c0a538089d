import * as z from 'zod';
import { type Config, configId } from '../config/schema';
import { describeIssue } from '../expected';
import { normaliseAccountId } from '../routing/ids';
import { isRecord, own } from '../values';
import { type Reason, reason } from '../words';
import { CHAT_SERVICES, type ChatService } from './services';

const DM_POLICIES = ['pairing', 'allowlist', 'open', 'disabled'] as const;
export const GROUP_POLICIES = ['allowlist', 'open', 'disabled'] as const;

const ids = z.array(configId);
const roomKeys = {
  enabled: z.boolean(),
  allow: z.boolean(),
  requireMention: z.boolean(),
  groupPolicy: z.enum(GROUP_POLICIES),
  allowFrom: ids,
  users: ids,
  roles: ids,
};
const innerRoom = z.looseObject(roomKeys).partial();
const innerRooms = z.record(z.string(), innerRoom);
const room = z.looseObject({ ...roomKeys, topics: innerRooms, channels: innerRooms }).partial();
const settingsSchema = z
  .looseObject({
    enabled: z.boolean(),
    dmPolicy: z.enum(DM_POLICIES),
    allowFrom: ids,
    groupPolicy: z.enum(GROUP_POLICIES),
    groupAllowFrom: ids,
    groups: z.record(z.string(), room),
    guilds: z.record(z.string(), room),
    dm: z.looseObject({ enabled: z.boolean(), policy: z.enum(DM_POLICIES), allowFrom: ids }).partial(),
    apiRoot: z.string(),
    proxy: z.string(),
    tokenFile: z.string(),
  })
  .partial();

export type InnerRoom = z.infer<typeof innerRoom>;
export type Room = z.infer<typeof room>;
export type AccountSettings = z.infer<typeof settingsSchema>;

/** One bot. It holds the token, so it never leaves the main process. */
export type Account = Readonly<{
  channel: ChatService;
  accountId: string;
  /** Where its own settings are in the config. */
  path: readonly string[];
  /** With what it inherits from its channel. */
  settings: AccountSettings;
  /** Why its access settings cannot be honoured. */
  problem: Reason | null;
}>;

const ACCESS_KEY =
  /allow|deny|block|(?<!error)policy|mention$|^(direct|webhookUrl|agentId|group(Enabled|Channels)|ignoreOtherMentions)$/i;

/** Ignoring one of these would let in, or send somewhere, what the operator meant to keep out. */
function unimplementedKey(part: object, known: readonly string[], path: readonly string[]): string | undefined {
  for (const [key, value] of Object.entries(part)) {
    const at = [...path, key];
    if (!known.includes(key)) {
      if (value !== false && ACCESS_KEY.test(key)) return at.join('.');
    } else if (Array.isArray(value)) {
      const group = value.find((entry) => String(entry).startsWith('accessGroup:'));
      if (group) return `${at.join('.')} (${group})`;
    } else if (isRecord(value)) {
      const found =
        key === 'dm'
          ? unimplementedKey(value, ['enabled', 'policy', 'allowFrom'], at)
          : Object.entries(value)
              .map(([id, entry]) => unimplementedKey(entry as object, Object.keys(room.shape), [...at, id]))
              .find(Boolean);
      if (found) return found;
    }
  }
  return undefined;
}

function checkedAccount(channel: ChatService, id: string, path: string[], written: object): Account {
  const account = { channel, accountId: normaliseAccountId(id), path };
  const parsed = settingsSchema.safeParse(written);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const key = [...path, ...(issue?.path ?? [])].join('.');
    return { ...account, settings: {}, problem: reason('channel.badSetting', { key, detail: describeIssue(issue) }) };
  }
  const key = unimplementedKey(parsed.data, Object.keys(settingsSchema.shape), path);
  return { ...account, settings: parsed.data, problem: key ? reason('channel.unknownAccessKey', { key }) : null };
}

/** Discord's older `dm` block, under the present names. */
function withoutLegacyDm(written: Record<string, unknown>): Record<string, unknown> {
  const { enabled, policy, allowFrom } = isRecord(written.dm) ? written.dm : ({} as Record<string, unknown>);
  return {
    ...(policy === undefined ? {} : { dmPolicy: policy }),
    ...(allowFrom === undefined ? {} : { allowFrom }),
    ...written,
    ...(enabled === false ? { dmPolicy: 'disabled' } : {}),
  };
}

export function accountsOf(config: Config, channel: ChatService): Account[] {
  const block = own(config.channels, channel);
  if (!block) return [];
  const { accounts = {}, ...top } = block;
  const { botToken, token, tokenFile, ...inherited } = {
    groupPolicy: own(config.channels, 'defaults')?.groupPolicy,
    ...withoutLegacyDm(top),
  } as Record<string, unknown>;
  const topToken = { botToken, token, tokenFile };

  const named = Object.entries(accounts).map(([id, written]) => {
    const merged = { ...inherited, ...(normaliseAccountId(id) === 'default' && topToken), ...withoutLegacyDm(written) };
    if (top.enabled === false) Object.assign(merged, { enabled: false });
    // An account cannot open itself to everyone when its channel lists people.
    if (top.allowFrom?.length && !top.allowFrom.includes('*') && written.allowFrom?.includes('*')) {
      const people = written.allowFrom.filter((entry) => entry !== '*');
      Object.assign(merged, { allowFrom: people.length > 0 ? people : top.allowFrom });
    }
    return checkedAccount(channel, id, ['channels', channel, 'accounts', id], merged);
  });
  const hasTopAccount = named.length === 0 || Object.values(topToken).some(Boolean);
  if (!hasTopAccount || named.some(({ accountId }) => accountId === 'default')) return named;
  return [checkedAccount(channel, 'default', ['channels', channel], { ...inherited, ...topToken }), ...named];
}

export function chatAccounts(config: Config): Account[] {
  return CHAT_SERVICES.flatMap((channel) => accountsOf(config, channel));
}
