import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { Server } from 'node:net';
import { join } from 'node:path';
import { hasDisplay, rootFlags, SetupError, tell } from '../electron/runtime/machine.js';
import { ensureDependencies } from './lib/dependencies.js';
import { ROOT, script } from './lib/steps.js';
import { prepareElectron } from './lib/windows.js';

const CONFIG = { configFile: join(ROOT, 'vite.config.ts'), mode: 'development' };

/** @returns {Promise<number>} */
async function freePort() {
  const probe = new Server().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/** Serves the page, which then swaps in each edit. @returns {Promise<string>} */
async function servePage() {
  const { createServer } = await import('vite');
  const address = { host: '127.0.0.1', port: await freePort() };
  // The page lives at the app's own scheme, so it has to be told where the edits come from.
  const ws = { protocol: 'ws', host: address.host, clientPort: address.port };
  const server = await createServer({
    ...CONFIG,
    html: { cspNonce: 'dev' },
    server: { ...address, strictPort: true, ws },
  });
  await server.listen();
  return `http://${address.host}:${address.port}`;
}

/** Calls `onBuilt` whenever the main process and the preload are both up to date.
 * @param {() => void} onBuilt @returns {Promise<void>} */
async function watchMainProcess(onBuilt) {
  const { createBuilder } = await import('vite');
  const builder = await createBuilder({ ...CONFIG, logLevel: 'warn', build: { watch: {} } });
  const unbuilt = new Set(['node', 'preload']);
  for (const environment of Object.values(builder.environments).filter(({ name }) => unbuilt.has(name))) {
    const watcher = /** @type {import('vite').Rolldown.RolldownWatcher} */ (await builder.build(environment));
    watcher.on('event', ({ code }) => {
      if (code === 'BUNDLE_START') unbuilt.add(environment.name);
      if (code === 'BUNDLE_END' && unbuilt.delete(environment.name) && unbuilt.size === 0) onBuilt();
    });
  }
}

await script(async () => {
  if (!hasDisplay()) throw new SetupError('There is no display here, so the window cannot open.');
  ensureDependencies();
  const { executable } = await prepareElectron();
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  process.env.NODE_ENV = 'development';
  const env = { ...process.env, TIDEWATCH_DEV_SERVER: await servePage(), ELECTRON_RUN_AS_NODE: undefined };
  // Settings of its own let it run beside the Tidewatch that is in daily use.
  const args = [ROOT, `--user-data-dir=${join(ROOT, 'node_modules/.cache/tidewatch')}`, ...rootFlags];

  /** @type {import('node:child_process').ChildProcess | undefined} */
  let app;
  let restarts = Promise.resolve();
  process.on('exit', () => app?.kill());
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());
  await watchMainProcess(() => {
    restarts = restarts.then(async () => {
      if (app?.removeAllListeners('exit').kill()) await once(app, 'exit');
      tell(app ? 'Restarting the app…' : 'Starting the app…');
      app = spawn(executable, [...args, ...process.argv.slice(2)], { env, stdio: 'inherit' });
      // After a crash it waits for the edit that mends it.
      app.on('exit', (code) => code === 0 && process.exit());
    });
  });
});
