import { build } from './lib/build.js';
import { ensureDependencies } from './lib/dependencies.js';
import { script } from './lib/steps.js';

await script(() => {
  ensureDependencies();
  build();
});
