import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,electron,renderer,scripts}/**/*.test.{ts,tsx}'],
    globalSetup: 'scripts/lib/built-for-tests.js',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
