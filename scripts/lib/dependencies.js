import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, tell } from '../../electron/runtime/machine.js';
import { ROOT, run } from './steps.js';

/** @param {string} lockFile @returns {Record<string, { version?: string, optional?: boolean }>} */
function packagesIn(lockFile) {
  const file = join(ROOT, lockFile);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/** @returns {void} */
function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new SetupError(`Tidewatch needs Node 20.19 or later, and this is ${process.versions.node}.`);
}

/** Installs what the lock file names, unless npm's own record shows that it is all there. @returns {void} */
export function ensureDependencies() {
  checkNode();
  const present = packagesIn('node_modules/.package-lock.json');
  const complete = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || present[path]?.version === version,
  );
  if (complete) return;
  tell('Installing dependencies…');
  // A global install from git runs this with its own settings in the environment.
  const here = ['--no-global', '--prefix=.'];
  run(['npm', 'ci', ...here, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']);
}
