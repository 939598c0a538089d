import { defineConfig } from 'vitest/config';
import { nodeWorkers } from './scripts/lib/node-workers.js';

export default defineConfig({
  plugins: [nodeWorkers()],
  test: {
    include: ['{shared,electron,renderer,scripts}/**/*.test.{ts,tsx}'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
