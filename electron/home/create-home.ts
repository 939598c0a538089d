import { join } from 'node:path';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { hasDeadLink, makeFolder, realPath, replaceFile } from '../store/files';
import { Home } from './home';
import { homeAbove, isHome, isOtherFolder } from './location';
import { ownPath } from './own-file';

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
  const above = isOtherFolder(dir) && homeAbove(dir);
  if (above) throw new Failure('refused', reason('home.insideHome', { dir, above }));
  if (hasDeadLink(dir)) throw new Failure('home-gone', reason('home.gone', { dir }));
  await makeFolder(ownPath(dir));
  if (withConfig) await replaceFile(join(dir, 'openclaw.json'), FIRST_CONFIG);
  const home = new Home({ stateDir: dir, env: {} });
  await home.write((tx) => home.settings.update(tx, (settings) => ({ ...settings, createdIn: realPath(dir) })));
}
