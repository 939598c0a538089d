import { readFile } from 'node:fs/promises';
import { type Account, chatAccounts } from '../../shared/access/accounts';
import { apiRootOf, type OwnChannels } from '../../shared/access/own-settings';
import { CHAT_SERVICES, type ChatService, SERVICES } from '../../shared/access/services';
import type { ChannelStatus } from '../../shared/access/status';
import { causeOf } from '../../shared/causes';
import { type Environment, secretFrom, usableSecret } from '../../shared/config/expand';
import { isWebAddress } from '../../shared/config/providers';
import { type ProxySettings, proxyAddress, proxySettings } from '../../shared/config/proxy';
import type { Config } from '../../shared/config/schema';
import { textOf } from '../../shared/values';
import { type Reason, reason } from '../../shared/words';
import { expandPath } from '../home/location';

export type Connection = Readonly<{
  kind: ChatService | 'http';
  token: string;
  url: string | undefined;
  proxy: ProxySettings;
}>;

/** What serving would do with one bot or bridge: connect, or stay off for a reason. */
export type ChannelPlan = Readonly<{ channel: string; accountId: string; account?: Account }> &
  (Readonly<{ connection: Connection; off?: undefined }> | Readonly<{ connection?: undefined; off: Reason }>);

async function tokenOf({ channel, accountId, path, settings }: Account, env: Environment): Promise<string | Reason> {
  const keys = SERVICES[channel];
  let written = settings[keys.token];
  if (settings.tokenFile) {
    try {
      written = await readFile(expandPath(settings.tokenFile, env), 'utf8');
    } catch (error) {
      return reason('channel.tokenFile', { detail: causeOf(error) });
    }
  }
  const token = secretFrom(written ?? (accountId === 'default' ? env[keys.variable] : undefined), env);
  return (
    token ?? reason('channel.noToken', { key: [...path, settings.tokenFile ? 'tokenFile' : keys.token].join('.') })
  );
}

async function planAccount(account: Account, own: OwnChannels, env: Environment): Promise<ChannelPlan> {
  const { channel, accountId, settings, problem } = account;
  const identity = { channel, accountId, account };
  if (settings.enabled === false) return { ...identity, off: reason('channel.disabled') };
  if (problem) return { ...identity, off: problem };
  const token = await tokenOf(account, env);
  if (typeof token !== 'string') return { ...identity, off: token };
  const url = textOf(apiRootOf(account, own))?.replace(/\/+$/, '');
  if (url && !isWebAddress(url)) return { ...identity, off: reason('channel.badAddress', { key: 'apiRoot' }) };
  const proxy = proxySettings(env, settings.proxy);
  // Connecting without it would show the operator's address to the very network that they meant to get round.
  if (proxy.own && !proxyAddress(usableSecret(proxy.own) ?? ''))
    return { ...identity, off: reason('channel.badProxy') };
  return { ...identity, connection: { kind: channel, token, url, proxy } };
}

function planBridge({ name, url, token, enabled }: OwnChannels['http'][number]): ChannelPlan {
  const identity = { channel: name, accountId: 'default' };
  if (!enabled) return { ...identity, off: reason('channel.disabled') };
  if (!isWebAddress(url)) return { ...identity, off: reason('channel.badAddress', { key: 'url' }) };
  if (token !== undefined && !usableSecret(token))
    return { ...identity, off: reason('channel.noToken', { key: 'token' }) };
  return { ...identity, connection: { kind: 'http', token: usableSecret(token) ?? '', url, proxy: {} } };
}

/** Connects to nothing. */
export async function planChannels(config: Config, own: OwnChannels, env: Environment): Promise<ChannelPlan[]> {
  const bots = await Promise.all(chatAccounts(config).map((account) => planAccount(account, own, env)));
  const bridges = own.http.filter(({ name }) => !bots.some(({ channel }) => channel === name)).map(planBridge);
  const handled = [...CHAT_SERVICES, ...own.http.map(({ name }) => name), 'defaults', 'modelByChannel'];
  const others = Object.keys(config.channels ?? {})
    .filter((channel) => !handled.includes(channel))
    .map((channel) => ({ channel, accountId: 'default', off: reason('channel.unsupported') }));
  return [...bots, ...bridges, ...others];
}

export function offStatus({ channel, accountId, off }: ChannelPlan): ChannelStatus {
  return { channel, accountId, state: 'off', reason: off ?? null, botName: null, deliveryProblem: null };
}
