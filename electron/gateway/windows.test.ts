import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MINUTE_MS } from '../../shared/time/units';
import { say } from '../../shared/words';
import { backendOn } from '../testing/open-home';
import { viewOf } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';
import { smallModelTokens, startSmallModel, TELLINGS } from '../testing/small-model-server';
import { started } from '../testing/started';

const MAIN = 'agent:main:main';
const RUNS = Number(process.env.TIDEWATCH_SEQUENCES ?? 24);
const words = (tokens) => ' foo'.repeat(tokens);

async function chatWith(telling, { window = 4096, bytesPerToken = 4, listed = {}, provider = {}, files = {} } = {}) {
  const model = await started(startSmallModel(telling, window, bytesPerToken));
  const local = { baseUrl: `${model.url}/v1`, models: [{ id: 'small', ...listed }], ...provider };
  const config = { models: { providers: { local } }, agents: { defaults: { model: 'local/small' } } };
  const served = await serveHome({ config, files });
  const reply = async (text) => (await served.send(text)).reply.text;
  return {
    ...served,
    config,
    model,
    reply,
    context: async () => (await viewOf(served.backend, MAIN)).context,
    notice: (text) => served.post('/v1/events', { sessionKey: MAIN, kind: 'exec', text }),
    activity: async () => (await served.backend.call('chat.activity', {})).map(({ reason }) => say(reason)).join('\n'),
    counted: async () => (await served.backend.call('usage.report', {})).totals.totalTokens,
  };
}

describe.each(TELLINGS)('a window that is told: %s', (telling) => {
  it('holds a conversation of three windows, forgets nothing unsummarised, and never shows a guess as known', async () => {
    const { reply, model, context, counted } = await chatWith(telling);
    for (let turn = 0; turn < 14; turn++) {
      expect(await reply(`fact-${turn}${words(900)}`)).toBe('ok');
      const isKnown = telling !== 'never' && (telling !== 'refusal' || model.refusals > 0);
      const { used, window, windowGuessed } = await context();
      expect([used, windowGuessed ? 'guessed' : window]).toEqual([
        model.answered.at(-1).tokens,
        isKnown ? 4096 : 'guessed',
      ]);
    }
    expect(new Set(model.answered.at(-1).text.match(/fact-\d+/g)).size).toBe(14);
    expect(await counted()).toBe(model.billed);
    if (telling !== 'never') expect(model.refusals).toBe(telling === 'refusal' ? 1 : 0);
  });

  it('says what to do about 35,000 Chinese characters, and goes on with what came before', async () => {
    const { reply, send, model } = await chatWith(telling);
    await reply('fact-1');
    const refused = await send('潮'.repeat(35_000));
    expect(refused.reply.text).toContain('Send it in shorter parts');
    expect(refused.failure.message).toContain(
      `too long for local/small${telling === 'never' ? '.' : ', whose window holds 4,096'}`,
    );
    expect(await reply('and now?')).toBe('ok');
    expect(model.answered.at(-1).text).toContain('fact-1');
    expect(await reply('/compact')).toContain('Compacted');
  });
});

it('summarises a history of several windows in pieces, keeps what a failure leaves, and counts every call', async () => {
  const { reply, model, clock, counted, context } = await chatWith('listed', { window: 32_000 });
  for (let turn = 0; turn < 10; turn++) await reply(`fact-${turn}${words(2000)}`);
  model.window = 4096;
  clock.time += 2 * MINUTE_MS;
  model.failAfter = model.answered.length + 3;
  expect(await reply('/compact')).toContain('did not answer');
  expect(await counted()).toBe(model.billed);
  model.failAfter = Number.POSITIVE_INFINITY;
  expect(await reply('/compact')).toContain('Compacted');
  expect(await reply('well?')).toBe('ok');
  expect(new Set(model.answered.at(-1).text.match(/fact-\d+/g)).size).toBe(10);
  expect(model.answered.filter(({ isSummary }) => isSummary)).toHaveLength(10);
  expect([model.refusals, await counted(), (await context()).window]).toEqual([0, model.billed, 4096]);
});

it('says so where the history is more than can be summarised', async () => {
  const { reply, model, clock, activity } = await chatWith('listed', { window: 64_000 });
  for (let turn = 0; turn < 12; turn++) await reply(words(900));
  model.window = 1024;
  clock.time += 2 * MINUTE_MS;
  expect(await reply('well?')).toBe('ok');
  expect(await activity()).toContain('only the newest 8 windows');
});

it('cuts a notice of 156 KB, and still gives the short one after it', async () => {
  const { reply, notice, model } = await chatWith('refusal');
  await reply('hello');
  for (const text of [`Build log${words(39_000)}`, 'Backup done']) expect((await notice(text)).status).toBe(200);
  expect(await reply('anything new?')).toBe('ok');
  expect(model.answered.at(-1).text).toMatch(/Build log.*left out.*Backup done.*anything new/s);
  await reply('thanks');
  expect(model.answered.at(-1).text).not.toContain('Build log');
});

it('gives each workspace file a share of a small window, and reports the cut', async () => {
  const files = { 'workspace/AGENTS.md': words(4900), 'workspace/SOUL.md': 'Be kind.' };
  const { reply, model } = await chatWith('listed', { files });
  expect(await reply('hello')).toBe('ok');
  expect(model.answered[0].text).toContain('Be kind.');
  expect(await reply('/context list')).toMatch(/AGENTS.md.*cut/);
});

it("cuts the workspace further once the model's own count shows that it takes more than half", async () => {
  const { reply, model } = await chatWith('listed', { bytesPerToken: 1, files: { 'workspace/AGENTS.md': words(840) } });
  for (let turn = 0; turn < 6; turn++) await reply('hello');
  expect(model.answered.filter(({ isSummary }) => isSummary).length).toBeLessThan(2);
  expect(model.answered.at(-1).tokens).toBeLessThan(2300);
});

it('names a window that is too small for any conversation', async () => {
  const { failure, reply } = await (await chatWith('listed', { window: 32 })).send('hello');
  expect([failure.message, reply.text]).toEqual([
    expect.stringContaining('(32 tokens) is too small'),
    expect.stringContaining('whoever runs this bot'),
  ]);
});

it('cuts a maxTokens that equals the window to the room left, less a tenth of the window', async () => {
  const { reply, model } = await chatWith('refusal', { listed: { contextWindow: 4096, maxTokens: 4096 } });
  expect(await reply(words(1000))).toBe('ok');
  const [{ tokens, body }] = model.answered;
  expect(Math.abs(body.max_tokens - (4096 - tokens - 410))).toBeLessThan(10);
  expect(model.refusals).toBe(0);
});

it("believes Ollama's running context over the config, after a reset and a restart, and follows it when it changes", async () => {
  const chat = await chatWith('ollama', { listed: { contextWindow: 131_072 }, provider: { api: 'ollama' } });
  await chat.reply(words(1500));
  chat.model.window = 2048;
  expect(await chat.reply(words(1000))).toBe('ok');
  expect((await chat.context()).window).toBe(2048);
  await chat.reply('/new');
  await chat.backend.close();
  const reopened = await backendOn(chat.files, { clock: chat.clock });
  expect((await viewOf(reopened, MAIN)).context).toMatchObject({ used: 0, window: 2048 });
});

it('has Ollama load the context that contextTokens asks for', async () => {
  const { reply, context } = await chatWith('ollama', {
    listed: { contextTokens: 16_384 },
    provider: { api: 'ollama' },
  });
  expect(await reply(words(9000))).toBe('ok');
  expect((await context()).window).toBe(16_384);
});

it('forgets a window that a refusal taught it when the model is tested', async () => {
  const { reply, model, backend, context } = await chatWith('refusal');
  await reply(words(5000));
  expect(await context()).toMatchObject({ window: 4096 });
  model.window = 8192;
  await backend.call('chat.testModel', { model: 'local/small' });
  expect(await reply(words(2000))).toBe('ok');
  expect(await context()).toMatchObject({ windowGuessed: true });
  expect(await reply('/status')).toContain('window is not known');
});

it('forgets it too once a longer prompt has been answered', async () => {
  const { reply, model, context } = await chatWith('refusal');
  await reply(words(5000));
  model.window = 32_000;
  expect(await reply(words(9000))).toBe('ok');
  expect(await context()).toMatchObject({ windowGuessed: true });
});

it("lets a small fallback answer from the newest turns, and leaves the chat's own model its memory", async () => {
  const { reply, model, config, files, context, activity } = await chatWith('listed', { window: 64_000 });
  const spare = await started(startSmallModel('listed', 4096));
  files.writeConfig({
    models: { providers: { ...config.models.providers, spare: { baseUrl: `${spare.url}/v1` } } },
    agents: { defaults: { model: { primary: 'local/small', fallbacks: ['spare/small'] } } },
  });
  for (let turn = 0; turn < 20; turn++) await reply(`fact-${turn}${words(1000)}`);
  const before = await context();
  model.failAfter = 0;
  expect(await reply('anyone?')).toBe('ok');
  expect([spare.answered.length, await context()]).toEqual([1, before]);
  expect(await activity()).toContain('earlier messages, for which its window had no room');
  model.failAfter = Number.POSITIVE_INFINITY;
  await reply('back again?');
  expect(model.answered.at(-1).text.match(/fact-\d+/g)).toHaveLength(20);
});

it('does not compact at every turn where the reserve and the workspace each take half of the window', async () => {
  const { reply, model, config, files } = await chatWith('listed', { files: { 'workspace/AGENTS.md': words(4900) } });
  files.writeConfig({
    ...config,
    agents: { defaults: { model: 'local/small', compaction: { reserveTokens: 16_384 } } },
  });
  for (let turn = 0; turn < 6; turn++) await reply('hello');
  expect(model.answered).toHaveLength(6);
});

it(`answers, or says what to do, whatever is sent to whichever window, in ${RUNS} conversations`, async () => {
  const text = fc.record({
    unit: fc.constantFrom(' foo', '潮', '😀', 'я', '\n'),
    share: fc.constantFrom(0, 0.05, 0.2, 0.45, 0.9, 1.2, 4),
  });
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.record({ message: text }) },
    fc.record({ notice: text }),
    fc.record({ command: fc.constant('/compact') }),
    fc.record({ window: fc.constantFrom(1024, 4096, 16_000) }),
  );
  const setup = fc.record({
    telling: fc.constantFrom(...TELLINGS),
    bytesPerToken: fc.constantFrom(1, 2, 4, 6),
    listed: fc.constantFrom({}, { contextWindow: 128_000 }, { contextWindow: 4096, maxTokens: 4096 }),
    workspace: fc.constantFrom(0, 500, 4900),
  });
  const play = async ({ telling, bytesPerToken, listed, workspace }, steps) => {
    const files = { 'workspace/AGENTS.md': words(workspace) };
    const { model, send, reply, notice, counted, context, backend } = await chatWith(telling, {
      bytesPerToken,
      listed,
      files,
    });
    const filled = ({ unit, share }) =>
      `a${unit.repeat((share * model.window * bytesPerToken) / Buffer.byteLength(unit))}z`;
    await reply('hello');
    for (const { message, notice: noticed, command, window } of [...steps, { message: { unit: '.', share: 0 } }]) {
      model.window = window ?? model.window;
      if (noticed) await notice(filled(noticed));
      if (command) expect(await reply(command)).toMatch(/Compacted|nothing to compact/);
      if (!message) continue;
      const outcome = await send(filled(message));
      if (outcome.failure) {
        expect(outcome.reply.text).toContain('shorter parts');
        expect(smallModelTokens(filled(message), bytesPerToken)).toBeGreaterThan(model.window / 3);
      } else {
        expect(model.answered.at(-1).text.endsWith(filled(message))).toBe(true);
        expect((await context()).used).toBe(model.answered.at(-1).tokens);
      }
    }
    expect(await counted()).toBe(model.billed);
    await backend.close();
  };
  const seed = Number(process.env.TIDEWATCH_SEED ?? 1);
  await fc.assert(fc.asyncProperty(setup, fc.array(step, { minLength: 6, maxLength: 14 }), play), {
    seed,
    numRuns: RUNS,
  });
}, 900_000);
