import { tell } from '../electron/runtime/machine.js';
import { ensureBuilt } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { run, script, tool } from './lib/steps.js';
import { prepareElectron, runWithWindows } from './lib/windows.js';

await script(async () => {
  ensureDependencies();
  tell('\nLint');
  run([...tool('@biomejs/biome', 'biome'), 'check', '--error-on-warnings', '.']);
  tell('\nTypes');
  run(tool('typescript', 'tsc'));
  // Before the unit tests, some of which run the built command line.
  ensureBuilt();
  tell('\nUnit tests');
  run([...tool('vitest', 'vitest'), 'run']);
  tell("\nThe database source, on Electron's Node");
  const [, vitest = ''] = tool('vitest', 'vitest');
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  run([(await prepareElectron()).executable, vitest, 'run', 'electron/sources/sqlite'], { env });
  tell('\nJourneys');
  await runWithWindows([...tool('@playwright/test', 'playwright'), 'test']);
});
