import type { ModelApi } from './providers';

export type BuiltInProvider = Readonly<{
  name: string;
  api: ModelApi;
  baseUrl: string;
  keyVariable: string;
  /** Where its maker runs it, which always takes a key. None, for a server that operators run themselves. */
  hosts: readonly string[];
}>;

/** The providers that a config may name without describing them, under OpenClaw's ids. */
export const BUILT_IN_PROVIDERS: Readonly<Record<string, BuiltInProvider>> = {
  openai: {
    name: 'OpenAI',
    api: 'openai-completions',
    baseUrl: 'https://api.openai.com/v1',
    keyVariable: 'OPENAI_API_KEY',
    hosts: ['api.openai.com'],
  },
  anthropic: {
    name: 'Anthropic',
    api: 'anthropic-messages',
    baseUrl: 'https://api.anthropic.com',
    keyVariable: 'ANTHROPIC_API_KEY',
    hosts: ['api.anthropic.com'],
  },
  openrouter: {
    name: 'OpenRouter',
    api: 'openai-completions',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    hosts: ['openrouter.ai'],
  },
  deepseek: {
    name: 'DeepSeek',
    api: 'openai-completions',
    baseUrl: 'https://api.deepseek.com',
    keyVariable: 'DEEPSEEK_API_KEY',
    hosts: ['api.deepseek.com'],
  },
  moonshot: {
    name: 'Moonshot',
    api: 'openai-completions',
    baseUrl: 'https://api.moonshot.ai/v1',
    keyVariable: 'MOONSHOT_API_KEY',
    hosts: ['api.moonshot.ai', 'api.moonshot.cn'],
  },
  minimax: {
    name: 'MiniMax',
    api: 'anthropic-messages',
    baseUrl: 'https://api.minimax.io/anthropic',
    keyVariable: 'MINIMAX_API_KEY',
    hosts: ['api.minimax.io', 'api.minimaxi.com'],
  },
  ollama: {
    name: 'Ollama',
    api: 'ollama',
    baseUrl: 'http://127.0.0.1:11434',
    keyVariable: 'OLLAMA_API_KEY',
    hosts: [],
  },
};

export function isHosted(baseUrl: string): boolean {
  const { hostname } = new URL(baseUrl);
  return Object.values(BUILT_IN_PROVIDERS).some(({ hosts }) => hosts.includes(hostname));
}
