import { constants, mkdtempSync, rmSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A database and its log, in a folder that only this user can read, and that goes when the process does. */
export class PrivateCopy {
  /** Resolves to the copy's path. */
  readonly made: Promise<string>;
  private readonly dir = mkdtempSync(join(tmpdir(), 'tidewatch-database-'));

  constructor(
    file: string,
    readonly signature: string,
  ) {
    process.once('exit', this.remove);
    for (const signal of ENDING_SIGNALS) process.once(signal, this.removeAndPassOn);
    const copy = join(this.dir, basename(file));
    const parts = ['', '-wal'].map((part) => copyFile(file + part, copy + part, constants.COPYFILE_FICLONE));
    this.made = Promise.all(parts).then(() => copy);
  }

  readonly remove = (): void => {
    process.off('exit', this.remove);
    for (const signal of ENDING_SIGNALS) process.off(signal, this.removeAndPassOn);
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  };

  /** Listening for a signal keeps it from ending the process, so the last listener sends it again. */
  private readonly removeAndPassOn = (signal: NodeJS.Signals): void => {
    this.remove();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
}
