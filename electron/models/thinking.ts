import type { ModelApi } from '../../shared/config/providers';
import type { Effort } from '../../shared/config/thinking';
import type { LanguageModel } from './providers';

type ProviderOptions = Parameters<LanguageModel['doStream']>[0]['providerOptions'];

const BUDGET_TOKENS: Record<Effort, number> = { low: 2048, medium: 8192, high: 16_384 };

/** From Claude 4.6 on, Anthropic takes an effort. Earlier models, and other makers' servers, take a budget. */
const TAKES_EFFORT = /claude-[a-z]+-(4[-.][6-9]|[5-9])\b/;

export function thinkingOptions(api: ModelApi, modelId: string, effort: Effort | undefined): ProviderOptions {
  if (!effort) return undefined;
  if (api === 'openai-completions') return { openaiCompatible: { reasoningEffort: effort } };
  return {
    anthropic: TAKES_EFFORT.test(modelId)
      ? { thinking: { type: 'adaptive' }, effort }
      : { thinking: { type: 'enabled', budgetTokens: BUDGET_TOKENS[effort] } },
  };
}
