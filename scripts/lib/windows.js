import { spawnSync } from 'node:child_process';
import { describeRuntime, ensureElectron } from '../../electron/runtime/electron.js';
import { isRoot, SetupError, tell } from '../../electron/runtime/machine.js';
import { sandboxAdvice } from '../../electron/runtime/sandbox.js';
import { run } from './steps.js';
import { ensureFonts, ensureLibraries } from './system-packages.js';

const TRIAL_TIMEOUT_MS = 30_000;

/** @param {Record<string, string>} [programs] @returns {Promise<import('../../electron/runtime/electron.js').Runtime>} */
export async function prepareElectron(programs) {
  const runtime = await ensureElectron();
  ensureLibraries(runtime.executable, programs);
  if (process.platform === 'linux' && !isRoot) {
    const { stderr } = spawnSync(runtime.executable, ['--version'], { encoding: 'utf8', timeout: TRIAL_TIMEOUT_MS });
    const advice = sandboxAdvice(runtime.executable, stderr);
    if (advice) throw new SetupError(advice);
  }
  tell(`Using ${describeRuntime(runtime)}.`);
  return runtime;
}

/**
 * Runs a command that opens windows. On Linux they go to a virtual display, unless TIDEWATCH_SHOW_WINDOWS is set.
 * @param {string[]} command @returns {Promise<void>}
 */
export async function runWithWindows(command) {
  const virtual = process.platform === 'linux' && !process.env.TIDEWATCH_SHOW_WINDOWS;
  await prepareElectron(virtual ? { 'xvfb-run': 'xvfb', xauth: 'xauth' } : {});
  if (!virtual) return run(command);
  ensureFonts();
  const env = { ...process.env, WAYLAND_DISPLAY: undefined, XDG_SESSION_TYPE: 'x11' };
  run(['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...command], { env });
}
