import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cacheDir } from '../../electron/runtime/machine.js';
import { expect, ROOT } from '../support';
import { chatRow, test } from '../support/small-home';

test.skip(process.platform !== 'linux', 'The paths below are those of Linux.');

function npm(cwd: string, ...args: string[]): string {
  // As typed in a new terminal, without what `npm run` has set for this checkout.
  const ofThisRun = /^(npm_(package|lifecycle|command)|npm_config_(local_prefix|loglevel)|INIT_CWD)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ofThisRun.test(name)));
  return execFileSync('npm', [...args, '--no-audit', '--no-fund'], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

const gitUrl = `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`;

/** Each installs into `dir`, and returns the command. From git, it is the last commit that is installed. */
const installs: Record<string, (dir: string) => string> = {
  'a packed file, globally'(dir) {
    const file = npm(ROOT, 'pack', '--pack-destination', dir).trim().split('\n').at(-1);
    npm(dir, 'install', '--global', '--prefix', dir, `./${file}`);
    return join(dir, 'bin/tidewatch');
  },
  'a git URL, into a folder'(dir) {
    npm(dir, 'install', '--prefix', dir, gitUrl);
    return join(dir, 'node_modules/.bin/tidewatch');
  },
  'a git URL, globally'(dir) {
    npm(dir, 'install', '--global', '--install-links', '--prefix', dir, gitUrl);
    return join(dir, 'bin/tidewatch');
  },
};

for (const [source, install] of Object.entries(installs)) {
  test(`installed from ${source}, it lists a home and opens the window`, async ({ homeWith, sandbox }) => {
    const home = homeWith(chatRow('Garden plans'));
    const dir = join(sandbox.dir, 'installed');
    mkdirSync(dir);
    const tidewatch = install(dir);
    // The machine's cache is shared, so that Electron is not fetched again.
    const env = { ...sandbox.env, XDG_CACHE_HOME: dirname(cacheDir()), OPENCLAW_STATE_DIR: home.dir };

    expect(execFileSync(tidewatch, ['sessions'], { cwd: dir, env, encoding: 'utf8' })).toContain('Garden plans');

    const command = spawn(tidewatch, { cwd: dir, env, detached: true, stdio: ['ignore', 'ignore', 'inherit'] });
    const exited = once(command, 'exit');
    const logFile = join(sandbox.userDataDir, 'logs/tidewatch.log');
    const log = () => (existsSync(logFile) ? readFileSync(logFile, 'utf8') : '');
    try {
      await expect.poll(log, { timeout: 120_000 }).toContain('The window has loaded.');
      await expect.poll(log).toContain(`Opened ${home.dir}.`);
    } finally {
      // As Ctrl+C does, to the whole group.
      process.kill(-command.pid, 'SIGINT');
    }
    expect(await exited).toEqual([0, null]);
    expect(log()).toContain('Quit.');
  });
}
