import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { Environment } from '../../shared/config/expand';
import { textOf } from '../../shared/values';
import { namesIn } from '../store/files';

/** OpenClaw's earlier names, in the order in which it looked for their folders and configs. */
const EARLIER_NAMES = ['clawdbot', 'moldbot', 'moltbot'];

function underEachName(pathOf: (name: string) => string): [usual: string, ...older: string[]] {
  return [pathOf('openclaw'), ...EARLIER_NAMES.map(pathOf)];
}

const SIGNS_OF_A_HOME = [...underEachName((name) => `${name}.json`), 'agents', 'state', 'tidewatch'];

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

/** A Windows path, anywhere else. It would pass for a relative one. */
export function isForeignPath(path: string): boolean {
  return process.platform !== 'win32' && /^([a-z]:|(?!\/).*\\)/i.test(path.trim());
}

/** What follows the home's folder in a path that was written on any system, if it has one of the usual names. */
export function partWithinHome(path: string): string | undefined {
  const parts = path.trim().split(/[\\/]+/);
  const homeNames = underEachName((name) => `.${name}`);
  const at = parts.findLastIndex((part) => homeNames.includes(part));
  return at < 0 || at === parts.length - 1 ? undefined : parts.slice(at + 1).join('/');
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
  return firstExisting(underEachName((name) => join(userFolder(env), `.${name}`)));
}

export function usualConfigPaths(dir: string): [usual: string, ...older: string[]] {
  return underEachName((name) => join(dir, `${name}.json`));
}

/** `OPENCLAW_CONFIG_PATH` goes with the home that the environment names, and not with one opened beside it. */
export function resolveConfigPath(dir: string, env: Environment): string {
  const named = textOf(env.OPENCLAW_CONFIG_PATH) && expandPath(env.OPENCLAW_CONFIG_PATH ?? '', env);
  const usual = firstExisting(usualConfigPaths(dir));
  const standsIn = named && !existsSync(usual) && existsSync(named);
  return named && (standsIn || dir === resolveStateDir(undefined, env)) ? named : usual;
}

/** A folder with a config or agents in it, as against one that is absent, empty or something else. */
export function isHome(dir: string): boolean {
  return namesIn(dir).some((name) => SIGNS_OF_A_HOME.includes(name));
}

/** What a folder may hold before it has become a home. */
const BEFORE_A_HOME = /^\.|^(workspace|logs|credentials|tmp|lost\+found|desktop\.ini|Thumbs\.db)$/;

/** A folder of something else, such as documents. An empty one can still become a home. */
export function isOtherFolder(dir: string): boolean {
  return !isHome(dir) && namesIn(dir).some((name) => !BEFORE_A_HOME.test(name));
}

/** The home that a folder lies in. */
export function homeAbove(dir: string): string | undefined {
  const parent = dirname(dir);
  if (parent === dir) return undefined;
  const holdsIt = usualConfigPaths(parent).some((path) => existsSync(path)) || basename(dir) === 'agents';
  return holdsIt ? parent : homeAbove(parent);
}

/** Where the app keeps what belongs to no home. It is Electron's `userData`, worked out without Electron. */
export function userDataDir(env: Environment = process.env): string {
  const user = textOf(env.HOME) ?? homedir();
  if (process.platform === 'darwin') return join(user, 'Library', 'Application Support', 'Tidewatch');
  const named = textOf(process.platform === 'win32' ? env.APPDATA : env.XDG_CONFIG_HOME);
  return join(named ?? join(user, '.config'), 'Tidewatch');
}
