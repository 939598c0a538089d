// Feishu and Matrix have settings of their own that decide a message's session, over `session`'s.
import type { Config } from '../config/schema';
import { folded, isRecord, own } from '../values';
import { type Reason, reason } from '../words';
import type { Address } from './address';
import { normaliseAccountId } from './ids';

/** A block of the config, with its path for a reason to name. */
type Block = Readonly<{ path: string; values: Readonly<Record<string, unknown>> }>;
type Setting = Readonly<{ path: string; value: unknown }>;

/** The message as its channel hands it on to routing. With `why`, the channel's own setting has decided. */
export type Scoped = Readonly<{ address: Address; why?: Reason }>;

const FEISHU_SCOPES = ['group', 'group_sender', 'group_topic', 'group_topic_sender'] as const;
type FeishuScope = (typeof FEISHU_SCOPES)[number];

function inside(blocks: readonly Block[], name: string): Block[] {
  return blocks.flatMap(({ path, values }) => {
    const inner = own(values, name);
    return isRecord(inner) ? [{ path: `${path}.${name}`, values: inner }] : [];
  });
}

function namesOf(block: Block | undefined): string[] {
  return Object.keys(block?.values ?? {});
}

/** The account's block, and then the channel's. */
function blocksFor(config: Config, { channel, accountId }: Address): Block[] {
  const ofChannel = inside([{ path: 'channels', values: config.channels ?? {} }], folded(channel));
  const accounts = inside(ofChannel, 'accounts');
  const name = namesOf(accounts[0]).find((each) => normaliseAccountId(each) === normaliseAccountId(accountId));
  return [...(name === undefined ? [] : inside(accounts, name)), ...ofChannel];
}

function firstSetting(blocks: readonly Block[], name: string): Setting | undefined {
  const block = blocks.find(({ values }) => values[name] !== undefined);
  return block && { path: `${block.path}.${name}`, value: block.values[name] };
}

/** An account's `groups` replace the channel's, and a listed group takes nothing from `*`. */
function groupBlock(blocks: readonly Block[], chatId: string): Block[] {
  const groups = inside(blocks, 'groups').slice(0, 1);
  return inside(groups, namesOf(groups[0]).find((name) => folded(name) === folded(chatId)) ?? '*');
}

function feishuScope(blocks: readonly Block[]): Readonly<{ scope: FeishuScope; path?: string }> {
  const setting = firstSetting(blocks, 'groupSessionScope');
  const scope = FEISHU_SCOPES.find((each) => each === setting?.value);
  if (scope) return { scope, path: setting?.path };
  const older = firstSetting(blocks, 'topicSessionMode');
  return { scope: older?.value === 'enabled' ? 'group_topic' : 'group', path: older?.path };
}

/** A group's id as a session key holds it: `oc_1`, perhaps with `:topic:<id>`, perhaps with `:sender:<id>`. */
function splitFeishuId(id: string): Readonly<{ chat: string; topic?: string; sender?: string }> {
  const [, chat = id, topic, sender] = /^(.*?)(?::topic:([^:]+))?(?::sender:([^:]+))?$/s.exec(id.trim()) ?? [];
  return { chat, topic, sender };
}

function feishuGroup(config: Config, address: Address): Scoped {
  const { chat, ...inId } = splitFeishuId(address.peerId);
  const blocks = blocksFor(config, address);
  const { scope, path } = feishuScope([...groupBlock(blocks, chat), ...blocks]);
  const topic = scope.includes('topic') && (address.threadId?.trim() || inId.topic);
  const sender = scope.includes('sender') && (address.senderId?.trim() || inId.sender);
  const peerId = [chat, topic && `topic:${topic}`, sender && `sender:${sender}`].filter(Boolean).join(':');

  const effect = reason(`route.feishu.${scope}`);
  const rule = path ? reason('route.key.setting', { path, effect }) : reason('route.feishu.default');
  return {
    address: { ...address, peerId, threadId: undefined, parentPeerId: topic ? chat : undefined },
    why: scope.includes('sender') && !sender ? reason('route.feishu.noSender', { rule }) : rule,
  };
}

function matrixChat(config: Config, address: Address): Scoped {
  const blocks = blocksFor(config, address);
  const ofDirect = address.chatType === 'direct' ? inside(blocks, 'dm') : [];
  const threads = firstSetting([...ofDirect, ...blocks], 'threadReplies');
  if (threads?.value !== 'off' || !address.threadId) return { address };
  return {
    address: { ...address, threadId: undefined },
    why: reason('route.matrix.noThreads', { path: threads.path }),
  };
}

export function scopedByChannel(config: Config, address: Address): Scoped {
  const channel = folded(address.channel);
  if (channel === 'feishu' && address.chatType !== 'direct') return feishuGroup(config, address);
  return channel === 'matrix' ? matrixChat(config, address) : { address };
}

/** The path of the setting that gives each Matrix direct room a session, where it applies to this message. */
export function perRoomSetting(config: Config, address: Address): string | undefined {
  if (folded(address.channel) !== 'matrix' || address.chatType !== 'direct') return undefined;
  const setting = firstSetting(inside(blocksFor(config, address), 'dm'), 'sessionScope');
  return setting?.value === 'per-room' ? setting.path : undefined;
}
