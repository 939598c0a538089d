import { spawnSync } from 'node:child_process';
import { hasProgram, isRoot } from './machine.js';

/** @typedef {{ missing: string[], packages: string[] }} Lack What was not found, and the packages that hold it. */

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

/**
 * @param {string} executable
 * @param {Record<string, string>} [programs] Also needed, each with its package, so that one command installs all.
 * @returns {Lack | undefined}
 */
export function findLack(executable, programs = {}) {
  const libraries = missingLibraries(executable);
  const absent = Object.entries(programs).filter(([program]) => !hasProgram(program));
  const missing = [...absent.map(([program]) => program), ...libraries];
  const packages = [...absent.map(([, name]) => name), ...(libraries.length > 0 ? LIBRARY_PACKAGES : [])];
  return missing.length > 0 ? { missing, packages } : undefined;
}

/** @param {Lack} lack @returns {string} */
export function describeLack({ missing }) {
  const more = missing.length > NAMES_SHOWN ? ` and ${missing.length - NAMES_SHOWN} more` : '';
  return `This machine lacks ${missing.slice(0, NAMES_SHOWN).join(', ')}${more}.`;
}

/** For `apt-get`, with the names that this release uses. @param {Lack} lack @returns {string[]} */
export function installArguments({ packages }) {
  const renamed = spawnSync('dpkg-query', ['--show', 'libssl3t64']).status === 0;
  const names = packages.map((name) => (renamed && RENAMED.has(name) ? `${name}t64` : name));
  return ['install', '-y', '--no-install-recommends', ...names];
}

/** What is missing, and the command to run. @param {Lack} lack @returns {string} */
export function installAdvice(lack) {
  const apt = isRoot ? 'apt-get' : 'sudo apt-get';
  const how = hasProgram('apt-get')
    ? 'Run this, then try again:'
    : 'Install them with your package manager. On Debian that is:';
  return `${describeLack(lack)} ${how}\n\n  ${apt} update && ${apt} ${installArguments(lack).join(' ')}\n`;
}
