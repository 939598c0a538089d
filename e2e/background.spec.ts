import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveJson } from '../electron/testing/loopback';
import { type App, expect, launchAgain, type Sandbox } from './support';
import { chatRow, test } from './support/small-home';

const TOKEN = 'a-token-for-this-journey-alone';

const servingPort = async (app: App) => (await app.call('home.state', {})).serving?.port;
const remembered = (sandbox: Sandbox) =>
  JSON.parse(readFileSync(join(sandbox.userDataDir, 'settings.json'), 'utf8')).servedHomes;

async function serve(app: App): Promise<number> {
  await app.call('serve.set', { on: true, port: 0 });
  await expect.poll(() => app.trayLabels()).toContain('Stop Serving and Quit');
  return Number(await servingPort(app));
}

test('closing the window quits when nothing is served', async ({ launch, homeWith }) => {
  const app = await launch({ home: homeWith().dir });
  const ended = app.electron.waitForEvent('close');
  await app.closeWindow();
  await ended;
});

test('serving goes on with the window closed', async ({ launch, homeWith, sandbox }) => {
  const home = homeWith(chatRow('Garden plans'));
  const app = await launch({ home: home.dir, env: { TIDEWATCH_TOKEN: TOKEN } });
  const port = await serve(app);
  await app.closeWindow();
  await expect
    .poll(() => app.nativeCalls('notification'))
    .toMatchObject([{ detail: { title: 'Tidewatch is still serving' } }]);

  const message = { channel: 'http', chatType: 'direct', peerId: '7', senderName: 'Night owl', text: 'Anyone there?' };
  const response = await fetch(`http://127.0.0.1:${port}/v1/messages`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
    body: JSON.stringify(message),
  });
  expect(home.rows()['agent:main:http:direct:7'].sessionId).toBe((await response.json()).sessionId);

  await app.nextWindow(() => launchAgain(sandbox));
  await expect(app.page.getByText('Night owl').first()).toBeVisible();
  const log = readFileSync(join(sandbox.userDataDir, 'logs/tidewatch.log'), 'utf8');
  expect(log).not.toMatch(new RegExp(`${TOKEN}|Anyone there`));
});

test('Serve is remembered by real path until it is turned off', async ({ launch, homeWith, sandbox }) => {
  const home = homeWith(chatRow('Garden plans'));
  const first = await launch({ home: home.dir });
  const port = await serve(first);
  await first.close();

  const link = join(sandbox.dir, 'link');
  symlinkSync(home.dir, link, 'junction');
  const second = await launch({ home: link });
  await expect.poll(() => servingPort(second)).toBe(port);
  await second.call('serve.set', { on: false });
  await expect.poll(() => remembered(sandbox)).toEqual([]);
});

test('seeing OpenClaw stops serving, says so, and forgets it', async ({ launch, homeWith, sandbox }) => {
  const home = homeWith(chatRow('Garden plans'));
  const app = await launch({ home: home.dir });
  await serve(app);
  expect(remembered(sandbox)).toHaveLength(1);
  await app.closeWindow();

  const gateway = await serveJson((_request, _body, response) => void response.writeHead(503).end());
  const locks = join(sandbox.tmpDir, process.getuid ? `openclaw-${process.getuid()}` : 'openclaw');
  const lock = { pid: process.pid, stateDir: home.dir, port: Number(new URL(gateway.url).port) };
  mkdirSync(locks, { recursive: true });
  writeFileSync(join(locks, 'gateway.0.lock'), JSON.stringify(lock));
  await expect
    .poll(async () => (await app.nativeCalls('notification')).at(-1)?.detail)
    .toMatchObject({ title: 'Tidewatch has stopped serving' });
  await expect.poll(() => remembered(sandbox)).toEqual([]);
  await gateway.close();
});
