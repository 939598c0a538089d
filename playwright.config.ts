import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  // These need a real OpenClaw, real model servers or an install, and have commands of their own.
  testIgnore: ['**/e2e/compat/**', '**/e2e/bench/**', '**/e2e/install/**', '**/e2e/real/**'],
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
