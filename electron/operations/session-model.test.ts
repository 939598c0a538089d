import { describe, expect, it } from 'vitest';
import { serveChats, streaming, viewOf } from '../testing/served-chats';

const MAIN = 'agent:main:main';

describe('a change of model', () => {
  async function thinkers(api = 'openai-completions', id = 'deep') {
    const served = await serveChats();
    const { mock } = served.model.config.models.providers;
    const models = [...mock.models, { id, contextWindow: 24_000, maxTokens: 1000, reasoning: true }];
    served.reconfigure({
      models: { providers: { mock: { ...mock, api, models } } },
      agents: { defaults: { model: 'mock/large' } },
    });
    await served.send('Remember the kayak');
    return served;
  }

  it.each([
    ['openai-completions', 'deep', { reasoning_effort: 'high' }],
    [
      'anthropic-messages',
      'claude-haiku-4-5',
      { thinking: { type: 'enabled', budget_tokens: 16_384 }, max_tokens: 17_384 },
    ],
    ['anthropic-messages', 'claude-sonnet-4-6', { thinking: { type: 'adaptive' }, output_config: { effort: 'high' } }],
  ])('reaches the next %s request for %s, with the conversation', async (api, id, body) => {
    const { backend, model, send } = await thinkers(api, id);
    await backend.call('sessions.setModel', { key: MAIN, model: id, thinkingLevel: 'high' });
    expect((await viewOf(backend, MAIN)).context.window).toBe(24_000);
    await send('What was it?');
    expect(model.requests.at(-1)).toMatchObject({ model: id, body });
    expect(model.requests.at(-1).messages[0].text).toBe('Remember the kayak');
  });

  it('asks no thinking of a model that has none', async () => {
    const { backend, model, send } = await thinkers();
    await expect(backend.call('sessions.setModel', { key: MAIN, thinkingLevel: 'high' })).rejects.toThrow(
      'It has: off',
    );
    await backend.call('sessions.setModel', { key: MAIN, model: 'deep', thinkingLevel: 'high' });
    await backend.call('sessions.setModel', { key: MAIN, model: 'large' });
    await send('Again');
    expect(model.requests.at(-1).body).not.toHaveProperty('reasoning_effort');
  });

  it('during a turn counts from the next, whose window the row shows', async () => {
    const { backend, model, send } = await thinkers();
    const finish = model.hold();
    const turn = send('Slowly');
    await streaming(backend).toHaveLength(1);
    await backend.call('sessions.setModel', { key: MAIN, model: 'deep' });
    finish();
    await turn;
    expect(await viewOf(backend, MAIN)).toMatchObject({ model: 'mock/deep', context: { window: 24_000 } });
  });
});
