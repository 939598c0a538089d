import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type App, expect, launchAgain } from './support';
import { chatRow, test } from './support/small-home';

const menuTitles = (app: App) =>
  app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items.map(({ label }) => label));
const bounds = (app: App) => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
const contextOf = (totalTokens: number) => ({ totalTokens, totalTokensFresh: true, contextTokens: 100_000 });

/** Kills the page's process, and waits for the page that takes its place. */
function crashPage(app: App): Promise<unknown> {
  return app.electron.evaluate(({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return new Promise((resolve) => webContents.once('did-finish-load', () => resolve(null)));
  });
}

/** Playwright gives up on a page that crashed, so its successor is read through the main process. */
function pageText(app: App): Promise<string> {
  return app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.executeJavaScript('document.body.innerText'),
  );
}

test('a second launch opens its home in the first window', async ({ launch, homeWith, sandbox }) => {
  const [garden, recipes] = [homeWith(chatRow('Garden plans')), homeWith(chatRow('Recipes'))];
  const app = await launch({ home: garden.dir });
  await launchAgain(sandbox, '--state-dir', recipes.dir);
  await expect(app.page.getByText('Recipes').first()).toBeVisible();
  await expect(app.page.getByText('Garden plans')).toHaveCount(0);

  await launchAgain(sandbox, '--state-dir', join(sandbox.dir, 'mistyped'));
  await expect(app.page.getByText(/no folder at .*mistyped/)).toBeVisible();
  await expect(app.page.getByText('Recipes').first()).toBeVisible();

  await app.chooseMenu(`recent:${garden.dir}`);
  await expect(app.page.getByText('Garden plans').first()).toBeVisible();
  expect(app.electron.windows()).toHaveLength(1);
});

test('a crashed page comes back with its sessions, and says what happened', async ({ launch, homeWith, sandbox }) => {
  const app = await launch({ home: homeWith(chatRow('Garden plans')).dir });
  await expect(app.page.getByText('Garden plans').first()).toBeVisible();
  await crashPage(app);
  await expect.poll(() => pageText(app)).toMatch(/Garden plans.*The window crashed and was reloaded/s);
  expect(readFileSync(join(sandbox.userDataDir, 'logs/tidewatch.log'), 'utf8')).toContain('process ended: killed');

  for (let again = 0; again < 3; again++) await crashPage(app);
  expect(await app.nativeCalls('message')).toMatchObject([{ detail: { message: 'The window keeps crashing' } }]);
});

test('the window’s size, the theme and the language are remembered', async ({ launch }) => {
  const first = await launch({ size: [1011, 707], theme: 'dark', language: 'zh' });
  const { width, height } = await bounds(first);
  await first.close();

  const second = await launch();
  expect(await bounds(second)).toMatchObject({ width, height });
  expect(await second.page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);
  expect(await menuTitles(second)).toContain('文件');
  await second.setLook({ language: 'en' });
  expect(await menuTitles(second)).toContain('File');
});

test('when Windows shuts down, an app that serves from the tray closes its home first', async ({
  launch,
  homeWith,
  sandbox,
}) => {
  const home = homeWith(chatRow('Garden plans'));
  const app = await launch({ home: home.dir });
  await app.call('serve.set', { on: true, port: 0 });
  const servingFile = join(home.dir, 'tidewatch/serving.json');
  expect(existsSync(servingFile)).toBe(true);
  const windowsShown = () =>
    app.electron.evaluate(({ BaseWindow }) => BaseWindow.getAllWindows().map((window) => window.isVisible()));
  // Windows only for as long as the last window's closing is heard.
  await app.electron.evaluate(({ app }) => {
    const runOn = (value: string) => () => Object.defineProperty(process, 'platform', { value });
    app.on('window-all-closed', runOn(process.platform)).prependListener('window-all-closed', runOn('win32'));
  });

  await app.closeWindow();
  await expect.poll(windowsShown).toEqual([false]);
  await app.nextWindow(() => app.electron.evaluate(({ app }) => void app.emit('activate')));
  await expect.poll(windowsShown).toEqual([true]);
  await app.closeWindow();
  await expect.poll(windowsShown).toEqual([false]);

  const quit = app.electron.waitForEvent('close');
  const held = await app.electron.evaluate(({ BaseWindow }) => {
    const event = new Event('query-session-end', { cancelable: true });
    BaseWindow.getAllWindows()[0].emit(event.type, event);
    return event.defaultPrevented;
  });
  await quit;
  expect([held, existsSync(servingFile)]).toEqual([true, false]);
  const { servedHomes } = JSON.parse(readFileSync(join(sandbox.userDataDir, 'settings.json'), 'utf8'));
  expect(servedHomes).toMatchObject([{ dir: home.dir }]);
});

test('the language follows the system', async ({ launch }) => {
  test.skip(process.platform !== 'linux', 'Only Linux takes its language from the environment.');
  const app = await launch({ env: { LANG: 'zh_CN.UTF-8', LANGUAGE: 'zh_CN' } });
  await expect(app.page.locator('html')).toHaveAttribute('lang', 'zh-Hans');
});

test('damaged settings are kept aside and reported', async ({ launch, sandbox }) => {
  const file = join(sandbox.userDataDir, 'settings.json');
  writeFileSync(file, '{"version": 1, "recentHo');
  const { page } = await launch();
  await expect(page.getByText(/preferences could not be read/)).toBeVisible();
  expect(readFileSync(`${file}.unreadable`, 'utf8')).toBe('{"version": 1, "recentHo');
});

test('the native menu drives the page', async ({ launch, homeWith }) => {
  const app = await launch({ home: homeWith(chatRow('Garden plans')).dir });
  await expect(app.page.getByText('Garden plans').first()).toBeVisible();
  await app.chooseMenu('schedule');
  await expect(app.page.locator('[aria-current=page]')).toContainText('Schedule');
  await app.chooseMenu('palette');
  await expect(app.page.getByRole('dialog').getByRole('combobox')).toBeFocused();
});

test('the tray and a notification follow the chats', async ({ launch, homeWith }) => {
  const chats = (recipeTokens: number) => ({
    ...chatRow('Garden plans', 20, contextOf(40_000)),
    ...chatRow('Recipes', 1, contextOf(recipeTokens)),
  });
  const home = homeWith(chats(10_000));
  const app = await launch({ home: home.dir });
  await expect.poll(() => app.trayLabels()).toContain('Fullest context: Garden plans, 40%');
  expect(await app.trayLabels()).toContainEqual(expect.stringMatching(/^Next reset: Garden plans, .*\d\d:\d\d$/));

  await app.chooseMenu('schedule');
  home.writeRows(chats(91_000));
  await expect.poll(() => app.trayLabels()).toContain('Fullest context: Recipes, 91%');
  expect((await app.nativeCalls('notification')).map(({ detail }) => detail)).toEqual([
    { title: 'A context is nearly full', body: 'Recipes has used 91% of its context.' },
  ]);
  await app.electron.evaluate(() => native.notification?.emit('click'));
  await expect(app.page.locator('[aria-current=page]')).toContainText('Sessions');

  await app.setLook({ language: 'zh' });
  await expect.poll(() => app.trayLabels()).toContain('最满的上下文：Recipes，91%');
});

test('after waking in another time zone, the daily reset is at that zone’s hour', async ({ launch, homeWith }) => {
  const home = homeWith(chatRow('Garden plans'));
  home.writeConfig({ session: { reset: { mode: 'daily', atHour: 4 } } });
  const app = await launch({ home: home.dir, env: { TZ: 'UTC' } });
  await expect(app.page.getByText('Garden plans').first()).toBeVisible();
  const pushed = await app.page.evaluateHandle(() => {
    const utcHours: number[] = [];
    window.tidewatch.subscribe((event) => {
      const { name, payload } = JSON.parse(event);
      if (name === 'sessions.changed') utcHours.push(new Date(payload.changed[0].reset.dueAt).getUTCHours());
    });
    return utcHours;
  });
  await app.electron.evaluate(({ powerMonitor }) => {
    process.env.TZ = 'Asia/Shanghai';
    powerMonitor.emit('resume');
  });
  await expect.poll(() => pushed.jsonValue()).toEqual([20]);
});
