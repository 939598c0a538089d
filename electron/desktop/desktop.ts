import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { app, nativeTheme } from 'electron';
import type { DesktopCommand, DesktopState, Preferences, SecretKind } from '../../shared/api/desktop';
import { toFailure } from '../../shared/failure';
import { type Language, type Reason, reason, say, type Text } from '../../shared/words';
import { isOtherFolder, resolveStateDir } from '../home/location';
import type { LaunchRequest } from '../runtime/launch-request';
import { connectGateway } from './gateways';
import { Host, openDemo, openFolder } from './host';
import { log } from './log';
import { Settings, type SettingsData } from './settings';
import { MainWindow } from './window';

const MAX_RECENT_HOMES = 8;

/** The running app: its settings, its window and the home that it shows. */
export class Desktop {
  readonly host = new Host();
  readonly settings: Settings;
  readonly window: MainWindow;
  #suggestedDir = resolveStateDir(undefined, { OPENCLAW_HOME: process.env.OPENCLAW_HOME });
  /** A budget that was tried out in the demo must not hold for a real home. */
  #demoBudget?: number;
  readonly #changeListeners: (() => void)[] = [];

  constructor() {
    this.settings = new Settings(join(app.getPath('userData'), 'settings.json'), (problem) =>
      // Later, since the first problem can come before there is a window to keep it.
      queueMicrotask(() => this.report(problem)),
    );
    this.window = new MainWindow(this.settings);
    this.host.onEvent((event) => {
      if (event.name === 'home.trouble') this.report(event.payload);
      else this.window.send(event);
    });
    this.host.onHome((home) => {
      this.#demoBudget = undefined;
      if (!home?.dir) return this.#changed();
      log.info(`Opened ${home.dir}.`);
      this.settings.update({ lastGateway: undefined });
      if (isOtherFolder(home.dir)) this.#changed();
      else this.setRecentHomes([home.dir, ...this.settings.data.recentHomes]);
    });
  }

  get language(): Language {
    const { language } = this.settings.data.preferences;
    if (language !== 'system') return language;
    const spoken = app.getPreferredSystemLanguages().find((tag) => /^(en|zh)\b/i.test(tag));
    return spoken?.toLowerCase().startsWith('zh') ? 'zh' : 'en';
  }

  say(text: Text): string {
    return say(text, this.language);
  }

  state(): DesktopState {
    const { home } = this.host;
    const dir = this.#suggestedDir;
    return {
      open: home && { id: home.id, demo: home.demo },
      suggestedHome: { dir, isOpenClawDefault: dir === join(homedir(), '.openclaw') },
      recentHomes: this.settings.data.recentHomes,
      gateways: this.settings.data.gateways.map(({ url, kind, secret }) => ({
        url,
        kind,
        hasSecret: secret !== undefined,
      })),
      preferences: { ...this.settings.data.preferences, ...(home?.demo && { dailyBudget: this.#demoBudget }) },
      language: this.language,
      version: app.getVersion(),
    };
  }

  onChange(listener: () => void): void {
    this.#changeListeners.push(listener);
  }

  setPreferences(change: Partial<Preferences>): void {
    const { language, theme, notifications, dailyBudget } = this.settings.data.preferences;
    const budgetAfter = (before: Preferences['dailyBudget']): number | undefined =>
      (change.dailyBudget === undefined ? before : change.dailyBudget) ?? undefined;
    const inDemo = this.host.home?.demo;
    if (inDemo) this.#demoBudget = budgetAfter(this.#demoBudget);
    const preferences = {
      language: change.language ?? language,
      theme: change.theme ?? theme,
      notifications: change.notifications ?? notifications,
      dailyBudget: inDemo ? dailyBudget : budgetAfter(dailyBudget),
    };
    this.settings.update({ preferences });
    nativeTheme.themeSource = preferences.theme;
    this.#changed();
  }

  setRecentHomes(dirs: readonly string[]): void {
    this.settings.update({ recentHomes: [...new Set(dirs)].slice(0, MAX_RECENT_HOMES) });
    this.#changed();
  }

  setGateways(change: Pick<SettingsData, 'gateways' | 'lastGateway'>): void {
    this.settings.update(change);
    this.#changed();
  }

  /** Opening the home that is already open leaves it, and its serving, alone. */
  async openFolder(dir: string): Promise<void> {
    if (existsSync(dir) && this.host.home?.dir === realpathSync(dir)) return;
    await this.host.switchTo(() => openFolder(dir));
  }

  /** Opens what a launch asks for, or else what was open last. Where there is no home yet, the window offers to start one. */
  async launch({ demo, url, token, password, stateDir }: LaunchRequest): Promise<void> {
    if (demo) return this.host.switchTo(openDemo);
    if (url) return this.#connect(url, token ? 'token' : 'password', token ?? password);
    if (!stateDir && (await this.#reopenLast())) return;
    const dir = resolveStateDir(stateDir);
    if (existsSync(dir)) return this.openFolder(dir);
    this.#suggestedDir = dir;
    // A mistyped folder in a second launch must not close a home that is being served.
    if (this.host.home) await this.openFolder(dir);
    else this.#changed();
  }

  command(payload: DesktopCommand): void {
    this.window.show();
    this.window.deliver({ name: 'desktop.command', payload });
  }

  /** Tells the operator of a failure that no call of the page is waiting for. */
  report(problem: Reason): void {
    log.warn(say(problem));
    this.window.deliver({ name: 'home.trouble', payload: problem });
  }

  /** Runs work that began in a menu, the tray or the system. */
  run(work: () => unknown): void {
    (async () => work())().catch((error) => this.report(toFailure(error).reason));
  }

  /** False if nothing was ever open. What is away is reported, and stays the last: no other home takes its place. */
  async #reopenLast(): Promise<boolean> {
    const { gateways, lastGateway, recentHomes } = this.settings.data;
    const gateway = gateways.find(({ url }) => url === lastGateway);
    const place = gateway?.url ?? recentHomes[0];
    if (!place) return false;
    await (gateway ? this.#connect(place, gateway.kind) : this.openFolder(place)).catch((error) =>
      this.report(reason('desktop.notReopened', { problem: toFailure(error).reason })),
    );
    return true;
  }

  /** The command line has warned of a plain address, or else the dialog did when it was saved. */
  #connect(url: string, kind: SecretKind, secret?: string): Promise<void> {
    return connectGateway(this, { url, kind, secret, allowPlainText: true });
  }

  #changed(): void {
    this.window.send({ name: 'desktop.changed', payload: this.state() });
    for (const listener of this.#changeListeners) listener();
  }
}
