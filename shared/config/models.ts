import type { ModelSetting } from '../api/sessions';
import { Failure } from '../failure';
import type { Session, SessionRow } from '../sessions/row';
import { folded, own, textOf } from '../values';
import { reason } from '../words';
import { agentConfig } from './agents';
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
  contextWindow: number | null;
}>;

export function describeModel(config: Config, provider: string, id: string): ModelChoice {
  const ref = provider ? `${provider}/${id}` : id;
  const listed = own(config.models?.providers, provider)?.models?.find((model) => model.id === id);
  const alias = textOf(own(config.agents?.defaults?.models, ref)?.alias) ?? null;
  return { ref, provider, id, name: listed?.name ?? id, alias, contextWindow: listed?.contextWindow ?? null };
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

function findDefaultModel(config: Config, agentId: string): ModelChoice | null {
  const nameIn = (choice?: string | { primary?: string }): string | undefined =>
    textOf(typeof choice === 'string' ? choice : choice?.primary);
  const name = nameIn(agentConfig(config, agentId)?.model) ?? nameIn(config.agents?.defaults?.model);
  return name ? (exactMatch(listedModels(config), name) ?? fromRef(config, name)) : null;
}

export const defaultModel = remembered(findDefaultModel);

export function allowedModels(config: Config, agentId: string): ModelChoice[] {
  const models = listedModels(config);
  const fallback = defaultModel(config, agentId);
  return fallback && !models.some((model) => model.ref === fallback.ref) ? [fallback, ...models] : models;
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
