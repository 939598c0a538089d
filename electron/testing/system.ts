import { statSync, symlinkSync } from 'node:fs';

/**
 * The condition by which a test leaves out what Windows lacks. It has no modes, lets only some accounts link to a
 * file, allows no `?` in a name, and does not take its own paths for another system's.
 */
export const isPosix = process.platform !== 'win32';

/** For system packages, which Tidewatch looks for nowhere else. */
export const isLinux = process.platform === 'linux';

/** Where OpenClaw keeps its gateways' locks, within the temp folder or the home's `tmp`. */
export const LOCK_FOLDER = process.getuid ? `openclaw-${process.getuid()}` : 'openclaw';

/** The lock of a 2026.9 gateway, within its home. */
export const GATEWAY_LOCK = `tmp/${LOCK_FOLDER}/gateway.state.lock`;

/** Each names the temp folder on some system. */
export const TEMP_VARIABLES = ['TMPDIR', 'TEMP'] as const;

export function modeOf(path: string): number {
  return statSync(path).mode & 0o777;
}

/** On Windows it is a junction, which any account may make. `target` is absolute. */
export function linkFolder(target: string, path: string): void {
  symlinkSync(target, path, 'junction');
}
