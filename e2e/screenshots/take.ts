import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, ROOT, test } from '../support';
import { sidePane } from '../support/lived-in-home';

const SIZE = { width: 1360, height: 772 };

test('takes the pictures of the README from the demo', async ({ launch }) => {
  const app = await launch({
    demo: true,
    language: 'en',
    size: [SIZE.width, SIZE.height],
    args: ['--disable-lcd-text'],
  });
  const { page } = app;
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setDeviceMetricsOverride', { ...SIZE, deviceScaleFactor: 2, mobile: false });

  async function takeInBothThemes(name: string): Promise<void> {
    await page.mouse.move(0, 0);
    for (const theme of ['light', 'dark'] as const) {
      await app.setLook({ theme });
      await page.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
      await page.waitForFunction(() => document.getAnimations().length === 0);
      const { data } = await devTools.send('Page.captureScreenshot');
      await writeFile(join(ROOT, `docs/images/${name}-${theme}.png`), data, 'base64');
    }
  }

  await page.getByRole('row').filter({ hasText: 'Docked' }).first().click();
  await expect(sidePane(page).getByRole('article').first()).toBeVisible();
  await expect(page.getByRole('button', { name: /^Health \d/ })).toBeVisible();
  await takeInBothThemes('sessions');

  await page.getByRole('navigation', { name: 'Screens' }).getByRole('button', { name: 'Usage' }).click();
  await expect(page.getByRole('region', { name: 'By day' }).locator('.recharts-rectangle').first()).toBeVisible();
  await expect(page.getByRole('button', { name: 'Isolate the heartbeat' })).toBeVisible();
  await takeInBothThemes('usage');
});
