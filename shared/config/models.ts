import type { ModelSetting } from '../api/sessions';
import { Failure } from '../failure';
import type { Session, SessionRow } from '../sessions/row';
import { folded, leastOf, own, textOf } from '../values';
import { reason } from '../words';
import { type AgentConfig, agentConfig, listedAgents } from './agents';
import { listedModel } from './providers';
import { remembered } from './remembered';
import type { Config } from './schema';

/** A model as the window may see it: no address and no key. */
export type ModelChoice = Readonly<{
  /** `provider/id` */
  ref: string;
  provider: string;
  id: string;
  name: string;
  alias: string | null;
  /** As the config has it. */
  contextWindow: number | null;
}>;

export function describeModel(config: Config, provider: string, id: string): ModelChoice {
  const ref = provider ? `${provider}/${id}` : id;
  const listed = listedModel(config, provider, id);
  const alias = textOf(own(config.agents?.defaults?.models, ref)?.alias) ?? null;
  const shared = own(config.models?.providers, provider);
  const limits = [listed?.contextWindow ?? shared?.contextWindow, listed?.contextTokens ?? shared?.contextTokens];
  const contextWindow = leastOf(...limits) ?? null;
  return { ref, provider, id, name: listed?.name ?? id, alias, contextWindow };
}

function fromRef(config: Config, ref: string): ModelChoice {
  const slash = ref.indexOf('/');
  return describeModel(config, ref.slice(0, Math.max(slash, 0)), ref.slice(slash + 1));
}

/** `agents.defaults.models` is an allow list where it exists. */
function listedModels(config: Config): ModelChoice[] {
  const allowed = Object.keys(config.agents?.defaults?.models ?? {});
  const offered = (provider: string): ModelChoice[] =>
    (own(config.models?.providers, provider)?.models ?? []).map(({ id }) => describeModel(config, provider, id));
  if (allowed.length === 0) return Object.keys(config.models?.providers ?? {}).flatMap(offered);
  return allowed.flatMap((ref) => (ref.endsWith('/*') ? offered(ref.slice(0, -2)) : [fromRef(config, ref)]));
}

function exactMatch<Model extends ModelChoice>(models: readonly Model[], name: string): Model | undefined {
  const wanted = folded(name);
  return (
    models.find((model) => model.alias?.toLowerCase() === wanted) ??
    models.find((model) => model.ref.toLowerCase() === wanted) ??
    models.find((model) => model.id.toLowerCase() === wanted)
  );
}

type ModelSetup = NonNullable<AgentConfig['model']>;

function primaryIn(setup: ModelSetup | undefined): string | undefined {
  return textOf(typeof setup === 'string' ? setup : setup?.primary);
}

function fallbacksIn(setup: ModelSetup | undefined): readonly string[] | undefined {
  return typeof setup === 'string' ? undefined : setup?.fallbacks;
}

function modelNamed(config: Config, name: string): ModelChoice {
  return exactMatch(listedModels(config), name) ?? fromRef(config, name.trim());
}

function findDefaultModel(config: Config, agentId: string): ModelChoice | null {
  const name = primaryIn(agentConfig(config, agentId)?.model) ?? primaryIn(config.agents?.defaults?.model);
  return name ? modelNamed(config, name) : null;
}

/** As in OpenClaw, an agent that names a model of its own has only the fallbacks that it names too. */
export function fallbackModels(config: Config, agentId: string): ModelChoice[] {
  const setup = agentConfig(config, agentId)?.model;
  const names = fallbacksIn(setup) ?? (primaryIn(setup) ? [] : fallbacksIn(config.agents?.defaults?.model));
  return (names ?? []).filter(textOf).map((name) => modelNamed(config, name));
}

/** Every model that the config names outside `models.providers`. */
export function modelsInUse(config: Config): ModelChoice[] {
  const ofAgents = ['', ...listedAgents(config).map(({ id }) => id)].flatMap((agentId) => [
    defaultModel(config, agentId) ?? [],
    fallbackModels(config, agentId),
  ]);
  return [...ofAgents.flat(), ...listedModels(config)];
}

export const defaultModel = remembered(findDefaultModel);

export function distinctModels(models: readonly ModelChoice[]): ModelChoice[] {
  return [...new Map(models.map((model) => [model.ref, model])).values()];
}

export function allowedModels(config: Config, agentId: string): ModelChoice[] {
  const models = listedModels(config);
  const named = [defaultModel(config, agentId) ?? [], fallbackModels(config, agentId)].flat();
  return [...distinctModels(named).filter(({ ref }) => !models.some((model) => model.ref === ref)), ...models];
}

/** The model that an operator named, by alias, `provider/id` or id. */
export function requireModel(config: Config, agentId: string, name: string): ModelChoice {
  return requireAmong(allowedModels(config, agentId), name);
}

export function requireAmong<Model extends ModelChoice>(models: readonly Model[], name: string): Model {
  const model = exactMatch(models, name);
  if (model) return model;
  const known = models.map((each) => each.alias ?? each.ref).join(', ') || reason('model.noneAllowed');
  throw new Failure('invalid-input', reason('model.unknown', { name, known }));
}

/** The model that will answer the session's next message. */
export function sessionModel(config: Config, agentId: string, row: SessionRow | undefined): ModelChoice | null {
  const override = textOf(row?.modelOverride);
  if (!override) return defaultModel(config, agentId);
  return describeModel(
    config,
    textOf(row?.providerOverride) ?? defaultModel(config, agentId)?.provider ?? '',
    override,
  );
}

/** A model that somebody chose for the chat is never replaced by another. */
export function sessionFallbacks(config: Config, agentId: string, row: SessionRow): ModelChoice[] {
  return textOf(row.modelOverride) && row.modelOverrideSource !== 'auto' ? [] : fallbackModels(config, agentId);
}

export function modelSettingOf(config: Config, { agentId, row }: Session): ModelSetting {
  return { model: sessionModel(config, agentId, row)?.ref ?? null, thinkingLevel: textOf(row.thinkingLevel) ?? null };
}

const LOOSE_MATCH_MIN_CHARS = 6;

/** Splits what follows `/new` into a leading model, if it names one, and the first prompt. */
export function takeModelWord(models: readonly ModelChoice[], text: string): { model?: ModelChoice; prompt: string } {
  const [, first = '', afterFirst = ''] = /^(\S+)\s*([\s\S]*)$/.exec(text) ?? [];
  const [, second = '', afterSecond = ''] = /^(\S+)\s*([\s\S]*)$/.exec(afterFirst) ?? [];
  const pair = exactMatch(models, `${first}/${second}`);
  if (pair) return { model: pair, prompt: afterSecond };

  const wanted = first.toLowerCase();
  const model =
    exactMatch(models, first) ??
    models.find((each) => each.provider.toLowerCase() === wanted) ??
    models.find((each) => wanted.length >= LOOSE_MATCH_MIN_CHARS && each.ref.toLowerCase().includes(wanted));
  return model && first ? { model, prompt: afterFirst } : { prompt: text };
}
