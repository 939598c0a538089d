import { normaliseAgentId } from '../routing/ids';
import type { Config } from './schema';

export type AgentConfig = NonNullable<NonNullable<Config['agents']>['list']>[number];

/** The agents that the config lists, in either generation's form, with normalised ids. */
export function listedAgents({ agents }: Config): AgentConfig[] {
  const list = agents?.list ?? Object.entries(agents?.entries ?? {}).map(([id, entry]) => ({ ...entry, id }));
  return list.map((entry) => ({ ...entry, id: normaliseAgentId(entry.id) }));
}

export function agentConfig(config: Config, agentId: string): AgentConfig | undefined {
  return listedAgents(config).find((entry) => entry.id === agentId);
}

export function defaultAgentId(config: Config): string {
  const agents = listedAgents(config);
  return (agents.find((entry) => entry.default) ?? agents[0])?.id ?? 'main';
}

/** Every agent that a message can reach, the default one first. */
export function configuredAgentIds(config: Config): string[] {
  const bound = (config.bindings ?? []).map((binding) => normaliseAgentId(binding.agentId));
  return [...new Set([defaultAgentId(config), ...listedAgents(config).map((entry) => entry.id), ...bound])];
}
