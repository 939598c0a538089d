import type { OpenAICompatibleProvider } from '@ai-sdk/openai-compatible';
import { type Endpoint, type ModelApi, providerEndpoint } from '../../shared/config/providers';
import type { Config } from '../../shared/config/schema';
import { tolerantFetch } from './provider-apis';

export type LanguageModel = ReturnType<OpenAICompatibleProvider['chatModel']>;

/** OpenAI's own newer models refuse `max_tokens`, which is the only name that many other servers know. */
function withOpenAiLimit({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> {
  return { ...body, max_completion_tokens: max_tokens };
}

const connectors: Record<ModelApi, (endpoint: Endpoint, modelId: string) => Promise<LanguageModel>> = {
  async 'openai-completions'({ api, baseUrl, apiKey }, modelId) {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    const transformRequestBody = new URL(baseUrl).hostname === 'api.openai.com' ? withOpenAiLimit : undefined;
    const settings = { name: 'provider', baseURL: baseUrl, apiKey, includeUsage: true, transformRequestBody };
    return createOpenAICompatible({ ...settings, fetch: tolerantFetch(api) }).chatModel(modelId);
  },
  async 'anthropic-messages'({ api, baseUrl, apiKey }, modelId) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    // Given no key, the library would send ANTHROPIC_API_KEY to whichever host this is.
    return createAnthropic({ baseURL: baseUrl, apiKey: apiKey ?? '', fetch: tolerantFetch(api) })(modelId);
  },
};

export function languageModel(endpoint: Endpoint, modelId: string): Promise<LanguageModel> {
  return connectors[endpoint.api](endpoint, modelId);
}

/** Loads the libraries that the config's providers need, so that the first turn does not wait for them. */
export async function preloadModels(config: Config): Promise<void> {
  for (const [id, settings] of Object.entries(config.models?.providers ?? {})) {
    const endpoint = providerEndpoint(id, settings);
    if (!('problem' in endpoint)) await languageModel(endpoint, id);
  }
}
