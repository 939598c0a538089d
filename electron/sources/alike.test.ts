import { afterAll, describe } from 'vitest';
import { RECORDED_TOKEN } from '../attach/testing/recording';
import { ReplayGateway } from '../attach/testing/replay-gateway';
import { openGateway } from '../backend/attached';
import { openBackend } from '../backend/open';
import { TempHome } from '../testing/temp-home';
import { readsAlike } from './testing/reads-alike';
import { SAME_HOME_CONFIG, sameHomeFiles } from './testing/same-home';

describe('from its files', () => {
  const files = new TempHome({ config: SAME_HOME_CONFIG, files: sameHomeFiles() });
  afterAll(() => files.remove());
  readsAlike((clock) => openBackend({ stateDir: files.dir, env: { OPENCLAW_HOME: files.dir }, clock }));
});

describe('through the socket, as a real gateway answered on those files', () => {
  const data = new TempHome();
  const gateway = new ReplayGateway('same-home');
  afterAll(() => gateway.stop().then(() => data.remove()));
  readsAlike(async (clock) => {
    const { url } = await gateway.start();
    return openGateway({ url, token: RECORDED_TOKEN, dataDir: data.dir }, clock);
  });
});
