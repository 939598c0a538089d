import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { say } from '../../shared/words';
import { gatewayWhere } from './testing/attached';
import { ANA } from './testing/cast';

const eventually = (check) => vi.waitFor(check, { timeout: 45_000 });
const delta = (runId, text) => ({ sessionKey: ANA, runId, state: 'delta', message: { content: text } });

describe('a running turn', () => {
  it.each([
    ['aborted', false, { stopped: true }],
    ['no-active-run', false, { stopped: false }],
    ['no-active-run', true, { stopped: false, stillRunning: { code: 'run.notEnded' } }],
  ])('with the answer %s and still running: %s', async (status, hasActiveRun, outcome) => {
    const { gateway, open } = await gatewayWhere('kayak');
    gateway.answers['sessions.abort'] = { status };
    gateway.change(ANA, { hasActiveRun });
    expect(await (await open()).call('chat.stop', { key: ANA })).toEqual({ sessionKey: ANA, ...outcome });
  });

  it('is stopped, though the next one begins at once', async () => {
    const { gateway, open } = await gatewayWhere('kayak');
    gateway.answers['sessions.abort'] = { status: 'aborted' };
    gateway.change(ANA, { hasActiveRun: true, startedAt: 1 });
    gateway.after = ({ method }) => void (method === 'sessions.abort' && gateway.change(ANA, { startedAt: 2 }));
    expect(await (await open()).call('chat.stop', { key: ANA })).toMatchObject({ stopped: true });
  });

  it('shows its tool calls, and only what it has said since the latest', async () => {
    const { gateway, open } = await gatewayWhere('kayak');
    const backend = await open();
    backend.subscribe(() => {});
    const called = (event) =>
      gateway.send(event, {
        sessionKey: ANA,
        runId: 'a',
        stream: 'tool',
        data: { phase: 'start', name: 'read', args: { path: 'x.md' } },
      });
    gateway.send('chat', delta('a', 'Looking'));
    called('agent');
    called('session.tool');
    gateway.send('chat', delta('a', 'Looking\n\nFound it'));
    const tools = { amount: 2, latest: 'read', detail: 'x.md' };
    await eventually(async () =>
      expect(await backend.call('chat.running', {})).toMatchObject([{ text: 'Found it', tools }]),
    );
    gateway.send('chat', { sessionKey: ANA, runId: 'a', state: 'final' });
    await eventually(async () => expect(await backend.call('chat.running', {})).toEqual([]));
  });
});

describe("the operator's own message", () => {
  it('is never delivered, and gets the reply of its own turn', async () => {
    const { gateway, open } = await gatewayWhere('kayak');
    gateway.answers.agent = { status: 'accepted' };
    gateway.answers['agent.wait'] = { status: 'ok', endedAt: 1 };
    gateway.after = ({ method, params: { runId } }) => {
      if (method !== 'agent.wait') return;
      gateway.send('chat', { ...delta('another', 'Not this'), state: 'final' });
      gateway.send('chat', { ...delta(runId, 'Quietly noted'), state: 'final' });
    };
    expect(await (await open()).call('chat.send', { key: ANA, text: 'Tea' })).toMatchObject({
      reply: { text: 'Quietly noted' },
    });
    expect(gateway.requests.filter(({ method }) => method === 'agent')).toMatchObject([
      { params: { message: 'Tea', deliver: false } },
    ]);
  });

  it('makes no session of a mistyped key, and hands no command to the model', async () => {
    const { gateway, open } = await gatewayWhere('kayak');
    const backend = await open();
    await expect(backend.call('chat.send', { key: `${ANA}1`, text: 'Tea' })).rejects.toMatchObject({
      code: 'not-found',
    });
    expect((await backend.call('chat.send', { key: ANA, text: '/status' })).reply.text).toContain(ANA);
    expect(await backend.call('chat.send', { key: ANA, text: '/new' })).toMatchObject({ reset: 'manual' });
    expect([gateway.contextOf(ANA), gateway.requests.filter(({ method }) => method === 'agent')]).toEqual([[], []]);
  });
});

it('tells of a channel that is down until it has connected, and of a failing job, without the token', async () => {
  const { gateway, open } = await gatewayWhere('kayak');
  const job = { id: 'j', name: 'Digest', state: { lastRunAtMs: 1, lastRunStatus: 'error', lastError: 'No credit' } };
  gateway.answers['config.get'] = { config: {} };
  gateway.answers['cron.list'] = { jobs: [job, { ...job, id: 'off', enabled: false }] };
  const backend = await open();
  const findingsWith = async (account) => {
    gateway.answers['channels.status'] = { channelAccounts: { telegram: [account] } };
    const { findings } = await backend.call('health.audit', {});
    return findings
      .filter(({ checkId }) => /fail/.test(checkId))
      .flatMap(({ evidence }) => evidence.map((line) => say(line)));
  };
  expect(await findingsWith({ running: false })).toEqual(['Digest: No credit']);
  const down = ['Refused: /bot[secret]/getMe', 'Digest: No credit'];
  expect(await findingsWith({ running: false, lastError: 'Refused: /bot7000001:AAE-abcdefghijklmnop/getMe' })).toEqual(
    down,
  );
  expect(await findingsWith({ running: true, connected: false })).toEqual(down);
  expect(await backend.call('home.state', {})).toMatchObject({
    failedChannels: [{ channel: 'telegram' }],
    failedJobs: [{ id: 'j' }],
  });
  expect(await findingsWith({ running: true, connected: true })).toEqual(['Digest: No credit']);
});

it.each([
  [{}, {}, undefined],
  [{}, { declarationKey: 'heartbeat:main' }, 'openclaw.builtIn'],
  [{}, { declarationKey: 'skill-collection-review:main' }, 'openclaw.builtIn'],
  [{ cron: { enabled: false } }, {}, 'openclaw.cronOff'],
])('says why a job cannot be paused: %j, %j', async (config, job, code) => {
  const { gateway, open } = await gatewayWhere('Hello');
  gateway.answers['config.get'] = { config };
  gateway.answers['cron.list'] = { jobs: [{ id: 'j', ...job }] };
  const { jobs } = await (await open()).call('home.services', {});
  expect(jobs.map(({ cannotPause }) => cannotPause?.code)).toEqual([code]);
});

describe('the notes outside the home', () => {
  const UNUSED = 'agent:main:attic';

  async function withUnusedChat() {
    const { gateway, notesFile, open } = await gatewayWhere('kayak', '/new', 'ferry');
    gateway.converse(UNUSED, 'Quinces');
    gateway.change(UNUSED, { updatedAt: 1 });
    const backend = await open();
    const cleanUp = async () => backend.call('cleanup.apply', await backend.call('cleanup.preview', {}));
    return { gateway, notesFile, backend, cleanUp };
  }

  it('are left alone when damaged, and nothing is done that would need one', async () => {
    const { gateway, notesFile, backend, cleanUp } = await withUnusedChat();
    writeFileSync(notesFile, '{"cleanups": [');
    const before = structuredClone(gateway.sessions);
    const damaged = `${notesFile} is damaged`;
    await expect(backend.call('archive.restore', { key: ANA, sessionId: 'previous' })).rejects.toThrow(damaged);
    await expect(cleanUp()).rejects.toThrow(damaged);
    expect(await backend.call('cleanup.history', {})).toMatchObject({ runs: [] });
    expect([gateway.sessions, readFileSync(notesFile, 'utf8')]).toEqual([before, '{"cleanups": [']);
  });

  it('still undo a cleanup after an editor has saved them with a BOM', async () => {
    const { notesFile, backend, cleanUp } = await withUnusedChat();
    await cleanUp();
    writeFileSync(notesFile, `\uFEFF${readFileSync(notesFile, 'utf8')}`);
    expect(await backend.call('cleanup.undo', {})).toMatchObject({ restoredRows: 1 });
  });
});
