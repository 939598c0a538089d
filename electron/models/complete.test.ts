import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { describeModel } from '../../shared/config/models';
import { parseConfig } from '../../shared/config/schema';
import { type ModelServer, startModelServer } from '../testing/model-server';
import { complete } from './complete';
import { ModelServers } from './servers';

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer();
});
afterEach(() => {
  vi.unstubAllEnvs();
  return server.close();
});

async function ask(provider, { timeoutSeconds, text = 'hello there', ...request } = {}) {
  const mock = { ...server.config.models.providers.mock, ...provider };
  const config = parseConfig({ models: { providers: { mock } }, agents: { defaults: { timeoutSeconds } } });
  const signal = AbortSignal.any([]);
  const model = await new ModelServers(Date.now).reach(
    config,
    process.env,
    describeModel(config, 'mock', 'large'),
    signal,
  );
  const prompt = { system: 'Be brief', turns: [{ role: 'user', text }], roomTokens: 100_000, continues: true };
  return complete({ ...model, ...prompt, signal, ...request });
}

describe.each(['openai-completions', 'anthropic-messages'])('%s', (api) => {
  it("streams the reply, and prices the provider's usage", async () => {
    server.next({ usage: { input: 1000, output: 100, cacheRead: 500 } });
    const seen = [];
    const answer = await ask({ api }, { onText: (text) => seen.push(text) });
    expect(seen).toEqual(['Re: ', 'Re: hello there']);
    expect(answer).toMatchObject({ text: 'Re: hello there', api, stopReason: 'stop' });
    expect(answer.usage).toMatchObject({ input: 1000, output: 100, cacheRead: 500, totalTokens: 1600 });
    expect(answer.usage.cost.total).toBeCloseTo(0.0035, 8);
    expect(answer.usage.estimated).toBeUndefined();
    expect(server.requests).toMatchObject([{ model: 'large', system: 'Be brief' }]);
  });

  it('estimates usage that the provider leaves out, whatever the text holds', async () => {
    server.next({ usage: null, reply: 'one two three' });
    const { usage } = await ask({ api }, { text: 'say <|endoftext|>' });
    expect(usage).toMatchObject({ estimated: true, output: 3 });
    expect(usage.input).toBeGreaterThan(4);
  });

  it.each([
    [401, 1],
    [400, 1],
    [429, 3],
    [503, 3],
  ])('reports status %i after %i attempts, without the key', async (fail, attempts) => {
    server.always(() => ({ fail, reply: 'Not with mock-key' }));
    const failure = await ask({ api }).catch((error) => error);
    expect(failure).toMatchObject({ code: 'model-failed', message: expect.stringContaining(String(fail)) });
    expect(JSON.stringify(failure)).not.toContain('mock-key');
    expect(server.requests).toHaveLength(attempts);
  });

  it('tries again after a passing fault, but not where it is asked to wait for long', async () => {
    server.next({ fail: 529 }, {}, { fail: 429, retryAfter: 600 });
    expect((await ask({ api })).text).toBe('Re: hello there');
    await expect(ask({ api })).rejects.toThrow('rate limit');
    expect(server.requests).toHaveLength(3);
  });

  it('keeps what is between think tags out of the reply, also while it streams', async () => {
    server.next({ reply: '<think>so they greet me</think>\n\nHello' });
    const seen = [];
    const answer = await ask({ api }, { onText: (text) => seen.push(text) });
    expect(answer).toMatchObject({ text: 'Hello', thinking: 'so they greet me' });
    expect(seen).toEqual(['', 'Hello']);
    server.next({ reply: '<think>on and on' });
    await expect(ask({ api })).rejects.toThrow('only thought');
  });

  it('gives up on a model that hangs, before or in its reply', async () => {
    server.next({ hang: true });
    await expect(ask({ api }, { timeoutSeconds: 0.5 })).rejects.toThrow('within 0.5 s');
    server.hold();
    await expect(ask({ api }, { timeoutSeconds: 0.5 })).rejects.toThrow('within 0.5 s');
  });

  it('does not take half a reply for a whole one', async () => {
    server.next({ cutOff: true });
    await expect(ask({ api })).rejects.toMatchObject({ code: 'model-failed' });
  });

  it('stops when asked', async () => {
    server.hold();
    const stop = new AbortController();
    await expect(ask({ api }, { signal: stop.signal, onText: () => stop.abort() })).rejects.toThrow('was stopped');
  });

  it("calls a provider that has no key without one, and never with the environment's", async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', 'private-key');
    await ask({ api, apiKey: undefined });
    expect(JSON.stringify(server.requests[0].headers)).not.toMatch(/private-key|Bearer/);
  });
});

describe('a server that keeps only loosely to its protocol', () => {
  const OPENAI = 'openai-completions';
  const ANTHROPIC = 'anthropic-messages';
  const events = (...frames) =>
    frames.map((frame) => `data: ${typeof frame === 'string' ? frame : JSON.stringify(frame)}\r\n\r\n`).join('');
  const chunk = (finish_reason?) => ({ choices: [{ delta: { content: '你好' }, finish_reason }] });
  const counted = { prompt_tokens: 7, completion_tokens: 2 };
  const start = (usage?) => ({ type: 'message_start', message: { usage } });
  const delta = { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: '你好' } };
  const stop = { type: 'message_stop' };
  const message = { content: [{ type: 'text', text: '你好' }], usage: { input_tokens: 7, output_tokens: 2 } };
  const estimated = { usage: { estimated: true } };
  const exact = { usage: { input: 7, output: 2 } };

  it.each([
    ['no finish_reason', OPENAI, events(chunk(), '[DONE]'), estimated],
    ['a reply that was cut short', OPENAI, events(chunk('length'), '[DONE]'), { stopReason: 'length' }],
    ['usage with no choices', OPENAI, events(chunk('stop'), { usage: counted }, '[DONE]'), exact],
    ['no blank line at the end', OPENAI, events(chunk('stop')).trim(), estimated],
    [
      'plain JSON',
      OPENAI,
      `\n${JSON.stringify({ choices: [{ message: { content: '你好' } }], usage: counted })}`,
      exact,
    ],
    [
      'thinking in a field of its own',
      OPENAI,
      events({ choices: [{ delta: { reasoning_content: 'hm' } }] }, chunk('stop')),
      { thinking: 'hm' },
    ],
    [
      "DeepSeek's name for cached tokens",
      OPENAI,
      events(chunk('stop'), { usage: { ...counted, prompt_cache_hit_tokens: 5 } }),
      { usage: { input: 2, cacheRead: 5 } },
    ],
    [
      "Moonshot's usage within the choice",
      OPENAI,
      events(chunk(), { choices: [{ delta: {}, finish_reason: 'stop', usage: { ...counted, cached_tokens: 4 } }] }),
      { usage: { input: 3, cacheRead: 4, output: 2 } },
    ],
    ['no usage and no message_delta', ANTHROPIC, events(start(), delta, stop), estimated],
    [
      'a new kind of event',
      ANTHROPIC,
      events(start({ input_tokens: 7 }), { type: 'novel' }, delta, stop),
      { usage: { input: 7 } },
    ],
    ['plain JSON', ANTHROPIC, JSON.stringify(message), exact],
  ])('is understood with %s (%s)', async (_, api, raw, expected) => {
    server.next({ raw });
    expect(await ask({ api })).toMatchObject({ text: '你好', stopReason: 'stop', ...expected });
  });

  it.each([
    [OPENAI, JSON.stringify({ error: { message: 'Out of memory' } })],
    [OPENAI, events(chunk(), { error: { message: 'Out of memory' } }, '[DONE]')],
    [ANTHROPIC, JSON.stringify({ type: 'error', error: { type: 'api_error', message: 'Out of memory' } })],
  ])('is believed when it reports an error with status 200 (%s, %#)', async (api, raw) => {
    server.next({ raw });
    await expect(ask({ api })).rejects.toThrow('Out of memory');
  });
});

it('takes the cost that a provider reports over its own sum', async () => {
  server.next({ usage: { input: 10, output: 1, cost: 0.25 } });
  expect((await ask({})).usage.cost.total).toBe(0.25);
});

it.each([
  [{ api: 'google-generative-ai' }, 'uses google-generative-ai'],
  [{ apiKey: `$\{UNSET}` }, 'unset variable'],
  [{ baseUrl: 'localhost:11434' }, 'not an http or https URL'],
])('refuses %o without a call', async (provider, message) => {
  await expect(ask(provider)).rejects.toThrow(message);
  expect(server.requests).toEqual([]);
});

it('has Anthropic cache the system prompt and the history, and prices the cache', async () => {
  server.next({ usage: { input: 0, output: 0, cacheRead: 1_000_000, cacheWrite: 1_000_000 } });
  const turns = ['user', 'assistant', 'user'].map((role) => ({ role, text: role }));
  const provider = { api: 'anthropic-messages', models: [{ id: 'large', cost: { input: 4, output: 20 } }] };
  const { usage } = await ask(provider, { turns });
  expect(usage).toMatchObject({ totalTokens: 2_000_000, cost: { cacheRead: 0.4, cacheWrite: 5, total: 5.4 } });
  const marks = ({ body }) =>
    [body.system, ...body.messages.map(({ content }) => content)].map(([block]) => block.cache_control?.type);
  expect(marks(server.requests[0])).toEqual(['ephemeral', undefined, undefined, 'ephemeral']);
  await ask(provider, { continues: false });
  expect(marks(server.requests[1])).toEqual([undefined, undefined]);
});

it('says that nothing listens at the address', async () => {
  await server.close();
  await expect(ask({})).rejects.toThrow(/Nothing is listening at 127.0.0.1:\d+. Start/);
});
