import { tell } from '../electron/runtime/machine.js';
import { ensureBuilt } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { run, script, tool } from './lib/steps.js';
import { runWithWindows } from './lib/windows.js';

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
  tell('\nJourneys');
  await runWithWindows([...tool('@playwright/test', 'playwright'), 'test']);
});
