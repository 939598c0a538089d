import type { RulesState } from '../api/rules';
import { channelsInUse } from '../audit/rule-mistakes';
import type { Config } from '../config/schema';
import { peersSeen, type SessionWithSenders, uniquePeers } from '../routing/peers';

export function rulesState(
  config: Config,
  sessions: readonly SessionWithSenders[],
  bridges?: readonly string[],
): RulesState {
  // A link names a channel and an id, whichever account or topic they wrote to.
  const peers = peersSeen(config, sessions).map(({ channel, peerId, name }) => ({ channel, peerId, name }));
  return {
    session: config.session ?? {},
    generation: config.generation,
    peers: uniquePeers(peers),
    channels: channelsInUse(config, sessions, bridges),
  };
}
