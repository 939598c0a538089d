import { join } from 'node:path';
import { makeFolder, realPath, replaceFile } from '../store/files';
import { Home } from './home';
import { isHome } from './location';

const FIRST_CONFIG = `{
  "session": {
    // Each person has a conversation of their own on each channel.
    "dmScope": "per-channel-peer"
  }
}
`;

/** Starts a home. One that is already there is left as it is. */
export async function createHome(dir: string, { withConfig = true } = {}): Promise<void> {
  if (isHome(dir)) return;
  await makeFolder(dir);
  await replaceFile(
    join(dir, withConfig ? 'openclaw.json' : 'tidewatch/settings.json'),
    withConfig ? FIRST_CONFIG : '{}',
  );
  const home = new Home({ stateDir: dir, env: {} });
  await home.write((tx) => home.settings.update(tx, (settings) => ({ ...settings, createdIn: realPath(dir) })));
  await home.close();
}
