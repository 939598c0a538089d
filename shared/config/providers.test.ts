import { describe, expect, it } from 'vitest';
import { say } from '../words';
import { describeModel, fallbackModels } from './models';
import { idOnTheWire, modelEndpoint } from './providers';
import { parseConfig } from './schema';

function endpoint(provider, settings, env = {}, more = {}) {
  const config = parseConfig({ ...(settings && { models: { providers: { [provider]: settings } } }), ...more });
  const found = modelEndpoint(config, env, provider, 'm');
  return found.problem ? say(found.problem) : found;
}
const bearer = { authorization: 'Bearer k' };

describe('a built-in provider', () => {
  it.each([
    ['openai', 'openai-completions', 'https://api.openai.com/v1', bearer],
    ['anthropic', 'anthropic-messages', 'https://api.anthropic.com/v1', { 'x-api-key': 'k' }],
    ['openrouter', 'openai-completions', 'https://openrouter.ai/api/v1', bearer],
    ['deepseek', 'openai-completions', 'https://api.deepseek.com', bearer],
    ['moonshot', 'openai-completions', 'https://api.moonshot.ai/v1', bearer],
    ['minimax', 'anthropic-messages', 'https://api.minimax.io/anthropic/v1', { 'x-api-key': 'k' }],
  ])('%s needs only its variable, and is never called without', (provider, api, baseUrl, headers) => {
    const variable = `${provider.toUpperCase()}_API_KEY`;
    expect(endpoint(provider, null, { [variable]: ' k\n' })).toMatchObject({ api, baseUrl, headers });
    expect(endpoint(provider, null, { [variable]: '' })).toContain(`to enter it, or set ${variable}`);
  });

  it('needs no key as Ollama, or at an address of your own', () => {
    expect(endpoint('ollama')).toMatchObject({ api: 'ollama', baseUrl: 'http://127.0.0.1:11434', headers: {} });
    expect(endpoint('ollama', { apiKey: 'OLLAMA_API_KEY' }).headers).toEqual({});
    expect(endpoint('openai', { baseUrl: 'http://lan.test/v1' }, { OPENAI_API_KEY: 'k' }).headers).toEqual({});
    expect(endpoint('mine', { baseUrl: 'http://lan.test', apiKey: 'NO_KEY' }).headers).toEqual({
      authorization: 'Bearer NO_KEY',
    });
    expect(endpoint('moonshot', { baseUrl: 'https://api.moonshot.cn/v1' })).toContain('needs an API key');
  });

  it("asks for a key that only OpenClaw's own store holds", () => {
    const auth = { profiles: { 'anthropic:default': { provider: 'anthropic', mode: 'api_key' } } };
    expect(endpoint('anthropic', { baseUrl: 'http://lan.test' }, {}, { auth })).toContain('in its own store');
  });

  it("names OpenRouter's router as OpenRouter does", () => {
    expect(['auto', 'openai/gpt-5'].map((id) => idOnTheWire('openrouter', id))).toEqual([
      'openrouter/auto',
      'openai/gpt-5',
    ]);
  });
});

it.each(['MOONSHOT_API_KEY', '$MOONSHOT_API_KEY', { source: 'env', provider: 'default', id: 'MOONSHOT_API_KEY' }])(
  'takes the key from the variable that %j names, and never sends the name',
  (apiKey) => {
    const settings = { baseUrl: 'http://lan.test', apiKey };
    expect(endpoint('mine', settings, { MOONSHOT_API_KEY: 'k' }).headers).toEqual(bearer);
    expect(endpoint('mine', settings)).toContain('MOONSHOT_API_KEY, which is not set');
  },
);

it("adds the provider's and the model's headers, and with authHeader sends the key as a bearer", () => {
  const settings = {
    ...{ baseUrl: 'http://lan.test', api: 'anthropic-messages', apiKey: 'k', authHeader: true },
    headers: { 'X-Team': 'a', 'X-Pass': { source: 'env', id: 'PASS' } },
    models: [{ id: 'm', headers: { 'X-Team': 'b' } }],
  };
  const { headers, secrets } = endpoint('mine', settings, { PASS: 'long-secret' });
  expect(headers).toEqual({ ...bearer, 'x-team': 'b', 'x-pass': 'long-secret' });
  expect(secrets).toContain('long-secret');
  const own = endpoint('mine', {
    baseUrl: 'http://lan.test',
    headers: { Authorization: 'Bearer long-secret', 'X-Title': '潮' },
  });
  expect([own.secrets, Buffer.from(own.headers['x-title'], 'latin1').toString()]).toEqual([['long-secret'], '潮']);
  expect(endpoint('mine', settings)).toContain('The header X-Pass');
  expect(endpoint('mine', { ...settings, apiKey: '密钥' })).toContain('a character that no key has');
});

it.each([
  [{ contextWindow: 8000 }, {}, 8000],
  [{ contextWindow: 8000 }, { contextWindow: 9000 }, 9000],
  [{}, { contextWindow: 9000, contextTokens: 4000 }, 4000],
  [{ contextTokens: 4000 }, {}, 4000],
  [{}, { id: ' m ', contextWindow: 9000 }, 9000],
  [{}, {}, null],
])('gives a model under %j with %j the window %s', (provider, model, window) => {
  const config = parseConfig({ models: { providers: { a: { ...provider, models: [{ id: 'm', ...model }] } } } });
  expect(describeModel(config, 'a', 'm').contextWindow).toBe(window);
});

it('gives an agent with a model of its own only the fallbacks that it names', () => {
  const config = parseConfig({
    agents: {
      defaults: { model: { primary: 'a/one', fallbacks: ['two'] }, models: { 'a/second': { alias: 'two' } } },
      list: [
        { id: 'plain' },
        { id: 'own', model: 'a/x' },
        { id: 'both', model: { primary: 'a/x', fallbacks: ['a/y'] } },
      ],
    },
  });
  const refs = ['plain', 'own', 'both'].map((id) => fallbackModels(config, id).map(({ ref }) => ref));
  expect(refs).toEqual([['a/second'], [], ['a/y']]);
});
