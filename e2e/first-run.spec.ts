import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support';

test('a first run makes no home until one is asked for', async ({ launch, sandbox }) => {
  const app = await launch({ size: [960, 600] });
  await expect(app.page.getByRole('button', { name: /demo/i })).toBeVisible();
  await app.screenshot('first-run');
  await app.expectAccessible();
  expect(existsSync(join(sandbox.userDir, '.openclaw'))).toBe(false);
  await app.call('desktop.createHome', { where: 'suggested' });
  await expect(app.page.getByRole('navigation')).toBeVisible();
});
