import { spawnSync } from 'node:child_process';
import { hasProgram, isRoot, SetupError, tell } from './machine.js';

/** These bring in every other library that Electron links to. */
const LIBRARY_PACKAGES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];
/** Debian 13 and Ubuntu 24.04 renamed these for 64-bit time. */
const RENAMED = new Set(['libgtk-3-0', 'libasound2']);

/** @param {string} executable @returns {string[]} */
function missingLibraries(executable) {
  if (process.platform !== 'linux') return [];
  const listing = spawnSync('ldd', [executable], { encoding: 'utf8' }).stdout ?? '';
  return [...new Set(listing.match(/\S+(?= => not found)/g))];
}

/** @param {string[]} packages @returns {string[]} */
function namedForThisRelease(packages) {
  const renamed = spawnSync('dpkg-query', ['--show', 'libssl3t64']).status === 0;
  return packages.map((name) => (renamed && RENAMED.has(name) ? `${name}t64` : name));
}

/**
 * As root on Debian, installs the packages. Anywhere else, says how to.
 * @param {string[]} missing What was not found. @param {string[]} packages @returns {void}
 */
export function installSystemPackages(missing, packages) {
  const problem = `This machine lacks ${missing.join(', ')}.`;
  const install = ['install', '-y', '--no-install-recommends', ...namedForThisRelease(packages)];
  const command = `sudo apt-get update && sudo apt-get ${install.join(' ')}`;
  if (!hasProgram('apt-get'))
    throw new SetupError(`${problem} Install them with your package manager. On Debian that is:\n\n  ${command}\n`);
  if (!isRoot) throw new SetupError(`${problem} Run this, then try again:\n\n  ${command}\n`);

  tell(`${problem} Installing…`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  /** @param {string[]} args @returns {boolean} */
  const apt = (args) =>
    spawnSync('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=300', ...args], { env, stdio: ['ignore', 'ignore', 2] })
      .status === 0;
  // One unreachable source fails the update, and the install may well succeed without it.
  apt(['update']);
  if (!apt(install)) throw new SetupError(`The install failed. To see why, run:\n\n  ${command}\n`);
}

/** @param {string} executable @returns {void} */
export function ensureLibraries(executable) {
  const missing = missingLibraries(executable);
  if (missing.length > 0) installSystemPackages(missing, LIBRARY_PACKAGES);
}
