import { spawnSync } from 'node:child_process';
import { describeRuntime, ensureElectron } from '../../electron/runtime/electron.js';
import { ensureLibraries, installSystemPackages } from '../../electron/runtime/libraries.js';
import { hasProgram, isRoot, tell } from '../../electron/runtime/machine.js';
import { run } from './steps.js';

/** @returns {Promise<import('../../electron/runtime/electron.js').Runtime>} */
export async function prepareElectron() {
  const runtime = await ensureElectron();
  ensureLibraries(runtime.executable);
  tell(`Using ${describeRuntime(runtime)}.`);
  return runtime;
}

/** @returns {void} */
function ensureVirtualDisplay() {
  const missing = ['xvfb-run', 'xauth'].filter((program) => !hasProgram(program));
  if (missing.length > 0) installSystemPackages(missing, ['xvfb', 'xauth']);
  // Only screenshots need these, so nobody is asked to install them.
  if (isRoot && hasProgram('apt-get') && !spawnSync('fc-list', [':lang=zh']).stdout?.length)
    installSystemPackages(['a Chinese font'], ['fontconfig', 'fonts-noto-cjk', 'fonts-noto-color-emoji']);
}

/**
 * Runs a command that opens windows. On Linux they go to a virtual display, unless TIDEWATCH_SHOW_WINDOWS is set.
 * @param {string[]} command @returns {Promise<void>}
 */
export async function runWithWindows(command) {
  await prepareElectron();
  if (process.platform !== 'linux' || process.env.TIDEWATCH_SHOW_WINDOWS) return run(command);
  ensureVirtualDisplay();
  const env = { ...process.env, WAYLAND_DISPLAY: undefined, XDG_SESSION_TYPE: 'x11' };
  run(['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...command], { env });
}
