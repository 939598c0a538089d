// The files of this folder are JavaScript because the set-up scripts run them before anything is installed or built.
import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Something is missing from this machine. The message says what, and what to do. */
export class SetupError extends Error {}

export const isRoot = process.getuid?.() === 0;

/** Chromium refuses to start as root with its sandbox on. Everyone else keeps it. */
export const rootFlags = isRoot ? ['--no-sandbox'] : [];

/** @returns {string} */
export function cacheDir() {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tidewatch');
}

/** @returns {boolean} */
export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** @param {string} program @returns {boolean} */
export function hasProgram(program) {
  return spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
}

/** Progress goes to stderr, which leaves stdout to results. @param {string} message @returns {void} */
export function tell(message) {
  process.stderr.write(`${message}\n`);
}
