import { defineConfig } from '@playwright/test';
import journeys from '../../playwright.config';

export default defineConfig({
  ...journeys,
  testDir: '.',
  testIgnore: [],
  timeout: 900_000,
  reporter: [['list'], ['./reporter.ts']],
});
