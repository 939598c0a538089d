import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ensureElectron } from '../electron/runtime/electron.js';
import { hasDisplay, SetupError } from '../electron/runtime/machine.js';
import { ensureBuilt } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { ROOT, script } from './lib/steps.js';
import { ensureLibraries } from './lib/system-packages.js';

// `npm start -- <arguments>` is the `tidewatch` command of a checkout.
await script(async () => {
  ensureDependencies();
  ensureBuilt();
  const [first] = process.argv.slice(2);
  if (!first && !hasDisplay())
    throw new SetupError(
      'There is no display here, so the window cannot open. The command line works without one:\n\n' +
        '  npm start -- status\n  npm start -- --help\n',
    );
  // The command itself only says what is missing.
  if (hasDisplay() && (!first || first === 'demo')) ensureLibraries((await ensureElectron()).executable);
  // npm moves to the package's folder, and a relative --state-dir is meant from where it was typed.
  process.chdir(process.env.INIT_CWD ?? ROOT);
  await import(pathToFileURL(join(ROOT, 'dist/cli/index.js')).href);
});
