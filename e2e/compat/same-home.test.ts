import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe } from 'vitest';
import { openGateway } from '../../electron/backend/attached';
import { readsAlike } from '../../electron/sources/testing/reads-alike';
import { SAME_HOME_RULES, sameHomeFiles } from '../../electron/sources/testing/same-home';
import { type ModelServer, startModelServer } from '../../electron/testing/model-server';
import { Recorder } from './openclaw/recorder';
import { ScratchOpenClaw } from './openclaw/scratch';

describe('the home that every source must read alike, through a real gateway', () => {
  let model: ModelServer;
  let openclaw: ScratchOpenClaw;
  let recorder: Recorder;

  afterAll(async () => {
    if (process.env.TIDEWATCH_RECORD) recorder?.save('same-home');
    recorder?.close();
    await openclaw?.dispose();
    await model?.close();
  });

  readsAlike(async (clock) => {
    model = await startModelServer();
    openclaw = await ScratchOpenClaw.create('json', { modelUrl: model.url, config: { session: SAME_HOME_RULES } });
    for (const [name, text] of Object.entries(sameHomeFiles())) {
      mkdirSync(dirname(join(openclaw.stateDir, name)), { recursive: true });
      writeFileSync(join(openclaw.stateDir, name), text);
    }
    await openclaw.start();
    recorder = await Recorder.start(openclaw);
    return openGateway({ url: recorder.url, token: openclaw.token, dataDir: join(openclaw.root, 'data') }, clock);
  });
});
