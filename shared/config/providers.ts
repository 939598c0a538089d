import { type Reason, reason } from '../words';
import { usableSecret } from './expand';
import type { ProviderConfig } from './schema';

export const MODEL_APIS = ['openai-completions', 'anthropic-messages'] as const;
export type ModelApi = (typeof MODEL_APIS)[number];

export type Endpoint = Readonly<{ api: ModelApi; baseUrl: string; apiKey: string | undefined }>;

export function isWebAddress(text: string): boolean {
  return URL.canParse(text) && ['http:', 'https:'].includes(new URL(text).protocol);
}

export function providerApi(provider: string, { api }: ProviderConfig): string {
  return api ?? (provider === 'anthropic' ? 'anthropic-messages' : 'openai-completions');
}

/** Where a provider is called, or why it cannot be. One with no key is called without: local servers need none. */
export function providerEndpoint(provider: string, settings: ProviderConfig): Endpoint | { problem: Reason } {
  const named = providerApi(provider, settings);
  const api = MODEL_APIS.find((each) => each === named);
  if (!api) return { problem: reason('models.unknownApi', { provider, api: named }) };
  const baseUrl = (settings.baseUrl ?? '').trim().replace(/\/+$/, '');
  if (!isWebAddress(baseUrl)) return { problem: reason('models.badAddress', { provider }) };
  const apiKey = usableSecret(settings.apiKey);
  if (settings.apiKey && !apiKey) return { problem: reason('models.unusableKey', { provider }) };
  // OpenClaw's Anthropic addresses leave out the version.
  const versioned = api === 'anthropic-messages' && !baseUrl.endsWith('/v1') ? `${baseUrl}/v1` : baseUrl;
  return { api, baseUrl: versioned, apiKey };
}
