import { defineConfig } from '@playwright/test';
import journeys from '../../playwright.config';

// An install from git fetches every build tool first.
export default defineConfig({ ...journeys, testDir: '.', testIgnore: [], timeout: 20 * 60_000 });
