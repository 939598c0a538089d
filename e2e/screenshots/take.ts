import { join } from 'node:path';
import { expect, ROOT, test } from '../support';
import { sidePane } from '../support/lived-in-home';

test('takes the pictures of the README from the demo', async ({ launch }) => {
  const app = await launch({
    demo: true,
    language: 'en',
    size: [1280, 760],
    args: ['--force-device-scale-factor=1.5'],
  });
  const { page } = app;
  await page.getByRole('row').filter({ hasText: 'Docked' }).first().click();
  await expect(sidePane(page).getByRole('article').first()).toBeVisible();
  await expect(page.getByRole('button', { name: /^Health \d/ })).toBeVisible();
  await page.mouse.move(0, 0);
  for (const theme of ['light', 'dark'] as const) {
    await app.setLook({ theme });
    await page.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
    await page.screenshot({ path: join(ROOT, `docs/images/sessions-${theme}.png`), animations: 'disabled' });
  }
});
