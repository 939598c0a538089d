import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serveJson } from '../electron/testing/loopback';
import { expect, ROOT, test } from './support';

const PRELOAD = join(ROOT, 'dist/preload/index.cjs');

test('the page has the bridge and nothing else of the machine', async ({ launch }) => {
  const { page } = await launch();
  expect(await page.evaluate(() => Object.keys(window.tidewatch))).toEqual(['call', 'subscribe']);
  expect(await page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window))).toEqual([]);
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  expect(await page.evaluate(async () => (await navigator.permissions.query({ name: 'camera' })).state)).toBe('denied');
});

test('the page runs no inline script, loads nothing from outside, and stays where it is', async ({ launch }) => {
  const requests: unknown[] = [];
  const outside = await serveJson((request, _, response) => {
    requests.push(request.url);
    response.end();
  });
  const { page, electron, faults } = await launch();

  const blocked = await page.evaluate((url) => {
    const add = (tag: string, fields: object) =>
      document.body.append(Object.assign(document.createElement(tag), fields));
    const directives = new Set<string>();
    return new Promise((resolve) => {
      document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
        if (directives.add(effectiveDirective).size === 5) resolve([...directives].sort());
      });
      add('script', { textContent: 'document.title = "inline"' });
      add('img', { src: `${url}/image` });
      add('iframe', { src: `${url}/frame` });
      add('link', { rel: 'stylesheet', href: `${url}/style` });
      fetch(`${url}/fetch`).catch(() => {});
    });
  }, outside.url);
  expect(blocked).toEqual(['connect-src', 'frame-src', 'img-src', 'script-src-elem', 'style-src-elem']);

  expect(await page.evaluate((url) => window.open(url), outside.url)).toBeNull();
  const prevented = await electron.evaluate(({ BrowserWindow }, url) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
  }, outside.url);
  await outside.close();
  expect(prevented).toBe(true);
  expect(electron.windows().map((each) => each.url())).toEqual(['tidewatch://app/']);
  expect(requests).toEqual([]);
  expect(faults.take()).toContainEqual(expect.stringContaining('Content Security Policy'));
});

test('our scheme serves the page’s folder and no other', async ({ launch }) => {
  const { electron } = await launch();
  const addresses = ['app/', 'app/..%2Fmain%2Findex.js', 'app/%E0%A4%A', 'app/absent.js', 'other/index.html'];
  const statuses = await electron.evaluate(
    ({ net }, addresses) => Promise.all(addresses.map(async (each) => (await net.fetch(`tidewatch://${each}`)).status)),
    addresses,
  );
  expect(statuses).toEqual([200, 404, 404, 404, 404]);
});

test('calls are refused from another window, and when malformed', async ({ launch, sandbox }) => {
  const app = await launch();
  const fromStranger = await app.electron.evaluate(async ({ BrowserWindow }, preload) => {
    const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
    await stranger.loadURL('tidewatch://app/');
    return stranger.webContents.executeJavaScript('tidewatch.call("desktop.state", {})');
  }, PRELOAD);
  expect(JSON.parse(fromStranger)).toMatchObject({ ok: false, error: { code: 'forbidden' } });

  const refused = (name: string, input: unknown, code: string) =>
    expect(app.call(name as never, input as never)).rejects.toMatchObject({ code });
  await refused('sessions.list', {}, 'refused');
  await refused('desktop.openLink', { url: pathToFileURL(sandbox.dir).href }, 'invalid-input');
  await refused('desktop.openHome', { recent: sandbox.dir }, 'not-found');
  await refused('desktop.setPreferences', { theme: 7 }, 'invalid-input');
  await app.call('desktop.createHome', { where: 'suggested' });
  await refused('constructor', {}, 'not-found');
  await refused('sessions.reset', null, 'invalid-input');
  expect(await app.nativeCalls()).toEqual([]);
});

test('the preload uses only what every supported Electron gives a sandbox', () => {
  const preload = readFileSync(PRELOAD, 'utf8');
  expect(preload.match(/require\(.*?\)/g)).toEqual(['require("electron")']);
  expect(preload).not.toMatch(/\b(Buffer|setImmediate|clearImmediate)\b/);
});
