import { describe, expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../shared/time/units';
import { NOON } from '../testing/open-home';
import { serveHome } from '../testing/served-home';

const MAIN = 'agent:main:main';
const waitFor = (read) => expect.poll(read, { timeout: 30_000 });
const lastText = (model) => model.requests.at(-1)?.messages.at(-1).text;
const noHeartbeat = { heartbeat: { every: '0m' } };

it('gives a notice to the next turn once, without extending the session, and drops it at a reset', async () => {
  const { send, post, model, clock, backend } = await serveHome({ agentDefaults: noHeartbeat });
  const notify = (text) => post('/v1/events', { sessionKey: 'main', kind: 'exec', text });
  await send('one');
  clock.time += HOUR_MS;
  await notify('build done');
  expect((await backend.call('sessions.detail', { key: MAIN })).row).toMatchObject({
    updatedAt: clock.time,
    lastInteractionAt: NOON,
  });
  await send('two');
  expect(lastText(model)).toBe('System: [2026-06-10 13:00:00 UTC] build done\n\ntwo');
  await send('three');
  expect(lastText(model)).toBe('three');

  await notify('stale news');
  clock.time += DAY_MS;
  await send('four');
  expect(lastText(model)).toBe('four');
});

it('runs the heartbeat in an expired session without ending or extending it', async () => {
  const { send, model, clock, said, backend } = await serveHome({ agentDefaults: { heartbeat: { every: '12h' } } });
  const { sessionId } = await send('one');
  model.next({ reply: 'HEARTBEAT_OK' });
  clock.time += 3 * DAY_MS;
  await waitFor(() => said(sessionId).at(-1)).toBe('HEARTBEAT_OK');
  expect(await backend.call('sessions.list', {})).toMatchObject([
    { sessionId, times: { startedAt: NOON, lastInteractionAt: NOON } },
  ]);
  expect(await send('two')).toMatchObject({ reset: 'daily' });
  expect(model.requests).toHaveLength(3);
});

it('runs a cron job when it is due, in a new conversation each time', async () => {
  const { backend, clock, files } = await serveHome({ agentDefaults: noHeartbeat });
  const job = { id: 'brief', name: 'Brief', schedule: '0 14 * * *', timeZone: 'UTC', message: 'Write it' };
  await expect(backend.call('cron.save', { ...job, schedule: '61 * * * *' })).rejects.toMatchObject({
    code: 'invalid-input',
  });
  await backend.call('cron.save', job);
  expect(await backend.call('cron.list', {})).toMatchObject([{ nextRunAt: NOON + 2 * HOUR_MS, lastRun: null }]);
  const byHand = await backend.call('cron.run', { id: 'brief' });

  const runAfterADay = () => {
    clock.time += DAY_MS;
    return files.rows()['agent:main:cron:brief'].sessionId;
  };
  await waitFor(runAfterADay).not.toBe(byHand.sessionId);
  await waitFor(() => files.fileNames().join()).toContain(`${byHand.sessionId}.jsonl.reset.`);
});

it('tests a model in a probe session', async () => {
  const { backend, model } = await serveHome();
  expect(await backend.call('chat.testModel', { model: 'mini' })).toMatchObject({
    model: 'mock/mini',
    sessionKey: expect.stringMatching(/^agent:main:explicit:model-run-/),
  });
  model.next({ fail: 402 });
  await expect(backend.call('chat.testModel', { model: 'mini' })).rejects.toMatchObject({ code: 'model-failed' });
});

describe('webhooks', () => {
  const hooks = { enabled: true, token: 'hook-token' };
  const auth = { authorization: 'Bearer hook-token' };

  it('have one session per name, and run a repeated call once', async () => {
    const { post, files, said } = await serveHome({ config: { hooks } });
    expect(await (await post('/hooks/deploy', { message: 'v1', idempotencyKey: 'a' }, auth)).json()).toMatchObject({
      ok: true,
    });
    await post('/hooks/deploy', { message: 'v1', idempotencyKey: 'a' }, auth);
    await post('/hooks/agent', { message: 'v2', name: 'Deploy' }, { 'x-openclaw-token': 'hook-token' });
    expect(Object.keys(files.rows())).toEqual(['agent:main:hook:deploy']);
    const endings = () => said(files.rows()['agent:main:hook:deploy'].sessionId).map((text) => text.slice(-2));
    await waitFor(endings).toEqual(['v1', 'v1', 'v2', 'v2']);
  });

  it('wake the main session with their text', async () => {
    const { post, model } = await serveHome({ config: { hooks } });
    expect(await (await post('/hooks/wake', { text: 'mail came' }, auth)).json()).toEqual({ ok: true, mode: 'now' });
    await waitFor(() => lastText(model) ?? '').toContain('mail came');
  });

  it('refuse what OpenClaw refuses', async () => {
    const { post, url, files } = await serveHome({ config: { hooks } });
    const responses = await Promise.all([
      post('/hooks/agent', { message: 'x' }),
      post('/hooks/agent?token=hook-token', { message: 'x' }, auth),
      fetch(`${url}/hooks/agent`),
      post('/hooks/agent', {}, auth),
      post('/hooks/agent', { message: 'x', sessionKey: 'main' }, auth),
      post('/hooks/agent', { message: 'x', agentId: 'nobody' }, auth),
      post('/hooks/agent', { message: 'x'.repeat(300_000) }, auth),
    ]);
    expect(responses.map(({ status }) => status)).toEqual([401, 400, 405, 400, 400, 400, 413]);

    // biome-ignore lint/suspicious/noTemplateCurlyInString: the config's own variable
    const unset = '${UNSET}';
    files.writeConfig({ hooks: { enabled: true, token: unset } });
    expect((await post('/hooks/agent', { message: 'x' }, { authorization: `Bearer ${unset}` })).status).toBe(404);
  });
});

it("keeps each agent's notices and hooks to its own global session", async () => {
  const { send, post, model, files, said } = await serveHome();
  files.writeConfig({
    ...model.config,
    agents: { defaults: { ...model.config.agents.defaults, ...noHeartbeat }, list: [{ id: 'main' }, { id: 'ops' }] },
    bindings: [{ agentId: 'ops', match: { channel: 'slack' } }],
    session: { scope: 'global' },
    hooks: { enabled: true, token: 'hook-token', allowRequestSessionKey: true },
  });
  await post('/v1/events', { sessionKey: 'agent:ops:main', kind: 'exec', text: 'deployed' });
  const { sessionId } = await send('for main');
  expect(lastText(model)).toBe('for main');
  await send('for ops', { channel: 'slack' });
  expect(lastText(model)).toContain('deployed');

  await post('/hooks/agent', { message: 'alert', sessionKey: 'agent:ops:main' }, { 'x-openclaw-token': 'hook-token' });
  await waitFor(() => lastText(model)).toContain('alert');
  expect(said(sessionId)).toEqual(['for main', 'Re: for main']);
});

it.each([
  ['warn', 'cleanup.auto.wouldRemove'],
  ['enforce', 'cleanup.auto.removed'],
])('tells in the activity feed what maintenance did in %s mode', async (mode, code) => {
  const rows = { 'agent:main:hook:old': { sessionId: 'old', updatedAt: NOON - 40 * DAY_MS } };
  const { send, backend } = await serveHome({ config: { session: { maintenance: { mode } } }, rows });
  await send('one');
  const told = async () => (await backend.call('chat.activity', {})).filter(({ kind }) => kind === 'maintenance');
  await waitFor(told).toMatchObject([{ reason: { code, values: { rows: 1 } } }]);
});
