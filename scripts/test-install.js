import { run, script, tool } from './lib/steps.js';
import { runWithWindows } from './lib/windows.js';

await script(async () => {
  run([process.execPath, 'scripts/package.js', '--dir']);
  const playwright = tool('@playwright/test', 'playwright');
  await runWithWindows([...playwright, 'test', '--config=e2e/install', ...process.argv.slice(2)]);
});
