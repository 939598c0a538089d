import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,electron,renderer,scripts}/**/*.test.{ts,tsx}'],
    // On an older Node, `npm test` runs these on Electron's.
    exclude: Number.parseInt(process.versions.node, 10) < 24 ? ['electron/sources/sqlite/**'] : [],
    globalSetup: 'scripts/lib/built-for-tests.js',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
