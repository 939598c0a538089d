import { ensureBuilt } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { script, tool } from './lib/steps.js';
import { runWithWindows } from './lib/windows.js';

// Arguments choose measurements by name: `npm run bench -- turns search`.
await script(async () => {
  const names = process.argv.slice(2);
  const chosen = names.length > 0 ? ['--grep', `spec\\.ts (${names.join('|')})`] : [];
  ensureDependencies();
  ensureBuilt();
  await runWithWindows([...tool('@playwright/test', 'playwright'), 'test', '--config=e2e/bench', ...chosen]);
});
