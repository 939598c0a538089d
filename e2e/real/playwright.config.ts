import { defineConfig } from '@playwright/test';
import journeys from '../../playwright.config';

// The first test to need a server installs it.
export default defineConfig({
  ...journeys,
  testDir: '.',
  testIgnore: [],
  timeout: 900_000,
  expect: { timeout: 60_000 },
});
