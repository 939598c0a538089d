import { BrowserWindow, nativeTheme, screen, type WebFrameMain } from 'electron';
import type { WindowEvent } from '../../shared/api/bridge';
import { EVENT_CHANNEL } from './channels';
import { appIcon } from './icons';
import { log } from './log';
import { bundled, PAGE_URL } from './scheme';
import type { Settings, SettingsData } from './settings';

const DEFAULT_SIZE = { width: 1280, height: 820 };
const MAX_WAITING_EVENTS = 5;
const MIN_SIZE = { minWidth: 960, minHeight: 600 };

/** The remembered place, unless it was on a display that has since been unplugged. */
function placeFor(saved: SettingsData['window']): Partial<Electron.Rectangle> {
  const area = (saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay()).workArea;
  const { width, height } = saved ?? DEFAULT_SIZE;
  const size = { width: Math.min(width, area.width), height: Math.min(height, area.height) };
  if (!saved) return size;
  const within = (value: number, start: number, room: number): number => Math.min(Math.max(value, start), start + room);
  return {
    ...size,
    x: within(saved.x, area.x, area.width - size.width),
    y: within(saved.y, area.y, area.height - size.height),
  };
}

/** The app's one window. It is destroyed when closed, so that serving from the tray costs no renderer. */
export class MainWindow {
  #window: BrowserWindow | null = null;
  /** Events held for a page that cannot act on them yet; null once it can. */
  #waiting: WindowEvent[] | null = [];

  constructor(private readonly settings: Settings) {}

  get current(): BrowserWindow | null {
    return this.#window;
  }

  mainFrame(): WebFrameMain | undefined {
    return this.#window?.webContents.mainFrame;
  }

  show(): void {
    if (!this.#window) {
      this.#create();
      return;
    }
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.show();
  }

  /** Dropped when no page listens: a new page asks for the state anyway. */
  send(event: WindowEvent): void {
    if (!this.#window?.webContents.isCrashed()) this.#window?.webContents.send(EVENT_CHANNEL, JSON.stringify(event));
  }

  /** Kept until a page is ready. */
  deliver(event: WindowEvent): void {
    if (this.#waiting) this.#waiting = [...this.#waiting, event].slice(-MAX_WAITING_EVENTS);
    else this.send(event);
  }

  pageIsReady(): void {
    const waiting = this.#waiting;
    if (!waiting) return;
    log.info('The window has loaded.');
    this.#waiting = null;
    for (const event of waiting) this.send(event);
  }

  pageIsGone(): void {
    this.#waiting ??= [];
  }

  #create(): void {
    const saved = this.settings.data.window;
    const window = new BrowserWindow({
      ...placeFor(saved),
      ...MIN_SIZE,
      title: 'Tidewatch',
      icon: appIcon(),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#12181c' : '#ffffff',
      webPreferences: {
        preload: bundled('preload/index.cjs'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });
    this.#window = window;
    if (saved?.maximized) window.maximize();
    window.on('close', () => {
      this.settings.update({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } });
    });
    window.on('closed', () => {
      this.#window = null;
      this.pageIsGone();
    });
    void window.loadURL(PAGE_URL);
  }
}
