import type { Config } from '../config/schema';
import { parseKey } from '../routing/keys';
import type { Session } from '../sessions/row';
import { folded } from '../values';

/** The row's own `sendPolicy` decides, else `session.sendPolicy`, where any matching `deny` wins. */
export function maySend(config: Config, { key, row }: Session, channel: string): boolean {
  if (row.sendPolicy === 'allow' || row.sendPolicy === 'deny') return row.sendPolicy === 'allow';
  const policy = config.session?.sendPolicy;
  const matching = (policy?.rules ?? []).filter(({ match = {} }) => {
    const prefix = folded(match.keyPrefix ?? '');
    return (
      folded(match.channel ?? channel) === channel &&
      (!match.chatType || match.chatType.replace(/^dm$/, 'direct') === row.chatType) &&
      (key.startsWith(prefix) || parseKey(key).rest.startsWith(prefix)) &&
      key.startsWith(folded(match.rawKeyPrefix ?? ''))
    );
  });
  return matching.length > 0 ? matching.every(({ action }) => action === 'allow') : policy?.default !== 'deny';
}
