import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hasDisplay, SetupError } from '../electron/runtime/machine.js';
import { ensureBuilt } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { ROOT, script } from './lib/steps.js';

// `npm start -- <arguments>` is the `tidewatch` command of a checkout.
await script(async () => {
  ensureDependencies();
  ensureBuilt();
  if (process.argv.length === 2 && !hasDisplay())
    throw new SetupError(
      'There is no display here, so the window cannot open. The command line works without one:\n\n' +
        '  npm start -- status\n  npm start -- --help\n',
    );
  // npm moves to the package's folder, and a relative --state-dir is meant from where it was typed.
  process.chdir(process.env.INIT_CWD ?? ROOT);
  await import(pathToFileURL(join(ROOT, 'dist/cli/index.js')).href);
});
