import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { type ElectronApplication, expect, type Page } from '@playwright/test';
import type { Bridge, WindowOperations } from '../../shared/api/bridge';
import type { InputOf, OutputOf } from '../../shared/api/operation';
import { type Result, unwrap } from '../../shared/failure';
import type { NativeCall } from './native';
import { PageFaults } from './page-faults';

export const ROOT = join(import.meta.dirname, '../..');

export type Look = Readonly<{
  theme?: 'system' | 'light' | 'dark';
  language?: 'system' | 'en' | 'zh';
  /** Width and height of the page. */
  size?: readonly [number, number];
}>;

/** The running app, as a journey drives it. */
export class App {
  readonly faults = new PageFaults();

  constructor(
    readonly electron: ElectronApplication,
    public page: Page,
  ) {}

  /** Calls an operation as the page does, to arrange or to check. A failure is thrown. */
  async call<Name extends keyof WindowOperations>(
    name: Name,
    input: InputOf<WindowOperations[Name]>,
  ): Promise<OutputOf<WindowOperations[Name]>> {
    const result = await this.page.evaluate(
      ([name, input]) => (window as unknown as { tidewatch: Bridge }).tidewatch.call(name, input),
      [name, input] as [keyof WindowOperations, unknown],
    );
    return unwrap(JSON.parse(result) as Result<OutputOf<WindowOperations[Name]>>);
  }

  async setLook({ size, ...preferences }: Look): Promise<void> {
    if (preferences.theme || preferences.language) await this.call('desktop.setPreferences', preferences);
    if (!size) return;
    await this.electron.evaluate(({ BrowserWindow }, [width, height]) => {
      BrowserWindow.getAllWindows()[0]?.setContentSize(width, height);
    }, size);
    await expect.poll(() => this.page.evaluate(() => [innerWidth, innerHeight])).toEqual(size);
  }

  /** The next open or save dialog answers with this path; null, or no answer at all, cancels it. */
  async answerDialog(path: string | null): Promise<void> {
    await this.electron.evaluate((_, path) => void native.paths.push(path), path);
  }

  async nativeCalls(kind?: NativeCall['kind']): Promise<NativeCall[]> {
    return (await this.electron.evaluate(() => native.calls)).filter((call) => !kind || call.kind === kind);
  }

  trayLabels(): Promise<string[]> {
    return this.electron.evaluate(() => native.tray?.items.map(({ label }) => label).filter(Boolean) ?? []);
  }

  async closeWindow(): Promise<void> {
    const closed = this.page.waitForEvent('close');
    await this.electron.evaluate(
      ({ BrowserWindow }) => void setImmediate(() => BrowserWindow.getAllWindows()[0]?.close()),
    );
    await closed;
  }

  /** Follows the app to the window that `cause` makes it open. */
  async nextWindow(cause: () => Promise<unknown>): Promise<void> {
    [this.page] = await Promise.all([this.electron.waitForEvent('window'), cause()]);
  }

  clipboard(): Promise<string> {
    return this.electron.evaluate(({ clipboard }) => clipboard.readText());
  }

  /** Chooses an item of the native menu, whose shortcuts Playwright's keyboard does not reach. */
  async chooseMenu(id: string): Promise<void> {
    await this.electron.evaluate(({ Menu }, id) => {
      const item = Menu.getApplicationMenu()?.getMenuItemById(id);
      if (!item?.enabled) throw new Error(`The menu offers no "${id}"`);
      item.click();
    }, id);
  }

  /** Saves `test-results/screenshots/<name>.png`. */
  async screenshot(name: string): Promise<string> {
    await this.lookForClippedText();
    const path = join(ROOT, 'test-results/screenshots', `${name}.png`);
    await this.page.screenshot({ path, animations: 'disabled' });
    return path;
  }

  async expectAccessible(): Promise<void> {
    // Contrast is misjudged halfway through a fade. A toast may come or go during the scan, and then does so at once.
    await this.page.emulateMedia({ reducedMotion: 'reduce' });
    await this.page.waitForFunction(() =>
      document
        .getAnimations()
        .every((animation) => animation.playState !== 'running' || animation.effect?.getTiming().iterations !== 1),
    );
    await this.lookForClippedText();
    // The default mode opens a second page, which Electron cannot.
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    await this.page.emulateMedia({ reducedMotion: null });
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const found = serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
    expect(found).toEqual([]);
  }

  /** What it finds fails the journey at its end. */
  async lookForClippedText(): Promise<void> {
    await this.page.evaluate(() => globalThis.lookForClippedText?.());
  }

  async close(): Promise<void> {
    // A journey may have ended with the window closed, or its page crashed.
    await this.lookForClippedText().catch(() => {});
    await this.electron.close();
  }
}
