import { afterAll, beforeAll, describe } from 'vitest';
import { HAPPENINGS, OPENING, SESSION_RULES } from '../../electron/attach/testing/cast';
import { tellStory } from '../../electron/attach/testing/story';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import { Operator } from './openclaw/operator';
import { Recorder } from './openclaw/recorder';
import { ScratchOpenClaw } from './openclaw/scratch';

describe.each(['json', 'sqlite'] as const)('attached to a real %s gateway', (generation) => {
  let model: ModelServer;
  let openclaw: ScratchOpenClaw;
  let operator: Operator;
  let recorder: Recorder;

  beforeAll(async () => {
    model = await startModelServer();
    model.always(() => ({ reply: 'Noted.', usage: { input: 16_000, output: 5 } }));
    openclaw = await ScratchOpenClaw.create(generation, {
      modelUrl: model.url,
      config: { session: SESSION_RULES },
      // The recorder is a reverse proxy.
      gateway: { trustedProxies: ['127.0.0.1'] },
      env: { TZ: 'Asia/Shanghai' },
    });
    await openclaw.start();
    operator = await Operator.connect(openclaw);
    for (const [key, text] of OPENING) await operator.say(key, text);
    recorder = await Recorder.start(openclaw);
  });

  afterAll(async () => {
    if (process.env.TIDEWATCH_RECORD) recorder?.save();
    recorder?.close();
    operator?.close();
    await openclaw?.dispose();
    await model.close();
  });

  tellStory(generation, () => ({
    url: recorder.url,
    methodsCalled: () => recorder.methodsCalled,
    play: (happening) => {
      recorder.beginScene(happening);
      const [key, text] = HAPPENINGS[happening];
      return operator.say(key, text);
    },
  }));
});
