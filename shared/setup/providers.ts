import type { ProviderDraft, ProviderView } from '../api/setup';
import { BUILT_IN_PROVIDERS } from '../config/built-in-providers';
import { type Environment, substituteVariables } from '../config/expand';
import { describeModel, distinctModels, modelsInUse } from '../config/models';
import { type Endpoint, keyVariable, providerApi, providerEndpoint, providerSettings } from '../config/providers';
import { remembered } from '../config/remembered';
import type { Config, ProviderConfig } from '../config/schema';
import type { ToldWindows } from '../context/window';
import { own, textOf } from '../values';
import { invalidForm, secretState, shownAddress } from './forms';

function findProviders(config: Config): Readonly<Record<string, ProviderConfig>> {
  const builtIn = distinctModels(modelsInUse(config)).filter(({ provider }) => own(BUILT_IN_PROVIDERS, provider));
  const ids = new Set([...Object.keys(config.models?.providers ?? {}), ...builtIn.map(({ provider }) => provider)]);
  const entries = [...ids].map((id) => {
    const { models = [], ...settings } = providerSettings(config, id) ?? {};
    const unlisted = builtIn.filter((model) => model.provider === id && !models.some((each) => each.id === model.id));
    return [id, { ...settings, models: [...models, ...unlisted.map((model) => ({ id: model.id, name: model.id }))] }];
  });
  return Object.fromEntries(entries);
}

/** Those that the config describes, and the built-in ones that it only names, with the models that it names of them. */
export const providersOf = remembered(findProviders);

export function providerViews(
  config: Config,
  env: Environment,
  told: ToldWindows,
  idOf: (connection: object) => string,
): ProviderView[] {
  return Object.entries(providersOf(config)).map(([id, settings]) => {
    const endpoint = providerEndpoint(config, env, id, settings);
    const variable = keyVariable(config, env, id, settings);
    const isFromVariable = variable !== undefined && textOf(env[variable]) !== undefined;
    const unset = 'problem' in endpoint ? 'unusable' : 'none';
    return {
      id,
      api: providerApi(id, settings),
      baseUrl: shownAddress(settings.baseUrl),
      key: variable && settings.apiKey ? (isFromVariable ? 'set' : unset) : secretState(settings.apiKey),
      keyVariable: isFromVariable ? variable : null,
      problem: 'problem' in endpoint ? endpoint.problem : null,
      connectionId: idOf(endpoint),
      models: (settings.models ?? []).map((model) => {
        const choice = describeModel(config, id, model.id);
        return {
          id: model.id,
          alias: choice.alias ?? '',
          contextWindow: model.contextWindow ?? null,
          serverWindow: told(choice) ?? null,
          inputPrice: model.cost?.input ?? null,
          outputPrice: model.cost?.output ?? null,
        };
      }),
    };
  });
}

/** Where the provider would be called once its form is saved. */
export function draftEndpoint(config: Config, env: Environment, { id, ...draft }: ProviderDraft): Endpoint {
  const saved = providerSettings(config, id) ?? {};
  const {
    api = saved.api,
    baseUrl = saved.baseUrl,
    apiKey = saved.apiKey,
  } = substituteVariables(draft, env).value as typeof draft;
  const endpoint = providerEndpoint(config, env, id, { ...saved, api, baseUrl, apiKey: apiKey ?? undefined });
  if ('problem' in endpoint) throw invalidForm(endpoint.problem);
  return endpoint;
}
