import { defineConfig } from '@playwright/test';
import journeys from '../../playwright.config';

// A real gateway takes most of a minute to start on a small machine.
export default defineConfig({
  ...journeys,
  testDir: '.',
  testIgnore: [],
  timeout: 900_000,
  expect: { timeout: 90_000 },
});
