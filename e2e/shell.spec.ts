import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './support';
import { sessionNames, sessionRow, sidePane, test } from './support/lived-in-home';
import { chatRow } from './support/small-home';

test("a new home in OpenClaw's folder is warned of, and another can be chosen", async ({ launch, sandbox }) => {
  const app = await launch();
  await app.page.getByRole('button', { name: 'Start a new home' }).click();
  await expect(app.page.getByRole('dialog')).toContainText('it will ask to import');
  await app.answerDialog(join(sandbox.dir, 'elsewhere'));
  await app.page.getByRole('button', { name: 'Choose another folder…' }).click();
  await expect(app.page.getByText('No sessions yet')).toBeVisible();
  await app.expectAccessible();
  expect(existsSync(join(sandbox.userDir, '.openclaw'))).toBe(false);
});

test('another home starts the window over, and the first is then a recent one', async ({ launch, home, homeWith }) => {
  const other = homeWith(chatRow('Otto'));
  const app = await launch({ home: home.dir });
  const { page } = app;
  await page.getByRole('searchbox', { name: 'Filter' }).fill('maya');
  await app.answerDialog(other.dir);
  await page.getByRole('button', { name: home.dir }).click();
  await page.getByRole('menuitem', { name: 'Open a folder…' }).click();
  await expect(sessionNames(page)).toHaveText(['Otto']);

  await page.getByRole('button', { name: other.dir }).click();
  await page.getByRole('menuitem', { name: home.dir }).click();
  await expect(sessionNames(page)).toHaveCount(4);
});

test('a journey is told of clipped text, a console error and a failed request', async ({ launch }) => {
  const app = await launch();
  await app.page.evaluate(async () => {
    const cut = Object.assign(document.createElement('p'), { className: 'truncate', textContent: 'Far too long' });
    cut.style.cssText = 'position: fixed; top: 0; width: 20px';
    document.body.append(cut);
    console.error('On purpose');
    await new Promise((resolve) => Object.assign(new Image(), { src: 'absent.png', onerror: resolve }));
    lookForClippedText();
    cut.remove();
  });
  const found: string[] = [];
  await expect
    .poll(() => found.push(...app.faults.take()) && found.join('\n'))
    .toMatch(/On purpose.*404: tidewatch:\/\/app\/absent\.png.*Clipped.*Far too long/s);
});

test('the palette hands its text to the search of the Archive', async ({ launch, home }) => {
  const { page } = await launch({ home: home.dir });
  await page.getByRole('button', { name: /Search or jump/ }).click();
  await page.keyboard.type('blue kayak');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Archive' })).toBeVisible();
  await expect(page.getByRole('searchbox')).toHaveValue('blue kayak');
});

test('the preferences switch the window to Chinese and to dark', async ({ launch, home }) => {
  const app = await launch({ home: home.dir, theme: 'light' });
  const { page } = app;
  await page.getByRole('button', { name: 'Preferences' }).click();
  await page.getByRole('radio', { name: '简体中文' }).click();
  await page.getByRole('radio', { name: '深色' }).click();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(18, 24, 28)');
  await page.keyboard.press('Escape');
  await expect(sessionRow(page, 'Maya')).toContainText(/3\d 分钟后/);
  await expect(sessionRow(page, '主会话')).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-Hans');
});

test("a daily reset is given in the gateway's time and in the operator's", async ({ launch, home }) => {
  home.writeConfig({});
  const { page } = await launch({ home: home.dir, env: { TZ: 'UTC' } });
  await page.getByRole('tab', { name: 'Lifecycle' }).click();
  await expect(sidePane(page)).toContainText('Daily at 04:00, from the built-in default');
  await expect(sidePane(page)).not.toContainText('gateway time');
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setTimezoneOverride', { timezoneId: 'Asia/Shanghai' });
  await expect(sidePane(page)).toContainText('04:00 gateway time, 12:00 yours');
});

for (const theme of ['light', 'dark'] as const) {
  test(`no view has a serious accessibility finding in ${theme}, in the smallest window`, async ({ launch, home }) => {
    const app = await launch({ home: home.dir, theme, size: [960, 600] });
    const { page } = app;
    await sessionRow(page, 'Maya').click();
    await expect(sidePane(page)).toContainText('blue kayak');
    await page.getByRole('textbox', { name: 'Message' }).fill('/');
    await app.expectAccessible();
    for (const name of ['Context', 'Lifecycle']) {
      await page.getByRole('tab', { name }).click();
      await app.expectAccessible();
    }
    for (const key of ['n', 'd', 'k', ',', '/']) {
      await page.keyboard.press(`ControlOrMeta+${key}`);
      await expect(page.getByRole('dialog')).toBeVisible();
      await app.expectAccessible();
      await page.keyboard.press('Escape');
      await expect(page.getByRole('dialog')).toBeHidden();
    }
    await page.getByRole('button', { name: 'Schedule' }).click();
    await expect(page.getByRole('list', { name: 'Reset rules' })).toBeVisible();
    await app.expectAccessible();
  });
}
