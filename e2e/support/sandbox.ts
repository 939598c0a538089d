import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A user account of its own, so that a test can reach nobody's real home or settings. */
export type Sandbox = Readonly<{
  dir: string;
  /** Stands for `~`. */
  userDir: string;
  userDataDir: string;
  tmpDir: string;
  env: Record<string, string>;
  remove(): void;
}>;

const INHERITED = /^(PATH|DISPLAY|XAUTHORITY|WAYLAND_DISPLAY|XDG_SESSION_TYPE|XDG_RUNTIME_DIR|TZ|SYSTEMROOT)$/i;

export function createSandbox(): Sandbox {
  // Short, because the path of the single-instance socket is limited to about 100 bytes.
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'tw-')));
  const userDir = join(dir, 'user');
  const userDataDir = join(userDir, '.config/Tidewatch');
  const tmpDir = join(dir, 'tmp');
  for (const folder of [userDataDir, tmpDir]) mkdirSync(folder, { recursive: true });
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return {
    dir,
    userDir,
    userDataDir,
    tmpDir,
    env: {
      ...(Object.fromEntries(inherited) as Record<string, string>),
      HOME: userDir,
      USERPROFILE: userDir,
      TMPDIR: tmpDir,
      TEMP: tmpDir,
      LANG: 'en_US.UTF-8',
    },
    remove: () => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }),
  };
}
