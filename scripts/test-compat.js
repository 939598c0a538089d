import { ensureBuilt } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { run, script, tool } from './lib/steps.js';
import { runWithWindows } from './lib/windows.js';

// `--record` renews the recordings that `npm test` replays. Other arguments choose among the journeys.
await script(async () => {
  const args = process.argv.slice(2);
  const record = args.includes('--record');
  ensureDependencies();
  ensureBuilt();
  if (record) process.env.TIDEWATCH_RECORD = '1';
  if (record || args.length === 0) run([...tool('vitest', 'vitest'), 'run', '--config=e2e/compat/vitest.config.ts']);
  if (record) return;
  await runWithWindows([...tool('@playwright/test', 'playwright'), 'test', '--config=e2e/compat', ...args]);
});
