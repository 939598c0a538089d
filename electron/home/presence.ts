import { existsSync } from 'node:fs';
import type { Absence } from '../../shared/api/home';
import type { Environment } from '../../shared/config/expand';
import { reason } from '../../shared/words';
import { hasDeadLink } from '../store/files';
import type { Transaction } from '../store/write-queue';
import { homeAbove, isHome, isOtherFolder, resolveConfigPath, shortenPath, usualConfigPaths } from './location';
import type { OwnFile } from './own-file';
import type { HomeSettings } from './settings';
import { storedPath, storedSpellings } from './stored-path';

/** Tells what has gone away from what never was. The first is waited out, and only the second starts empty. */
export class Presence {
  private readonly seen = new Set<string>();
  private wasHome = false;

  constructor(
    private readonly dir: string,
    private readonly settings: OwnFile<HomeSettings>,
  ) {}

  /** Why the folder cannot be used as a home, if so. A disk that is unmounted leaves an empty folder behind. */
  ofHome(env: Environment): Absence | null {
    const { dir } = this;
    if (isHome(dir)) {
      this.wasHome = true;
      return null;
    }
    if (this.wasHome || this.isAway(dir)) return { kind: 'gone', reason: reason('home.gone', { dir }) };
    if (!isOtherFolder(dir) || existsSync(resolveConfigPath(dir, env))) return null;
    const above = homeAbove(dir);
    const why = above ? reason('home.insideHome', { dir, above }) : reason('home.notHome', { dir });
    return { kind: 'other', reason: why, ...(above && { above: { dir: above, shortDir: shortenPath(above) } }) };
  }

  /** One that has gone away is not replaced by the defaults, nor by a file of an older name that lay beside it. */
  ofConfig(env: Environment): Readonly<{ path: string; away: boolean }> {
    const path = resolveConfigPath(this.dir, env);
    const paths = usualConfigPaths(this.dir);
    // Only a variable leads to an older name that is not there.
    if (!paths.includes(path) || (path !== paths[0] && !existsSync(path))) return { path, away: !existsSync(path) };
    const firstPresent = paths.findIndex((each) => existsSync(each));
    const lost = paths.slice(0, firstPresent < 0 ? undefined : firstPresent + 1).find((each) => this.isAway(each));
    return { path: lost ?? path, away: lost !== undefined };
  }

  /** Looking at a path that is there is what makes its later absence a fault. */
  isAway(path: string): boolean {
    if (!existsSync(path)) return this.seen.has(path) || this.isNoted(path) || hasDeadLink(path);
    this.saw(path);
    return false;
  }

  saw(path: string): void {
    this.seen.add(path);
  }

  /** Records those that exist, so that a later start knows them too. */
  async note(tx: Transaction, paths: readonly string[]): Promise<void> {
    const names = paths
      .filter((path) => !this.isNoted(path) && existsSync(path))
      .map((path) => storedPath(this.dir, path));
    if (names.length > 0) await this.settings.update(tx, (old) => ({ ...old, present: [...old.present, ...names] }));
  }

  /** For a file that the operator has had us take away. */
  async forget(tx: Transaction, path: string): Promise<void> {
    this.seen.delete(path);
    if (!this.isNoted(path)) return;
    const names = storedSpellings(this.dir, path);
    await this.settings.update(tx, (old) => ({ ...old, present: old.present.filter((each) => !names.includes(each)) }));
  }

  private isNoted(path: string): boolean {
    const { present } = this.settings.readOrEmpty();
    return storedSpellings(this.dir, path).some((name) => present.includes(name));
  }
}
