import { configuredChannels } from '../access/writers';
import type { Config, HeartbeatConfig } from '../config/schema';
import { Failure } from '../failure';
import { mainKey } from '../routing/keys';
import { routeToRecipient } from '../routing/route';
import type { SessionName } from '../sessions/row';
import { folded, textOf } from '../values';
import { reason } from '../words';
import { nextTurn } from './next-turn';
import type { Addressee, Scene, SystemSource } from './scene';

/** `to` may name its own channel, as `telegram:5100` does. */
function addresseeOf(
  config: Config,
  named: string | undefined,
  recipient: string | undefined,
  bridges: readonly string[] = [],
): Addressee {
  const to = textOf(recipient);
  const given = folded(named ?? '');
  const inTo = [...configuredChannels(config), ...bridges].find((each) => to?.startsWith(`${each}:`));
  const channel = given && given !== 'last' ? given : inTo;
  if (channel && to) return routeToRecipient(config, channel, to);
  return channel || to ? { channel, to } : 'last';
}

/** Waiting notices are for the main session, so with any it runs there even if it is isolated. */
export function heartbeatSource(
  config: Config,
  agentId: string,
  plan: HeartbeatConfig,
  hasNotices = false,
): SystemSource {
  const anew = plan.isolatedSession === true && !hasNotices;
  const { target = 'none', to } = plan;
  return {
    session: { agentId, key: anew ? `agent:${agentId}:main:heartbeat` : mainKey(config, agentId) },
    anew,
    deliverTo: target === 'none' ? undefined : addresseeOf(config, target, to),
  };
}

type HookNaming = Readonly<{ deliver?: boolean; channel?: string; to?: string }>;

/** Half a name is refused: whoever last wrote to the main session may be someone else by the time of the answer. */
export function hookSource(
  scene: Scene,
  session: SessionName,
  { deliver, channel, to }: HookNaming,
  bridges: readonly string[],
): SystemSource {
  if (deliver === false) return { session };
  const deliverTo = addresseeOf(scene.config, channel, to, bridges);
  if (deliverTo === 'last' || (deliverTo.channel && deliverTo.to)) return { session, deliverTo };
  const known = deliverTo.to && nextTurn(scene, { kind: 'system', session, deliverTo }).reply.route;
  if (known) return { session, deliverTo: known };
  throw new Failure('invalid-input', reason(deliverTo.to ? 'hook.needsChannel' : 'hook.needsTo'));
}
