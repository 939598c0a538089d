import { spawnSync } from 'node:child_process';
import { describeLack, findLack, installAdvice, installArguments } from '../../electron/runtime/libraries.js';
import { hasProgram, isRoot, SetupError, tell } from '../../electron/runtime/machine.js';

/** @returns {boolean} */
const canInstall = () => isRoot && hasProgram('apt-get');

/** @param {string[]} args @returns {boolean} */
function apt(args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const patient = ['-qq', '-o', 'DPkg::Lock::Timeout=300'];
  return spawnSync('apt-get', [...patient, ...args], { env, stdio: ['ignore', 'ignore', 2] }).status === 0;
}

/** @param {import('../../electron/runtime/libraries.js').Lack} lack @returns {void} */
function install(lack) {
  tell(`${describeLack(lack)} Installing…`);
  // One unreachable source fails the update, and the install may well succeed without it.
  apt(['update']);
  if (!apt(installArguments(lack))) throw new SetupError(`The install failed. ${installAdvice(lack)}`);
}

/**
 * As root on Debian, installs what Electron and these programs lack. Anywhere else, says how to.
 * @param {string} executable @param {Record<string, string>} [programs] Each with its package. @returns {void}
 */
export function ensureLibraries(executable, programs) {
  const lack = findLack(executable, programs);
  if (!lack) return;
  if (!canInstall()) throw new SetupError(installAdvice(lack));
  install(lack);
}

/** Only screenshots need these, so nobody is asked to install them. @returns {void} */
export function ensureFonts() {
  if (canInstall() && !spawnSync('fc-list', [':lang=zh']).stdout?.length)
    install({ missing: ['a Chinese font'], packages: ['fontconfig', 'fonts-noto-cjk', 'fonts-noto-color-emoji'] });
}
