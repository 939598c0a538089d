import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempHome } from '../testing/open-home';
import { Settings } from './settings';

it("opens the app's settings of format 1 whole", () => {
  const text = readFileSync(join(import.meta.dirname, '../testing/released/settings.json'), 'utf8');
  const problems = [];
  const settings = new Settings(tempHome().write('settings.json', text), (problem) => problems.push(problem));
  expect([settings.data, problems]).toMatchObject([JSON.parse(text), []]);
  expect(settings.data.preferences.notifications.longTurn).toBe(true);
});
