import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { rootFlags } from '../../electron/runtime/machine.js';
import { expect, ROOT } from '../support';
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

test('the packaged app shows a home and the demo, and quits in order', async ({ homeWith, sandbox }) => {
  const home = homeWith(chatRow('Garden plans'));
  // The fuses shut out Playwright's Electron driver, so the page is reached as a browser's would be.
  const args = [`--state-dir=${home.dir}`, '--remote-debugging-port=0', ...rootFlags];
  const app = spawn(EXECUTABLE, args, { env: { ...sandbox.env, ELECTRON_RUN_AS_NODE: '1' }, stdio: 'ignore' });
  const exited = once(app, 'exit');
  try {
    const portFile = join(sandbox.userDataDir, 'DevToolsActivePort');
    const port = () => (existsSync(portFile) ? Number.parseInt(readFileSync(portFile, 'utf8'), 10) : 0);
    await expect.poll(port).toBeGreaterThan(0);
    const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port()}`)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await expect(page.getByText('Garden plans').first()).toBeVisible();

    // Code that is loaded late has to be found inside the archive.
    expect(await page.evaluate(() => window.tidewatch.call('desktop.openDemo', {}))).toContain('"ok":true');
    await expect(page.getByText('Garden plans')).toHaveCount(0);
    await expect(page.getByRole('row').nth(3)).toBeVisible();
    await page.getByRole('navigation').getByText('Archive').click();
    await page.getByRole('searchbox', { name: 'Search all conversations' }).fill('the');
    await expect(page.locator('mark').first()).toBeVisible();
    await page.screenshot({ path: join(ROOT, 'test-results/screenshots/packaged.png') });
  } finally {
    app.kill();
  }
  expect(await exited).toEqual([0, null]);
});
