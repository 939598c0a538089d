import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fallbackDir, installFallback } from './fallback.js';
import { cacheDir, SetupError, tell } from './machine.js';
import { oneAtATime } from './one-at-a-time.js';

/** @typedef {{ executable: string, dir: string, version: string, source: string }} Runtime */

export const OFFICIAL = 'the official download';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
export const EXECUTABLE =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[String(process.platform)] ?? 'electron';

/** @param {string} dir @param {string} source @returns {Runtime | undefined} */
function runtimeIn(dir, source) {
  const executable = join(dir, EXECUTABLE);
  const versionFile = join(dir, 'version');
  if (!existsSync(executable) || !existsSync(versionFile)) return undefined;
  return { executable, dir, version: readFileSync(versionFile, 'utf8').trim().replace(/^v/, ''), source };
}

/** @returns {string} */
function packageDir() {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    throw new SetupError('The window needs the "electron" package beside Tidewatch. Run "npm install electron".');
  }
}

/** @returns {Runtime | undefined} */
function installed() {
  // Electron's installer writes path.txt last, so a half-unpacked download is never taken.
  const complete = existsSync(join(packageDir(), 'path.txt'));
  const official = complete ? runtimeIn(join(packageDir(), 'dist'), OFFICIAL) : undefined;
  return official ?? runtimeIn(fallbackDir(), 'conda-forge');
}

/** Electron's installer heeds the proxy variables only when told to, and knows neither ALL_PROXY nor loopback.
 * @returns {NodeJS.ProcessEnv} */
function downloadEnvironment() {
  const { env } = process;
  const variable = (/** @type {string} */ name) => env[name.toLowerCase()] || env[name];
  const fallback = variable('HTTP_PROXY') || variable('ALL_PROXY');
  if (!fallback && !variable('HTTPS_PROXY')) return env;
  const exempt = variable('NO_PROXY') ?? '';
  const no_proxy = exempt === '*' ? exempt : `${exempt},localhost,127.0.0.1,[::1]`;
  return { ...env, ELECTRON_GET_USE_PROXY: 'true', http_proxy: fallback, no_proxy };
}

/** @returns {Runtime} */
function install() {
  tell('Downloading Electron (once)…');
  const installer = join(packageDir(), 'install.js');
  const limits = { env: downloadEnvironment(), timeout: DOWNLOAD_TIMEOUT_MS };
  const download = spawnSync(process.execPath, [installer], { ...limits, encoding: 'utf8' });
  if (download.status !== 0) {
    const cause = download.error?.message ?? /^\w*Error\b.*/m.exec(download.stderr)?.[0] ?? download.stderr.trim();
    tell(`The official download failed (${cause}).`);
    installFallback();
  }
  const runtime = installed();
  if (!runtime) throw new SetupError('Electron is still missing after its download. Run "npx install-electron".');
  tell(`Installed ${describeRuntime(runtime)}.`);
  return runtime;
}

/** @param {Runtime} runtime @returns {string} */
export function describeRuntime({ version, source }) {
  return `Electron ${version} from ${source}`;
}

/** Finds Electron, and fetches it if this machine has none. @returns {Promise<Runtime>} */
export async function ensureElectron() {
  const chosen = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (!chosen) return installed() ?? oneAtATime(join(cacheDir(), 'install.lock'), () => installed() ?? install());
  const runtime = runtimeIn(chosen, 'ELECTRON_OVERRIDE_DIST_PATH');
  if (!runtime) throw new SetupError(`ELECTRON_OVERRIDE_DIST_PATH names ${chosen}, which holds no Electron.`);
  return runtime;
}
