import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tell } from '../../electron/runtime/machine.js';
import { ROOT, run, tool } from './steps.js';

const DIST = join(ROOT, 'dist');
const STAMP = join(DIST, '.sources');
const SOURCE_FOLDERS = ['electron', 'renderer', 'shared', 'scripts/lib'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'vite.config.ts'];

/** @returns {string} */
function fingerprint() {
  const nested = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.includes('.test.'))
      .map((entry) => join(entry.parentPath, entry.name)),
  );
  const hash = createHash('sha256');
  for (const file of [...nested, ...SOURCE_FILES.map((name) => join(ROOT, name))].sort())
    hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** @returns {void} */
function makeCommandRunnable() {
  chmodSync(join(DIST, 'cli/index.js'), 0o755);
  writeFileSync(join(DIST, 'cli/package.json'), '{ "type": "commonjs" }\n');
}

/** @returns {void} */
export function build() {
  tell('Building…');
  const sources = fingerprint();
  rmSync(DIST, { recursive: true, force: true });
  // Under any other NODE_ENV, such as a test runner's, Vite bundles the libraries' development code.
  run([...tool('vite', 'vite'), 'build', '--logLevel', 'warn'], { env: { ...process.env, NODE_ENV: 'production' } });
  makeCommandRunnable();
  writeFileSync(STAMP, sources);
}

/** @returns {void} */
export function ensureBuilt() {
  if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== fingerprint()) build();
}
