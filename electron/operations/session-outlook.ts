import { basename } from 'node:path';
import type { Input } from '../../shared/api';
import type { NamedSource } from '../../shared/api/sessions';
import { heartbeatPlan } from '../../shared/chat/heartbeat';
import { routeHook } from '../../shared/chat/hooks';
import { defaultAgentId } from '../../shared/config/agents';
import { hasChannel } from '../../shared/routing/peers';
import { type NextTurn, nextTurn } from '../../shared/turn/next-turn';
import { type Reach, reachOf } from '../../shared/turn/reach';
import { heartbeatSource, hookSource } from '../../shared/turn/sources';
import { bridgeNames } from '../channels/own-settings';
import type { SessionRecords } from '../records/records';
import { sceneIn } from '../records/session-facts';
import type { SessionSource } from '../sources/source';
import { sceneOfSource, writersOf } from '../sources/views';

export async function predictTurn(records: SessionRecords, named: NamedSource): Promise<NextTurn> {
  const config = records.home.requireConfig();
  await records.stores.refreshed();
  const scene = sceneIn(records);
  if (named.source === 'person') return nextTurn(scene, { kind: 'person', address: named });
  const agentId = named.agentId ? records.stores.knownAgent(named.agentId) : defaultAgentId(config);
  const { channel: target, to } = named;
  const source =
    named.source === 'hook'
      ? hookSource(scene, routeHook(config, { name: named.name, agentId }), named, bridgeNames(records.home.dir))
      : heartbeatSource(config, agentId, { ...heartbeatPlan(config, agentId), ...(target && { target, to }) });
  return nextTurn(scene, { kind: 'system', ...source });
}

export async function sessionReach(source: SessionSource, input: Input<'sessions.reach'>): Promise<Reach> {
  const { file, conversationId, ...ref } = input;
  const scene = sceneOfSource(source);
  const name = await source.locate(ref);
  await source.stores();
  // A session that a restore would bring back is known by the row that it had.
  const row = source.stateOf(name)?.row ?? source.records?.endings.all().findLast(({ key }) => key === name.key)?.row;
  const session = { ...name, row: row ?? {} };
  const byFile = file ? { agentId: name.agentId, file: basename(file) } : undefined;
  const writers = await writersOf(source, session, conversationId ? { conversationId } : byFile);
  return reachOf(scene, { ...session, senders: writers?.senders.filter(hasChannel) });
}
