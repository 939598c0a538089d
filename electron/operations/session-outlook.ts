import { basename, join } from 'node:path';
import type { Input } from '../../shared/api';
import type { NamedSource } from '../../shared/api/sessions';
import { heartbeatPlan } from '../../shared/chat/heartbeat';
import { routeHook } from '../../shared/chat/hooks';
import { defaultAgentId } from '../../shared/config/agents';
import { isMainKey } from '../../shared/routing/keys';
import { type NextTurn, nextTurn } from '../../shared/turn/next-turn';
import { type Reach, reachOf } from '../../shared/turn/reach';
import { heartbeatSource, hookSource } from '../../shared/turn/sources';
import { bridgeNames } from '../channels/own-settings';
import type { Home } from '../home/home';
import { sceneIn, sendersIn, withSenders } from '../home/session-facts';
import { asEarlierFile } from '../sources/json/transcript-folder';

export async function predictTurn(home: Home, named: NamedSource): Promise<NextTurn> {
  const config = home.requireConfig();
  await home.stores.refreshed();
  const scene = sceneIn(home);
  if (named.source === 'person') return nextTurn(scene, { kind: 'person', address: named });
  const agentId = named.agentId ? home.stores.knownAgent(named.agentId) : defaultAgentId(config);
  const { channel: target, to } = named;
  const source =
    named.source === 'hook'
      ? hookSource(scene, routeHook(config, { name: named.name, agentId }), named, bridgeNames(home.dir))
      : heartbeatSource(config, agentId, { ...heartbeatPlan(config, agentId), ...(target && { target, to }) });
  return nextTurn(scene, { kind: 'system', ...source });
}

export async function sessionReach(home: Home, { file, ...ref }: Input<'sessions.reach'>): Promise<Reach> {
  home.requireConfig();
  const { agentId, key, store } = await home.locate(ref);
  await home.stores.refreshed();
  // A session that a restore would bring back is known by the row that it had.
  const row = store.rows.get(key) ?? home.endings.all().findLast((ending) => ending.key === key)?.row ?? {};
  const restored = file && isMainKey(key) && asEarlierFile(basename(file)) && join(store.dir, basename(file));
  const session = { agentId, key, row };
  return reachOf(sceneIn(home), restored ? { ...session, senders: sendersIn(restored) } : withSenders(store, session));
}
