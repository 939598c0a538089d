import { defineConfig } from 'vitest/config';

// The first run installs OpenClaw.
export default defineConfig({
  test: { include: ['e2e/compat/*.test.ts'], fileParallelism: false, testTimeout: 180_000, hookTimeout: 900_000 },
});
