import { describeRuntime, ensureElectron, OFFICIAL } from '../electron/runtime/electron.js';
import { tell } from '../electron/runtime/machine.js';
import { ensureBuilt } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { run, script, tool } from './lib/steps.js';

await script(async () => {
  ensureDependencies();
  ensureBuilt();
  const runtime = await ensureElectron();
  const args = process.argv.slice(2);
  if (runtime.source !== OFFICIAL) {
    // The installers' tools come from where the official Electron does, and this runtime fits only this platform.
    tell(`Packaging with ${describeRuntime(runtime)}: the app's folder only, and no installer.`);
    args.push('--dir', `-c.electronDist=${runtime.dir}`, `-c.electronVersion=${runtime.version}`);
  }
  run([...tool('electron-builder', 'electron-builder'), '--publish=never', ...args]);
});
