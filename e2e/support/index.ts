import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { _electron, test as base, expect } from '@playwright/test';
import { ensureElectron } from '../../electron/runtime/electron.js';
import { rootFlags } from '../../electron/runtime/machine.js';
import { App, type Look, ROOT } from './app';
import { stubNative } from './native';
import { createSandbox, type Sandbox } from './sandbox';

export { App, expect, ROOT, type Sandbox };

export type LaunchOptions = Look &
  Readonly<{
    /** The folder to open. With neither this nor `demo`, the app is on its first run. */
    home?: string;
    demo?: boolean;
    args?: readonly string[];
    env?: Readonly<Record<string, string>>;
  }>;

type Fixtures = {
  sandbox: Sandbox;
  /** Off where the page is timed, since looking for clipped text is itself a long task. */
  checksLayout: boolean;
  /** Starts the built app. Launches within one test share their settings, and are closed after it. */
  launch(options?: LaunchOptions): Promise<App>;
};

function appArguments(sandbox: Sandbox): string[] {
  return [ROOT, `--user-data-dir=${sandbox.userDataDir}`, ...rootFlags];
}

/** Starts the app while it is already running, and waits for the newcomer to hand over and leave. */
export async function launchAgain(sandbox: Sandbox, ...args: string[]): Promise<void> {
  const { executable } = await ensureElectron();
  await promisify(execFile)(executable, [...appArguments(sandbox), ...args], { env: sandbox.env, timeout: 60_000 });
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async sandbox({}, use) {
    const sandbox = createSandbox();
    await use(sandbox);
    sandbox.remove();
  },

  checksLayout: [true, { option: true }],

  async launch({ sandbox, checksLayout }, use, testInfo) {
    const apps: App[] = [];
    await use(async ({ home, demo, args = [], env, ...look } = {}) => {
      const electron = await _electron.launch({
        executablePath: (await ensureElectron()).executable,
        args: [...appArguments(sandbox), ...(demo ? ['--demo'] : []), ...args],
        env: { ...sandbox.env, ...(home && { OPENCLAW_STATE_DIR: home }), ...env },
        cwd: sandbox.dir,
        // Left to the app, which Playwright would otherwise hold at light.
        colorScheme: null,
        chromiumSandbox: rootFlags.length === 0,
      });
      electron.context().setDefaultTimeout(30_000);
      await stubNative(electron);
      const app = new App(electron, await electron.firstWindow({ timeout: 120_000 }));
      apps.push(app);
      await app.page.waitForURL('tidewatch://app/**');
      await app.faults.watch(electron.context(), app.page);
      if (checksLayout) await app.faults.watchLayout(electron.context(), app.page);
      await app.setLook(look);
      return app;
    });
    for (const app of apps) {
      if (testInfo.status !== testInfo.expectedStatus)
        await app.page.screenshot({ path: testInfo.outputPath('failure.png'), timeout: 5000 }).catch(() => {});
      await app.close();
    }
    expect(
      apps.flatMap((app) => app.faults.take()),
      'faults in the page',
    ).toEqual([]);
  },
});
