import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, tell } from '../../electron/runtime/machine.js';

export const ROOT = join(import.meta.dirname, '../..');

/** Runs a program in view, and ends the script if it fails.
 * @param {string[]} command @param {import('node:child_process').SpawnSyncOptions} [options] @returns {void} */
export function run([program = '', ...args], options) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', shell, ...options });
  if (error) throw new SetupError(`Could not run ${program}: ${error.message}`);
  if (status !== 0) throw new SetupError(`Failed: ${[program, ...args].join(' ')}`);
}

/** The command for a dependency's program. @param {string} packageName @param {string} name @returns {string[]} */
export function tool(packageName, name) {
  const dir = join(ROOT, 'node_modules', packageName);
  return [process.execPath, join(dir, JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')).bin[name])];
}

/** Runs a script's body, and shows an expected failure without a stack.
 * @param {() => void | Promise<void>} body @returns {Promise<void>} */
export async function script(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    tell(`\n${error.message}`);
    process.exitCode = 1;
  }
}
