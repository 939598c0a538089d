import { readFileSync } from 'node:fs';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import type { SessionListing } from '../../shared/api/sessions';
import { expect, test } from '../support';
import { CommandLine } from '../support/command-line';
import { Operator } from './openclaw/operator';
import { ScratchOpenClaw } from './openclaw/scratch';

let model: ModelServer;
let openclaw: ScratchOpenClaw;
let cli: CommandLine;
let operator: Operator | undefined;

test.beforeEach(async ({ sandbox }) => {
  model = await startModelServer();
  model.always(() => ({ reply: 'Noted.' }));
  // An idle rule, so that no run of this test can straddle the daily reset.
  const session = { dmScope: 'per-channel-peer', reset: { mode: 'idle', idleMinutes: 600 } };
  openclaw = await ScratchOpenClaw.create('json', { modelUrl: model.url, config: { session } });
  cli = new CommandLine(sandbox, openclaw.stateDir);
});
test.afterEach(async () => {
  operator?.close();
  await Promise.all([cli.close(), openclaw.dispose(), model.close()]);
});

const lastPrompt = () => JSON.stringify(model.requests.at(-1)?.messages);

test('OpenClaw 2026.7 accepts all that the Gateway screen writes', async ({ launch }) => {
  const app = await launch({ home: openclaw.stateDir });
  const models = [{ id: 'big', alias: 'big', contextWindow: 100_000, inputPrice: 1, outputPrice: null }];
  const bare = [{ id: 'tiny', alias: '', contextWindow: null, inputPrice: null, outputPrice: null }];
  const provider = { isNew: true, baseUrl: model.url };
  await app.call('setup.saveProvider', { ...provider, id: 'paid', api: 'anthropic-messages', apiKey: 'key', models });
  await app.call('setup.saveProvider', { ...provider, id: 'local', api: 'openai-completions', models: bare });
  await app.call('setup.setDefaultModel', { model: 'paid/big' });
  for (const channel of ['telegram', 'discord'] as const) {
    for (const [accountId, direct] of [
      ['default', 'listed'],
      ['work', 'anyone'],
      ['spare', 'nobody'],
    ] as const) {
      const rooms = [{ id: channel === 'telegram' ? '-100' : '100', requireMention: true, people: ['11'] }];
      const access = { enabled: true, direct, allowFrom: ['11'], groupAllowFrom: ['11'], rooms };
      await app.call('setup.saveBot', {
        ...{ channel, accountId, isNew: true, token: `1:${accountId}`, apiRoot: model.url },
        access: { ...access, groupPolicy: 'allowlist' },
      });
    }
  }
  await app.call('setup.saveBridge', { name: 'sms', isNew: true, enabled: true, url: model.url, token: 'bridge' });
  await app.call('setup.saveHooks', { enabled: true, token: 'a-token-for-hooks-alone' });
  await app.call('setup.saveHeartbeat', { every: '45m', target: 'telegram', to: '11', prompt: 'Anything new?' });

  expect(readFileSync(openclaw.configPath, 'utf8')).toMatch(/(?=.*paid\/big)(?=.*discord)(?=.*Anything new)/s);
  const { code, stdout, stderr } = await openclaw.run('config', 'validate');
  expect(code, stdout + stderr).toBe(0);
});

test('OpenClaw 2026.7 lists and continues our conversation, and we continue one of its own', async () => {
  const ours = await cli.startGateway();
  await ours.send('Forget this');
  await ours.send('/new');
  const { sessionKey, sessionId } = await ours.send('My cat is called Fig');
  await ours.send('Hello all', { chatType: 'group', peerId: '-100', senderId: '1', senderName: 'Ana' });
  await ours.call('sessions.rename', { key: sessionKey, label: 'Ana' });
  await ours.stop();

  const fields = ({ sessions }: SessionListing) =>
    sessions.map(({ key, sessionId, kind, label, totalTokens, model }) => [
      key,
      sessionId,
      kind,
      label,
      totalTokens,
      model,
    ]);
  const theirs = fields(JSON.parse((await openclaw.run('sessions', '--json')).stdout));
  expect(theirs).toHaveLength(2);
  expect(theirs).toEqual(fields(await cli.json('sessions')));

  await openclaw.start();
  operator = await Operator.connect(openclaw);
  await operator.say(sessionKey, 'How old is she?');
  expect(lastPrompt()).toMatch(/My cat is called Fig.*Noted.*How old is she/);
  expect(lastPrompt()).not.toContain('Forget this');
  expect((await operator.row(sessionKey))?.sessionId).toBe(sessionId);
  await operator.say('agent:main:telegram:direct:2', 'My dog is called Plum');
  const itsOwn = await operator.row('agent:main:telegram:direct:2');
  operator.close();
  await openclaw.stop();

  const again = await cli.startGateway();
  expect(await again.send('How old is he?', { peerId: '2' })).toMatchObject({
    sessionId: itsOwn?.sessionId,
    reset: null,
  });
  expect(lastPrompt()).toMatch(/My dog is called Plum.*Noted.*How old is he/);
  await again.send('And her name?');
  expect(lastPrompt()).toMatch(/My cat is called Fig.*How old is she.*And her name/);
});
