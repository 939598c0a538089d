import type { Config } from '../config/schema';
import type { Peer } from '../routing/peers';
import { folded } from '../values';
import { type Account, accountsOf } from './accounts';
import { senderIdOf } from './decide';
import type { ChatService } from './services';

/** Who may send direct messages to one account of a channel. */
export type Writers = Readonly<{
  account: Omit<Account, 'channel'> & Readonly<{ channel: string }>;
  anyone: boolean;
  peers: readonly Peer[];
}>;

/** The names under `channels`, including those that only OpenClaw can connect. */
export function configuredChannels(config: Config): string[] {
  return Object.keys(config.channels ?? {}).filter((name) => !['defaults', 'modelByChannel'].includes(name));
}

/** `paired` are the senders that OpenClaw's pairing approved; they count under that policy alone. */
export function directWriters(config: Config, paired: readonly Peer[] = []): Writers[] {
  // Every channel writes its accounts and its DM policy the same way.
  const accounts = configuredChannels(config).flatMap((channel) => accountsOf(config, channel as ChatService));
  return accounts
    .filter(({ settings }) => settings.enabled !== false && settings.dmPolicy !== 'disabled')
    .map((account) => {
      const { channel, accountId, settings } = account;
      const ids = (settings.allowFrom ?? []).map((entry) => senderIdOf(folded(entry).replace(`${channel}:`, '')));
      const approved = (settings.dmPolicy ?? 'pairing') === 'pairing' ? paired : [];
      return {
        account,
        anyone: ids.includes('*'),
        peers: [
          ...ids.filter((id) => id !== '*' && id !== '').map((peerId) => ({ channel, peerId, accountId })),
          ...approved.filter((peer) => peer.channel === channel && peer.accountId === accountId),
        ],
      };
    });
}
