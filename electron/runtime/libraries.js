import { spawnSync } from 'node:child_process';
import { hasProgram, isRoot, SetupError, tell } from './machine.js';

const NAMES_SHOWN = 4;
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
  const more = missing.length > NAMES_SHOWN ? ` and ${missing.length - NAMES_SHOWN} more` : '';
  const problem = `This machine lacks ${missing.slice(0, NAMES_SHOWN).join(', ')}${more}.`;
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

/**
 * @param {string} executable
 * @param {Record<string, string>} [programs] Also needed, each with its package, so that one command installs all.
 * @returns {void}
 */
export function ensureLibraries(executable, programs = {}) {
  const libraries = missingLibraries(executable);
  const absent = Object.entries(programs).filter(([program]) => !hasProgram(program));
  const missing = [...absent.map(([program]) => program), ...libraries];
  const packages = [...absent.map(([, name]) => name), ...(libraries.length > 0 ? LIBRARY_PACKAGES : [])];
  if (missing.length > 0) installSystemPackages(missing, packages);
}
