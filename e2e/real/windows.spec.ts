import { TempHome } from '../../electron/testing/temp-home';
import { expect } from '../support';
import { test } from './servers';
import { ANSWER, WORD } from './tiny-model';

const MAIN = { key: 'agent:main:main' };
/** The model counts about five times as many tokens for this as we estimate. */
const PROSE = 'The tide comes in twice a day, and goes out again. ';

const WAYS = [
  ['Ollama', 'ollama', ''],
  ['Ollama', 'openai-completions', '/v1'],
  ['Ollama', 'anthropic-messages', ''],
  ['llama.cpp', 'openai-completions', '/v1'],
  ['llama.cpp', 'anthropic-messages', ''],
] as const;

for (const [kind, api, path] of WAYS) {
  test(`${kind} as ${api}: no message, workspace or restart wedges the chat`, async ({ start, launch }) => {
    const server = await start(kind, { window: 8192 });
    // As a set-up tool writes it: the window that the model was trained for, and as much again for a reply.
    const models = [{ id: server.modelId, contextWindow: 131_072, maxTokens: 131_072 }];
    const home = new TempHome({
      config: {
        models: { providers: { local: { baseUrl: server.url + path, api, models } } },
        agents: { defaults: { model: `local/${server.modelId}` } },
      },
      files: { 'workspace/AGENTS.md': PROSE.repeat(300) },
    });
    const app = await launch({ home: home.dir });
    const send = (text: string) => app.call('chat.send', { ...MAIN, text });
    const answered = async (text: string, window: number) => {
      expect(await send(text)).toMatchObject({ reply: { text: ANSWER } });
      const [{ context } = {}] = await app.call('sessions.list', {});
      expect(context).toMatchObject({ window, source: 'store' });
      expect(context?.used).toBeLessThan(window);
    };

    for (let turn = 0; turn < 6; turn++) await answered(PROSE.repeat(20), 8192);
    expect((await send('潮'.repeat(35_000))).failure?.message).toContain('whose window holds 8,192 tokens');
    await answered(WORD.repeat(100), 8192);
    for (let turn = 0; turn < 3; turn++) await answered('潮'.repeat(200), 8192);

    await server.stop();
    expect((await send('anyone?')).failure?.message).toContain('Nothing is listening');
    await start(kind, { window: 2048, port: Number(new URL(server.url).port) });
    await answered('and now?', 2048);
    expect((await send('/compact')).reply?.text).toContain('Compacted');
    await answered('thanks', 2048);
    await app.close();
    home.remove();
  });
}
