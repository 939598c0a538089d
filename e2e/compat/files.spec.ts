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
