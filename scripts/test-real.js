import { ensureBuilt } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { script, tool } from './lib/steps.js';
import { runWithWindows } from './lib/windows.js';

await script(async () => {
  ensureDependencies();
  ensureBuilt();
  await runWithWindows([
    ...tool('@playwright/test', 'playwright'),
    'test',
    '--config=e2e/real',
    ...process.argv.slice(2),
  ]);
});
