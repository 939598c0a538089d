import type { ModelForm, ProviderForm } from '../api/setup';
import type { ConfigEdit } from '../config/edit/edits';
import { applyEdits, sameValue } from '../config/edit/edits';
import { defaultModel, fallbackModels } from '../config/models';
import type { Config, ListedModel } from '../config/schema';
import { normaliseAgentId } from '../routing/ids';
import { folded, own } from '../values';
import { reason } from '../words';
import { changedKeys, invalidForm, requireExpected, requireUnique } from './forms';
import { providersOf } from './providers';

const ALLOWED = ['agents', 'defaults', 'models'];
const SHARED_MODEL = ['agents', 'defaults', 'model'];

function refsOf(config: Config, provider: string): string[] {
  return (own(providersOf(config), provider)?.models ?? []).map(({ id }) => `${provider}/${id}`);
}

function refsBesides(config: Config, provider?: string): string[] {
  return Object.keys(providersOf(config)).flatMap((id) => (id === provider ? [] : refsOf(config, id)));
}

/** The default of every agent that names no model of its own. */
export function sharedDefaultModel(config: Config): string | null {
  return defaultModel(config, '')?.ref ?? null;
}

function defaultModelEdits(config: Config, ref: string | null): ConfigEdit[] {
  const isPlainName = typeof config.agents?.defaults?.model === 'string';
  return [{ path: [...SHARED_MODEL, ...(isPlainName ? [] : ['primary'])], value: ref }];
}

export function sharedFallbacks(config: Config): string[] {
  return fallbackModels(config, '').map(({ ref }) => ref);
}

function fallbackEdits(config: Config, refs: readonly string[]): ConfigEdit[] {
  if (sameValue(refs, sharedFallbacks(config))) return [];
  const primary = config.agents?.defaults?.model;
  return typeof primary === 'string'
    ? [{ path: SHARED_MODEL, value: { primary, fallbacks: refs } }]
    : [{ path: [...SHARED_MODEL, 'fallbacks'], value: refs.length > 0 ? refs : null }];
}

/** A fallback that becomes the default changes places with it. */
export function defaultModelChoice(config: Config, ref: string): ConfigEdit[] {
  requireExpected(ref, false, refsBesides(config).includes(ref));
  const swapped = sharedFallbacks(config).flatMap((each) => (each === ref ? (sharedDefaultModel(config) ?? []) : each));
  return [...defaultModelEdits(config, ref), ...fallbackEdits(config, swapped)];
}

export function fallbackChoice(config: Config, ref: string, on: boolean): ConfigEdit[] {
  if (on) requireExpected(ref, false, refsBesides(config).includes(ref));
  const others = sharedFallbacks(config).filter((each) => each !== ref);
  return fallbackEdits(config, on ? [...others, ref] : others);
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
  const before = own(providersOf(config), provider)?.models?.map(({ id }) => id) ?? [];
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
  const others = refsBesides(config, provider);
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

/** Brings the aliases, the allowed models, the default and its fallbacks in line with a provider's models. */
function followingEdits(config: Config, provider: string, models: readonly ModelForm[]): ConfigEdit[] {
  const allowed = config.agents?.defaults?.models ?? {};
  const aliases = new Map(models.map(({ id, alias }) => [`${provider}/${id}`, alias]));
  const before = refsOf(config, provider);
  const removed = before.filter((ref) => !aliases.has(ref));
  const otherRefs = refsBesides(config, provider);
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
    ...fallbackEdits(
      config,
      sharedFallbacks(config).flatMap((ref) => (moves.has(ref) ? (moves.get(ref) ?? []) : ref)),
    ),
    ...agentEdits(config, moves),
  ];
}

export function providerEdits(config: Config, form: ProviderForm): ConfigEdit[] {
  const { id, isNew, api, baseUrl, apiKey } = form;
  // A built-in provider gets only the keys that change, so that OpenClaw goes on supplying the rest.
  const before = own(providersOf(config), id);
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
    // With an address of its own, it would no longer have the built-in protocol.
    ...(baseUrl && !api && before?.api ? [{ path: ['models', 'providers', id, 'api'], value: before.api }] : []),
    ...followingEdits(config, id, form.models),
  ];
}

export function providerRemoval(config: Config, id: string): ConfigEdit[] {
  requireExpected(id, false, own(providersOf(config), id) !== undefined);
  return [{ path: ['models', 'providers', id], value: null }, ...followingEdits(config, id, [])];
}
