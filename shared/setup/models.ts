import type { ModelForm, ProviderForm, ProviderView } from '../api/setup';
import type { ConfigEdit } from '../config/edit/edits';
import { applyEdits, sameValue } from '../config/edit/edits';
import { defaultModel, describeModel } from '../config/models';
import { providerApi, providerEndpoint } from '../config/providers';
import type { Config, ProviderConfig } from '../config/schema';
import { normaliseAgentId } from '../routing/ids';
import { folded, own } from '../values';
import { reason } from '../words';
import { changedKeys, invalidForm, requireExpected, requireUnique, secretState, shownAddress } from './forms';

const ALLOWED = ['agents', 'defaults', 'models'];

type ListedModel = NonNullable<ProviderConfig['models']>[number];

function refsOf(config: Config, provider: string): string[] {
  return (own(config.models?.providers, provider)?.models ?? []).map(({ id }) => `${provider}/${id}`);
}

export function providerViews(config: Config): ProviderView[] {
  return Object.entries(config.models?.providers ?? {}).map(([id, settings]) => {
    const endpoint = providerEndpoint(id, settings);
    return {
      id,
      api: providerApi(id, settings),
      baseUrl: shownAddress(settings.baseUrl),
      key: secretState(settings.apiKey),
      problem: 'problem' in endpoint ? endpoint.problem : null,
      models: (settings.models ?? []).map((model) => ({
        id: model.id,
        alias: describeModel(config, id, model.id).alias ?? '',
        contextWindow: model.contextWindow ?? null,
        inputPrice: model.cost?.input ?? null,
        outputPrice: model.cost?.output ?? null,
      })),
    };
  });
}

/** The default of every agent that names no model of its own. */
export function sharedDefaultModel(config: Config): string | null {
  return defaultModel(config, '')?.ref ?? null;
}

function defaultModelEdits(config: Config, ref: string | null): ConfigEdit[] {
  const isPlainName = typeof config.agents?.defaults?.model === 'string';
  return [{ path: ['agents', 'defaults', 'model', ...(isPlainName ? [] : ['primary'])], value: ref }];
}

export function defaultModelChoice(config: Config, ref: string): ConfigEdit[] {
  const offered = Object.keys(config.models?.providers ?? {}).flatMap((id) => refsOf(config, id));
  requireExpected(ref, false, offered.includes(ref));
  return defaultModelEdits(config, ref);
}

/** Keeps the keys that the form does not show. OpenClaw requires a `name`. */
function listedModel(form: ModelForm, before: ListedModel | undefined): object {
  const { contextWindow: _window, cost: costBefore, ...kept } = before ?? { name: form.id };
  const prices = Object.entries({ ...costBefore, input: form.inputPrice, output: form.outputPrice });
  const cost = prices.filter(([, price]) => price !== null);
  return {
    id: form.id,
    ...kept,
    ...(before && before.id !== form.id && { id: form.id, ...(before.name === before.id && { name: form.id }) }),
    ...(form.contextWindow ? { contextWindow: form.contextWindow } : {}),
    ...(cost.length > 0 ? { cost: Object.fromEntries(cost) } : {}),
  };
}

export type ModelName = Pick<ModelForm, 'id' | 'was'>;

/** Where the users of each model that an edit takes away go: to its corrected id, else to the default (null). */
export type ModelMoves = ReadonlyMap<string, string | null>;

/** A caller that does not say which model `was` which is taken to have corrected the one in the same place. */
export function modelMoves(config: Config, provider: string, models: readonly ModelName[]): ModelMoves {
  const before = own(config.models?.providers, provider)?.models?.map(({ id }) => id) ?? [];
  const saysWhich = models.some(({ was }) => was !== undefined);
  const heirOf = (id: string, place: number): ModelName | undefined =>
    models.find((model, index) => (saysWhich ? model.was === id : index === place) && !before.includes(model.id));
  return new Map(
    before.flatMap((id, place) => {
      const heir = heirOf(id, place);
      return models.some((model) => model.id === id)
        ? []
        : [[`${provider}/${id}`, heir ? `${provider}/${heir.id}` : null] as const];
    }),
  );
}

/** The shared default once a provider has only these models. */
export function defaultAfter(config: Config, provider: string, models: readonly ModelName[]): string | null {
  const current = sharedDefaultModel(config);
  const moved = current && modelMoves(config, provider, models).get(current);
  if (current && moved === undefined) return current;
  const others = Object.keys(config.models?.providers ?? {}).flatMap((id) =>
    id === provider ? [] : refsOf(config, id),
  );
  return moved ?? [...models.map(({ id }) => `${provider}/${id}`), ...others][0] ?? null;
}

/** An agent that names a model of its own follows it too, or falls back on the shared default. */
function agentEdits(config: Config, moves: ModelMoves): ConfigEdit[] {
  const before = config.agents?.list ?? [];
  const list = before.map((agent) => {
    const { model } = agent;
    const isPlainName = typeof model === 'string';
    const ref = (isPlainName ? model : model?.primary) && defaultModel(config, normaliseAgentId(agent.id))?.ref;
    const value = ref ? moves.get(ref) : undefined;
    return value === undefined
      ? agent
      : applyEdits(agent, [{ path: isPlainName ? ['model'] : ['model', 'primary'], value }]);
  });
  return sameValue(list, before) ? [] : [{ path: ['agents', 'list'], value: list }];
}

/** Brings the aliases, the list of allowed models and the default in line with a provider's models. */
function followingEdits(config: Config, provider: string, models: readonly ModelForm[]): ConfigEdit[] {
  const allowed = config.agents?.defaults?.models ?? {};
  const aliases = new Map(models.map(({ id, alias }) => [`${provider}/${id}`, alias]));
  const before = refsOf(config, provider);
  const removed = before.filter((ref) => !aliases.has(ref));
  const otherRefs = Object.keys(config.models?.providers ?? {}).flatMap((id) =>
    id === provider ? [] : refsOf(config, id),
  );
  const otherAliases = Object.entries(allowed).flatMap(([ref, { alias }]) =>
    aliases.has(ref) || removed.includes(ref) ? [] : (alias ?? []),
  );
  requireUnique([...otherAliases, ...aliases.values()].filter(Boolean).map(folded));

  // The table of aliases is also an allow list, so its first entry must not shut out every other model.
  const hasTable = Object.keys(allowed).length > 0;
  const startsTable = !hasTable && models.some(({ alias }) => alias);
  const added = [...aliases.keys()].filter((ref) => !before.includes(ref) && !own(allowed, ref));
  const entering = startsTable ? [...otherRefs, ...aliases.keys()] : hasTable ? added : [];
  const current = sharedDefaultModel(config);
  const moves = modelMoves(config, provider, models);
  return [
    ...removed.map((ref) => ({ path: [...ALLOWED, ref], value: null })),
    ...entering.map((ref) => ({ path: [...ALLOWED, ref], value: {} })),
    ...[...aliases].flatMap(([ref, alias]) =>
      changedKeys([...ALLOWED, ref], { alias: alias || null }, { alias: own(allowed, ref)?.alias ?? null }),
    ),
    ...(current === null || removed.includes(current)
      ? defaultModelEdits(config, defaultAfter(config, provider, models))
      : []),
    ...agentEdits(config, moves),
  ];
}

export function providerEdits(config: Config, form: ProviderForm): ConfigEdit[] {
  const { id, isNew, api, baseUrl, apiKey } = form;
  const before = own(config.models?.providers, id);
  requireExpected(id, isNew, before !== undefined);
  if (isNew && !/^[a-z0-9][a-z0-9_-]*$/.test(id)) throw invalidForm(reason('setup.providerName'));
  if (isNew && !baseUrl) throw invalidForm(reason('models.badAddress', { provider: id }));
  requireUnique(form.models.map((model) => model.id));
  const models = form.models.map((model) =>
    listedModel(
      model,
      before?.models?.find((each) => each.id === (model.was ?? model.id)),
    ),
  );
  return [
    ...changedKeys(['models', 'providers', id], { baseUrl, api, apiKey, models }, before),
    ...followingEdits(config, id, form.models),
  ];
}

export function providerRemoval(config: Config, id: string): ConfigEdit[] {
  requireExpected(id, false, own(config.models?.providers, id) !== undefined);
  return [{ path: ['models', 'providers', id], value: null }, ...followingEdits(config, id, [])];
}
