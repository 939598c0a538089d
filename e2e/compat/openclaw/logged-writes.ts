import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../../support';

const LOGGER = join(import.meta.dirname, 'write-log.cjs');

/** Every path that the window and the command line change. */
export class LoggedWrites {
  readonly env: Readonly<{ WRITE_LOG: string }>;
  /** For a command. */
  readonly options: Readonly<{ env: Record<string, string> }>;

  constructor(dir: string) {
    this.env = { WRITE_LOG: join(dir, 'writes.log') };
    this.options = { env: { ...this.env, NODE_OPTIONS: `--require ${JSON.stringify(LOGGER)}` } };
  }

  /** For an app that was launched with `env`, before it opens a home. */
  async watch(app: App): Promise<void> {
    await app.electron.evaluate((_, file) => void process.getBuiltinModule('module').createRequire(file)(file), LOGGER);
  }

  paths(): string[] {
    return readFileSync(this.env.WRITE_LOG, 'utf8').split('\n');
  }
}
