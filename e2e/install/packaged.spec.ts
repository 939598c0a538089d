import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { rootFlags } from '../../electron/runtime/machine.js';
import { AgentDatabase } from '../../electron/sources/sqlite/testing/agent-database';
import { LIVED_IN_CONFIG, liveIn } from '../../electron/sources/sqlite/testing/lived-in';
import { HOUR_MS } from '../../shared/time/units';
import { expect, ROOT, type Sandbox } from '../support';
import { sessionNames, sessionRow, sidePane } from '../support/lived-in-home';
import { chatRow, test } from '../support/small-home';

const EXECUTABLE = join(ROOT, `release/linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked/tidewatch`);

test.skip(process.platform !== 'linux', 'Only the Linux app is launched.');

test('the packaged app has its fuses set', () => {
  // The marker is followed by a version, a length, and a digit for each fuse in Electron's order.
  const marker = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX';
  const binary = readFileSync(EXECUTABLE);
  const start = binary.indexOf(marker) + marker.length + 2;
  const [runAsNode, cookies, nodeOptions, inspect, integrity, asarOnly, , filePrivileges] = binary.toString(
    'latin1',
    start,
    start + 8,
  );
  expect([runAsNode, nodeOptions, inspect, filePrivileges, cookies]).toEqual(['0', '0', '0', '0', '0']);
  expect([integrity, asarOnly]).toEqual(['1', '1']);
});

/** Launches the app on a home, and sees it quit in order afterwards. */
async function inPackagedApp(sandbox: Sandbox, homeDir: string, look: (page: Page) => Promise<void>): Promise<void> {
  // The fuses shut out Playwright's Electron driver, so the page is reached as a browser's would be.
  const args = [`--state-dir=${homeDir}`, '--remote-debugging-port=0', ...rootFlags];
  const app = spawn(EXECUTABLE, args, { env: { ...sandbox.env, ELECTRON_RUN_AS_NODE: '1' }, stdio: 'ignore' });
  const exited = once(app, 'exit');
  try {
    const portFile = join(sandbox.userDataDir, 'DevToolsActivePort');
    const port = () => (existsSync(portFile) ? Number.parseInt(readFileSync(portFile, 'utf8'), 10) : 0);
    await expect.poll(port).toBeGreaterThan(0);
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port()}`)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await look(page);
  } finally {
    app.kill();
  }
  expect(await exited).toEqual([0, null]);
}

test('the packaged app shows a home and the demo, and quits in order', async ({ homeWith, sandbox }) => {
  const home = homeWith(chatRow('Garden plans'));
  await inPackagedApp(sandbox, home.dir, async (page) => {
    await expect(page.getByText('Garden plans').first()).toBeVisible();

    // Code that is loaded late has to be found inside the archive.
    expect(await page.evaluate(() => window.tidewatch.call('desktop.openDemo', {}))).toContain('"ok":true');
    await expect(page.getByText('Garden plans')).toHaveCount(0);
    await expect(page.getByRole('row').nth(3)).toBeVisible();
    await page.getByRole('navigation').getByText('Archive').click();
    await page.getByRole('searchbox', { name: 'Search all conversations' }).fill('the');
    await expect(page.locator('mark').first()).toBeVisible();
    await page.screenshot({ path: join(ROOT, 'test-results/screenshots/packaged.png') });
  });
});

test('the packaged app reads a 2026.9 home, and changes no byte of it', async ({ homeWith, sandbox }) => {
  const home = homeWith();
  home.writeConfig(LIVED_IN_CONFIG);
  const database = await AgentDatabase.open(home.dir);
  await liveIn(database, Date.now() - 2 * HOUR_MS).finally(() => database.stop());
  const before = home.snapshot();
  await inPackagedApp(sandbox, home.dir, async (page) => {
    await expect(sessionNames(page)).toContainText(['Ilse', 'Ravi', '温']);
    await sessionRow(page, 'Ilse').click();
    await expect(sidePane(page)).toContainText('What colour is my bicycle?');

    // This word is in a compressed event, and is searched for in a worker thread.
    await page.getByRole('navigation').getByText('Archive').click();
    await page.getByRole('searchbox', { name: 'Search all conversations' }).fill('quince');
    await expect(page.locator('mark').first()).toHaveText('quince');
  });
  expect(home.snapshot()).toEqual(before);
});
