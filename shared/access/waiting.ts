import type { InboundMessage } from '../api/chat';
import type { Config } from '../config/schema';
import { chatAccounts } from './accounts';
import { type Access, decideAccess, type Visit } from './decide';

/** A message that was let in. A trusted caller's has no `visit`. */
export type Sent = Readonly<{ message: InboundMessage; mayCommand: boolean; visit?: Visit }>;

/** Someone who is removed while their message waits is not answered. A bot that is gone or misconfigured removes nobody. */
export function accessWhileWaiting(
  config: Config,
  { message, mayCommand, visit }: Sent,
): Exclude<Access, Readonly<{ verdict: 'ignore' }>> {
  const account =
    visit &&
    chatAccounts(config).find(
      ({ channel, accountId }) => channel === message.channel && accountId === message.accountId,
    );
  // That it was meant for the bot has been settled.
  const access = account && !account.problem ? decideAccess(config, account, { ...visit, mentioned: true }) : undefined;
  return access && access.verdict !== 'ignore' ? access : { verdict: 'allow', mayCommand };
}
