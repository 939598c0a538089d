import { spawnSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tempHome } from '../electron/testing/open-home';
import { isLinux } from '../electron/testing/system';
import { ROOT } from './lib/steps.js';

const INSTALL = 'install -y --no-install-recommends libgtk-3-0 libnss3 libasound2 libgbm1';

/** Runs a script on a Debian that lacks a library, and whose `apt-get` only notes what it is asked. */
function runAs(uid: number, script: string) {
  const files = tempHome({ files: { 'electron/version': '45.0.0', 'user.cjs': `process.getuid = () => ${uid};` } });
  const at = (path: string) => join(files.dir, path);
  const programs = {
    'electron/electron': ': > "$HOME/opened"',
    'bin/ldd': '[ -e "$HOME/apt.log" ] || echo "libnss3.so => not found"',
    'bin/apt-get': 'echo "$*" >> "$HOME/apt.log"',
  };
  for (const [path, body] of Object.entries(programs)) chmodSync(files.write(path, `#!/bin/sh\n${body}\n`), 0o755);
  symlinkSync('/bin/sh', at('bin/sh'));
  const env = { HOME: files.dir, PATH: at('bin'), DISPLAY: 'unused', ELECTRON_OVERRIDE_DIST_PATH: at('electron') };
  const args = ['--require', at('user.cjs'), join(ROOT, script)];
  const { status, stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8' });
  const left = files.snapshot();
  return { status, stderr, asked: left['apt.log'], opened: 'opened' in left };
}

describe.runIf(isLinux)('where a system library is missing', () => {
  it.each([
    ['the installed command, even as root,', 0, 'dist/cli/index.js', 'apt-get'],
    ['the installed command', 1000, 'dist/cli/index.js', 'sudo apt-get'],
    ["a checkout's start", 1000, 'scripts/start.js', 'sudo apt-get'],
  ])('%s prints the command and runs nothing', (_, uid, script, apt) => {
    const { stderr, ...outcome } = runAs(uid, script);
    expect(stderr.replace(/\s+/g, ' ')).toContain(
      `lacks libnss3.so. Run this, then try again: ${apt} update && ${apt} ${INSTALL}`,
    );
    expect(outcome).toEqual({ status: 1, asked: undefined, opened: false });
  });

  it("a checkout's start, as root, installs it and goes on", () => {
    expect(runAs(0, 'scripts/start.js')).toMatchObject({
      status: 0,
      asked: expect.stringContaining(INSTALL),
      opened: true,
    });
  });
});
