import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import type { Environment } from '../../shared/config/expand';
import { textOf } from '../../shared/values';
import { namesIn } from '../store/files';

function userFolder(env: Environment): string {
  return textOf(env.OPENCLAW_HOME)?.replace(/^~(?=$|[\\/])/, homedir) ?? homedir();
}

/** An absolute path, from one that may start with `~` or be relative to `from`. */
export function expandPath(path: string, env: Environment = process.env, from = '.'): string {
  return resolve(
    from,
    path.trim().replace(/^~(?=$|[\\/])/, () => userFolder(env)),
  );
}

export function shortenPath(path: string): string {
  return path.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path;
}

/** The first that exists, else the first. */
function firstExisting(paths: readonly [string, ...string[]]): string {
  return paths.find((path) => existsSync(path)) ?? paths[0];
}

export function resolveStateDir(flag?: string, env: Environment = process.env): string {
  const named = textOf(flag) ?? textOf(env.OPENCLAW_STATE_DIR);
  if (named) return expandPath(named, env);
  return firstExisting([join(userFolder(env), '.openclaw'), join(userFolder(env), '.clawdbot')]);
}

/** `OPENCLAW_CONFIG_PATH` goes with the home that the environment names, and not with one opened beside it. */
export function resolveConfigPath(dir: string, env: Environment): string {
  const named = textOf(env.OPENCLAW_CONFIG_PATH) && expandPath(env.OPENCLAW_CONFIG_PATH ?? '', env);
  const usual = firstExisting([join(dir, 'openclaw.json'), join(dir, 'clawdbot.json')]);
  return named && (dir === resolveStateDir(undefined, env) || !existsSync(usual)) ? named : usual;
}

/** A folder with a config or agents in it, as against one that is absent, empty or something else. */
export function isHome(dir: string): boolean {
  return namesIn(dir).some((name) => ['openclaw.json', 'clawdbot.json', 'agents', 'state', 'tidewatch'].includes(name));
}

/** Where the app keeps what belongs to no home. It is Electron's `userData`, worked out without Electron. */
export function userDataDir(env: Environment = process.env): string {
  const user = textOf(env.HOME) ?? homedir();
  if (process.platform === 'darwin') return join(user, 'Library', 'Application Support', 'Tidewatch');
  const named = textOf(process.platform === 'win32' ? env.APPDATA : env.XDG_CONFIG_HOME);
  return join(named ?? join(user, '.config'), 'Tidewatch');
}
