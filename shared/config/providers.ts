import { isRecord, own, textOf } from '../values';
import { type Reason, reason } from '../words';
import { BUILT_IN_PROVIDERS, isHosted } from './built-in-providers';
import { type Environment, secretFrom, usableSecret, variableNamedBy } from './expand';
import { isLoopback, type ProxySettings, proxySettings } from './proxy';
import type { Config, ListedModel, ProviderConfig } from './schema';

export const MODEL_APIS = ['openai-completions', 'anthropic-messages', 'ollama'] as const;
export type ModelApi = (typeof MODEL_APIS)[number];

/** `baseUrl` is what the protocol's paths are added to. `headers` carry the key, and `secrets` are never to be shown. */
export type Endpoint = Readonly<{
  api: ModelApi;
  baseUrl: string;
  headers: Readonly<Record<string, string>>;
  secrets: readonly string[];
  proxy: ProxySettings;
}>;

type Problem = Readonly<{ problem: Reason }>;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const KEY_TEXT = /^[ -~]+$/;

export function isWebAddress(text: string): boolean {
  return URL.canParse(text) && ['http:', 'https:'].includes(new URL(text).protocol);
}

/** What the config says of a provider, over what is built in. */
export function providerSettings(config: Config, id: string): ProviderConfig | undefined {
  const written = own(config.models?.providers, id);
  const builtIn = own(BUILT_IN_PROVIDERS, id);
  if (!builtIn || textOf(written?.baseUrl)) return written;
  return { api: builtIn.api, ...written, baseUrl: builtIn.baseUrl };
}

export function listedModel(config: Config, provider: string, id: string): ListedModel | undefined {
  return own(config.models?.providers, provider)?.models?.find((model) => model.id === id);
}

export function providerApi(provider: string, { api, baseUrl = '' }: ProviderConfig): string {
  const isAnthropic = provider === 'anthropic' || /\/anthropic\/*$/.test(baseUrl);
  return api ?? (isAnthropic ? 'anthropic-messages' : 'openai-completions');
}

/** `openclaw onboard` notes the profile in the config, and keeps its key in a store of its own. */
function hasKeyInOpenClaw({ auth }: Config, provider: string): boolean {
  const profiles = isRecord(auth) && isRecord(auth.profiles) ? Object.values(auth.profiles) : [];
  return profiles.some((profile) => isRecord(profile) && profile.provider === provider);
}

/**
 * A built-in id's variable goes to its maker, to this machine, or where OpenClaw was set up to send that key. Anywhere
 * else, `openai` may be just a name that was never changed.
 */
function builtInVariable(config: Config, provider: string, baseUrl: string): string | undefined {
  const builtIn = own(BUILT_IN_PROVIDERS, provider);
  if (!builtIn || !isWebAddress(baseUrl)) return undefined;
  const { hostname } = new URL(baseUrl);
  const isItsOwn = builtIn.hosts.length === 0 || builtIn.hosts.includes(hostname) || isLoopback(hostname);
  return isItsOwn || hasKeyInOpenClaw(config, provider) ? builtIn.keyVariable : undefined;
}

/** The variable that a provider's key comes from, where the config holds none itself. */
export function keyVariable(
  config: Config,
  env: Environment,
  provider: string,
  { apiKey, baseUrl = '' }: ProviderConfig,
): string | undefined {
  if (!apiKey) return builtInVariable(config, provider, baseUrl.trim());
  const variable = variableNamedBy(apiKey);
  const isKnown = Object.values(BUILT_IN_PROVIDERS).some((builtIn) => builtIn.keyVariable === variable);
  // A bare name that nothing sets, such as `NO_KEY`, is what a local server is given in place of a key.
  return variable && variable === textOf(apiKey) && !env[variable] && !isKnown ? undefined : variable;
}

function keyOf(
  config: Config,
  env: Environment,
  provider: string,
  settings: ProviderConfig & Readonly<{ baseUrl: string }>,
): Readonly<{ key?: string }> | Problem {
  const variable = keyVariable(config, env, provider, settings);
  const key = variable ? textOf(env[variable]) : usableSecret(settings.apiKey);
  if (key) return KEY_TEXT.test(key) ? { key } : { problem: reason('models.keyNotText', { provider }) };
  if (settings.apiKey && !variable) return { problem: reason('models.unusableKey', { provider }) };
  // Ollama's placeholder for "no key" may well be a variable that nobody has set.
  if (variable === 'OLLAMA_API_KEY') return {};
  if (variable && settings.apiKey) return { problem: reason('models.keyVariableUnset', { provider, variable }) };
  if (Object.keys(settings.headers ?? {}).some((name) => /^(authorization|x-api-key)$/i.test(name))) return {};
  if (variable && hasKeyInOpenClaw(config, provider))
    return { problem: reason('models.keyInOpenClaw', { provider, variable }) };
  return variable && isHosted(settings.baseUrl) ? { problem: reason('models.noKey', { provider, variable }) } : {};
}

/** OpenClaw's Anthropic addresses leave out the version, and Ollama's own protocol has none. */
export function apiRoot(api: ModelApi, baseUrl: string): string {
  const bare = baseUrl.replace(/\/v1$/, '');
  return { 'openai-completions': baseUrl, 'anthropic-messages': `${bare}/v1`, ollama: bare }[api];
}

/** Where a provider is called, or why it cannot be. A server of the operator's own needs no key. */
export function providerEndpoint(
  config: Config,
  env: Environment,
  provider: string,
  settings: ProviderConfig,
): Endpoint | Problem {
  const named = providerApi(provider, settings);
  const api = MODEL_APIS.find((each) => each === named);
  if (!api) return { problem: reason('models.unknownApi', { provider, api: named }) };
  const baseUrl = (settings.baseUrl ?? '').trim().replace(/\/+$/, '');
  if (!isWebAddress(baseUrl)) return { problem: reason('models.badAddress', { provider }) };
  const found = keyOf(config, env, provider, { ...settings, baseUrl });
  if ('problem' in found) return found;

  const { key } = found;
  const isBearer = api !== 'anthropic-messages' || settings.authHeader;
  const headers = new Map(key ? [isBearer ? ['authorization', `Bearer ${key}`] : ['x-api-key', key]] : []);
  for (const [header, written] of Object.entries(settings.headers ?? {})) {
    const value = secretFrom(written, env);
    if (written === '') continue;
    if (!value || !HEADER_NAME.test(header) || /\p{Cc}/u.test(value))
      return { problem: reason('models.unusableHeader', { provider, header }) };
    // A header is bytes, and `fetch` takes one character for each.
    headers.set(header.toLowerCase(), String.fromCharCode(...new TextEncoder().encode(value)));
  }
  // A short value, such as a version, is no secret, and hiding it would garble an error's text.
  const values = [...headers.values()].map((value) => value.replace(/^(Bearer|Basic|Token) +/i, ''));
  const secrets = [...(key ? [key] : []), ...values.filter(({ length }) => length >= 8)];
  const proxy = proxySettings(env);
  return { api, baseUrl: apiRoot(api, baseUrl), headers: Object.fromEntries(headers), secrets, proxy };
}

/** A model's own entry may name another address or protocol, and more headers. */
export function modelEndpoint(config: Config, env: Environment, provider: string, id: string): Endpoint | Problem {
  const settings = providerSettings(config, provider);
  if (!settings) return { problem: reason('models.noProvider', { model: provider ? `${provider}/${id}` : id }) };
  const { api = settings.api, baseUrl = settings.baseUrl, headers } = listedModel(config, provider, id) ?? {};
  return providerEndpoint(config, env, provider, {
    ...settings,
    ...{ api, baseUrl, headers: { ...settings.headers, ...headers } },
  });
}

/** OpenRouter's own routers are `openrouter/auto` on the wire too. */
export function idOnTheWire(provider: string, id: string): string {
  return provider === 'openrouter' && ['auto', 'free'].includes(id) ? `openrouter/${id}` : id;
}
