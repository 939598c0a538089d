import { ensureDependencies } from './lib/dependencies.js';
import { run, script, tool } from './lib/steps.js';

// The sequences and the fault journeys of `npm test`, at full length, and the window's crash recovery with them.
process.env.TIDEWATCH_SEQUENCES ??= '500';
process.env.TIDEWATCH_KILLS ??= '2000';
await script(() => {
  ensureDependencies();
  run([...tool('vitest', 'vitest'), 'run', 'sequences']);
});
process.argv.push('--grep', 'faults/|crash');
if (!process.exitCode) await import('./e2e.js');
