import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { causeOf } from '../../shared/causes';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { ensureElectron } from '../runtime/electron.js';
import { encodeLaunch, type LaunchRequest } from '../runtime/launch-request';
import { findLack, installAdvice } from '../runtime/libraries.js';
import { hasDisplay, rootFlags, SetupError } from '../runtime/machine.js';
import { sandboxAdvice } from '../runtime/sandbox.js';

/** Every file of the bundle lies two folders below the package. */
const PACKAGE_DIR = join(import.meta.dirname, '../..');
const KEPT_OUTPUT_CHARS = 2000;

/** A `SetupError` is our own advice, with commands to copy, so it is given whole. */
function cannotOpen(error: unknown): never {
  if (error instanceof SetupError)
    throw new Failure('refused', reason('desktop.cannotOpen', { detail: error.message }));
  throw new Failure('internal', reason('desktop.cannotStart', { cause: causeOf(error) }));
}

async function readyElectron(): Promise<string> {
  const { executable } = await ensureElectron();
  const lack = findLack(executable);
  if (lack) throw new SetupError(installAdvice(lack));
  return executable;
}

/** Opens the window, and resolves when the app has quit, or has handed the request to the one already running. */
export async function openWindow(request: LaunchRequest = {}): Promise<void> {
  if (!hasDisplay()) throw new Failure('refused', reason('desktop.noDisplay'));
  const { args, env } = encodeLaunch(request);
  const app = spawn(await readyElectron().catch(cannotOpen), [PACKAGE_DIR, ...args, ...rootFlags], {
    // Editors built on Electron set this in their terminals, and it would start a bare Node.
    env: { ...process.env, ...env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ['ignore', 'ignore', 'pipe'],
    // Chromium quits in order at one signal and dies at a second, so Ctrl+C must reach it only through us.
    detached: process.platform !== 'win32',
  });
  // Chromium talks a lot about the desktop it runs on, which matters only if it fails.
  let output = '';
  app.stderr.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-KEPT_OUTPUT_CHARS);
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => app.killed || app.kill(signal));

  const [code, signal] = await once(app, 'exit').catch(cannotOpen);
  app.stderr.destroy();
  if (code === 0 || app.killed) return;
  const advice = sandboxAdvice(app.spawnfile, output);
  if (advice) throw new Failure('refused', reason('desktop.cannotOpen', { detail: advice }));
  throw new Failure('internal', reason('desktop.exited', { how: String(signal ?? code), output: output.trim() }));
}
