import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import JSON5 from 'json5';
import { describe, expect, it } from 'vitest';
import { say } from '../../shared/words';
import { startModelServer } from '../testing/model-server';
import { openHome } from '../testing/open-home';
import { startProxy, throughProxyOnly } from '../testing/proxy-server';
import { viewOf } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';
import { started } from '../testing/started';

const MAIN = 'agent:main:main';

const savedIn = (files) => JSON5.parse(readFileSync(join(files.dir, 'openclaw.json'), 'utf8'));

describe('a config from openclaw onboard', () => {
  const onboarded = (provider, id) => ({
    auth: { profiles: { [`${provider}:default`]: { provider, mode: 'api_key' } } },
    agents: { defaults: { model: { primary: `${provider}/${id}` }, models: { [`${provider}/${id}`]: {} } } },
  });

  it('shows its provider, asks for the key, and is given the key alone', async () => {
    const { backend, files } = await openHome({ config: onboarded('anthropic', 'claude-opus-4-6') });
    const providers = async () => (await backend.call('setup.state', {})).providers;
    const [{ problem, models, ...provider }] = await providers();
    expect(provider).toMatchObject({ id: 'anthropic', baseUrl: 'https://api.anthropic.com', key: 'none' });
    expect(say(problem)).toContain('in its own store');
    await backend.call('setup.saveProvider', { id: 'anthropic', isNew: false, apiKey: 'typed', models });
    expect(savedIn(files)).toEqual({
      ...onboarded('anthropic', 'claude-opus-4-6'),
      models: { providers: { anthropic: { apiKey: 'typed' } } },
    });
    expect(await providers()).toMatchObject([{ key: 'set', problem: null, models: [{ id: 'claude-opus-4-6' }] }]);
  });

  it("is never sent without its key, and answers with one from the config's env block", async () => {
    const model = await started(startModelServer());
    const config = {
      ...onboarded('openrouter', 'auto'),
      models: { providers: { openrouter: { baseUrl: model.url } } },
    };
    const { send, files, backend } = await serveHome({ config });
    const refused = await send('one');
    expect([refused.failure.message, refused.reply.text, model.requests]).toEqual([
      expect.stringContaining('OPENROUTER_API_KEY'),
      expect.stringContaining('whoever runs this bot'),
      [],
    ]);

    for (const [env, key] of [
      [{ OPENROUTER_API_KEY: 'plain' }, 'plain'],
      [{ vars: { OPENROUTER_API_KEY: 'nested' } }, 'nested'],
    ]) {
      files.writeConfig({ ...config, env });
      expect(await send('two')).not.toHaveProperty('failure');
      expect(model.requests.at(-1)).toMatchObject({
        model: 'openrouter/auto',
        headers: { authorization: `Bearer ${key}` },
      });
    }
    files.write('.env', 'OPENROUTER_API_KEY=from-file');
    await send('three');
    expect(model.requests.at(-1).headers.authorization).toBe('Bearer from-file');
    expect(JSON.stringify(await backend.call('setup.state', {}))).not.toMatch(/from-file|nested/);
  });
});

describe('fallbacks', () => {
  const agentDefaults = { model: { primary: 'mock/large', fallbacks: ['gone/model', 'mini'] } };

  it('answer in turn, for that turn alone, and the cost goes to the one that answered', async () => {
    const { send, model, backend } = await serveHome({ agentDefaults });
    model.next({ fail: 402, reply: 'No credit' });
    expect((await send('one')).reply.text).toBe('Re: one');
    expect(await viewOf(backend, MAIN)).toMatchObject({ model: 'mock/large', context: { window: 128_000 } });
    expect(JSON.stringify(await backend.call('usage.report', { by: 'model' }))).not.toContain('large');
    const told = (await backend.call('chat.activity', {})).map(({ reason }) => say(reason)).join('\n');
    expect(told).toMatch(/Falling back on gone\/model.*No credit.*Falling back on mock\/mini.*no provider/s);
    await send('two');
    expect(model.requests.map((request) => request.model)).toEqual(['large', 'mini', 'large']);
  });

  it("report the first model's failure, and stand in for neither a test nor a model that the chat chose", async () => {
    const { send, model, backend } = await serveHome({
      agentDefaults: { model: { primary: 'mini', fallbacks: ['large'] } },
    });
    model.always((request) => ({ fail: 402, reply: `No credit for ${request.model}` }));
    expect((await send('one')).failure.message).toContain('No credit for mini');
    await expect(backend.call('chat.testModel', { model: 'mini' })).rejects.toThrow('No credit');
    await send('/new large hello');
    expect(model.requests.map((request) => request.model)).toEqual(['mini', 'large', 'mini', 'large']);
  });

  it('are chosen in the window, and follow a change of default, a corrected id and a removal', async () => {
    const { backend, files } = await serveHome({ agentDefaults: { model: 'mock/large' } });
    const setup = () => savedIn(files).agents.defaults.model;
    await backend.call('setup.setFallback', { model: 'mock/mini', on: true });
    await backend.call('setup.setDefaultModel', { model: 'mock/mini' });
    expect(setup()).toEqual({ primary: 'mock/mini', fallbacks: ['mock/large'] });
    const [large, mini] = (await backend.call('setup.state', {})).providers[0].models;
    const save = (...models) => backend.call('setup.saveProvider', { id: 'mock', isNew: false, models });
    await save({ ...large, id: 'huge', was: 'large' }, mini);
    expect(setup().fallbacks).toEqual(['mock/huge']);
    await save({ ...mini, was: 'mini' });
    expect(setup()).toEqual({ primary: 'mock/mini' });
  });
});

it("lists a server's models with the key that is saved or typed, and says why it cannot", async () => {
  const { backend, model } = await serveHome();
  await expect(backend.call('setup.listModels', { id: 'mock' })).rejects.toThrow('error 404');
  model.listed.push(
    { id: 'maker/a', name: 'A', context_length: 8000, pricing: { prompt: '0.0000003', completion: '-1' } },
    { id: 'claude', display_name: 'Claude', max_input_tokens: 200_000 },
    { id: 'text-embedding-3-small' },
  );
  const expected = [
    { id: 'maker/a', name: 'A', contextWindow: 8000, inputPrice: 0.3, outputPrice: null },
    { id: 'claude', name: 'Claude', contextWindow: 200_000, inputPrice: null, outputPrice: null },
  ];
  expect(await backend.call('setup.listModels', { id: 'mock' })).toEqual(expected);
  const typed = { id: 'new', api: 'anthropic-messages', baseUrl: model.url, apiKey: `$\{TIDEWATCH_TOKEN}` };
  expect(await backend.call('setup.listModels', typed)).toEqual(expected);
  await expect(backend.call('setup.listModels', { ...typed, apiKey: `$\{UNSET}` })).rejects.toThrow('unset variable');
});

it("calls a model through the proxy in the home's .env", async () => {
  const [model, proxy] = [await started(startModelServer()), await started(startProxy())];
  const models = JSON.parse(throughProxyOnly(JSON.stringify(model.config.models)));
  const { send } = await serveHome({ config: { models }, files: { '.env': `HTTP_PROXY=${proxy.url}` } });
  expect((await send('one')).reply.text).toBe('Re: one');
  expect(model.requests).toHaveLength(1);
});

it('keeps thinking in the transcript, and gives it to neither the chat nor the next turn', async () => {
  const { send, model, files } = await serveHome();
  model.next({ reply: '<think>private musing</think>Yes' });
  const { reply, sessionId } = await send('one');
  expect(reply.text).toBe('Yes');
  expect(files.entries(`${sessionId}.jsonl`).at(-1).message.content[0]).toEqual({
    type: 'thinking',
    thinking: 'private musing',
  });
  await send('two');
  expect(JSON.stringify(model.requests[1].messages)).not.toContain('musing');
});
