import { expect, it, onTestFinished } from 'vitest';
import { sendJson, serveJson } from '../testing/loopback';
import { askServer } from './discover';
import { request } from './request';

const signal = AbortSignal.any([]);

async function serverWith(routes, api = 'openai-completions') {
  const { url, close } = await serveJson((incoming, _body, response) =>
    sendJson(response, ...(routes[incoming.url] ?? [404, {}])),
  );
  onTestFinished(close);
  return { api, baseUrl: api === 'ollama' ? url : `${url}/v1`, headers: {}, secrets: [], proxy: {} };
}

it("takes an older llama.cpp's window from its properties, and from the fields of its refusal", async () => {
  const error = { message: 'the request exceeds the available context size', n_ctx: 4096, n_prompt_tokens: 5000 };
  const endpoint = await serverWith({
    '/v1/models': [200, { data: [{ id: 'a.gguf', owned_by: 'llamacpp', meta: { n_ctx_train: 131_072 } }] }],
    '/props': [200, { default_generation_settings: { n_ctx: 4096 } }],
    '/v1/chat/completions': [400, { error }],
  });
  expect((await askServer(endpoint, 'any-name', undefined, signal)).window).toBe(4096);
  const refused = request(endpoint, '/chat/completions', signal, {});
  await expect(refused).rejects.toMatchObject({ overflow: { window: 4096, promptTokens: 5000 } });
});

it.each([
  ['openai-completions', 503, 'ollama'],
  ['ollama', 404, 'ollama'],
  ['openai-completions', 400, 'openai-completions'],
])('goes on when, as %s, loading a model meets %i, and calls it as %s', async (api, status, called) => {
  const endpoint = await serverWith({ '/api/ps': [200, { models: [] }], '/api/chat': [status, { error: 'No' }] }, api);
  expect(await askServer(endpoint, 'm', undefined, signal)).toMatchObject({
    endpoint: { api: called },
    isAnswer: false,
  });
});
