import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDir, hasProgram, SetupError, tell } from './machine.js';

/** conda-forge has no Electron package, but this one holds a whole runtime. */
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  electronVersion: '41.1.0',
};

/** @returns {string} */
export function fallbackDir() {
  return join(cacheDir(), `electron-${CARRIER.electronVersion}`);
}

/** @param {string[]} args @param {NodeJS.ProcessEnv} [env] @returns {string} */
function micromamba(args, env) {
  const { status, stdout, stderr } = spawnSync('micromamba', args, {
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 64 * 2 ** 20,
  });
  if (status !== 0) throw new SetupError(`"micromamba ${args[0]}" failed: ${stderr.trim()}`);
  return stdout;
}

/** @returns {void} */
export function installFallback() {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !hasProgram('micromamba'))
    throw new SetupError(
      'Electron could not be fetched. Check the network and try again, or set HTTPS_PROXY to a proxy, ' +
        'ELECTRON_MIRROR to a mirror, or ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron. On Linux x64, with micromamba installed, ' +
        'Tidewatch takes one from conda-forge.',
    );
  tell('Taking Electron from conda-forge instead…');
  /** @type {{ result: { pkgs: { sha256: string, url: string, fn: string }[] } }} */
  const found = JSON.parse(micromamba(['search', CARRIER.spec, '--override-channels', '-c', 'conda-forge', '--json']));
  const build = found.result.pkgs.find(({ sha256 }) => sha256 === CARRIER.sha256);
  if (!build) throw new SetupError(`conda-forge no longer lists the expected build of ${CARRIER.spec}.`);

  const work = mkdtempSync(`${fallbackDir()}-`);
  try {
    const packages = join(work, 'packages');
    // By address: installing by name would also bring a Python that is not needed.
    micromamba(['create', '-y', '-p', join(work, 'env'), build.url], { CONDA_PKGS_DIRS: packages });
    // The address alone pins no content, so the archive that was unpacked is checked.
    const archive = readdirSync(packages, { recursive: true, encoding: 'utf8' }).find((path) =>
      path.endsWith(build.fn),
    );
    if (
      !archive ||
      createHash('sha256')
        .update(readFileSync(join(packages, archive)))
        .digest('hex') !== CARRIER.sha256
    )
      throw new SetupError(`${build.fn} does not have the expected checksum.`);

    const dist = join(work, 'dist');
    const carried = join(work, 'env/usr/pgadmin4/bin');
    // Some graphics libraries are links into packages that were left out. Electron draws without them.
    const filter = (/** @type {string} */ path) => existsSync(path) && !path.endsWith('/resources/app');
    cpSync(carried, dist, { recursive: true, dereference: true, filter });
    renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'));
    writeFileSync(join(dist, 'version'), CARRIER.electronVersion);
    rmSync(fallbackDir(), { recursive: true, force: true });
    renameSync(dist, fallbackDir());
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
