import type { ElectronApplication } from '@playwright/test';

/** What the app asked of the operating system. */
export type NativeCall = Readonly<{
  kind: 'open' | 'save' | 'message' | 'link' | 'reveal' | 'notification';
  detail: unknown;
}>;

type Recorder = {
  calls: NativeCall[];
  paths: (string | null)[];
  tray?: Electron.Menu;
  notification?: Electron.Notification;
};
declare global {
  var native: Recorder;
}

/** Playwright cannot reach dialogs, notifications, the tray or other programs, so the main process records them. */
export async function stubNative(electron: ElectronApplication): Promise<void> {
  await electron.evaluate(({ dialog, shell, Notification, Tray }) => {
    globalThis.native = { calls: [], paths: [] };
    const record = (kind: NativeCall['kind'], detail: unknown) => native.calls.push({ kind, detail });
    Object.assign(dialog, {
      async showOpenDialog(...args: unknown[]) {
        record('open', args.at(-1));
        const path = native.paths.shift();
        return { canceled: !path, filePaths: path ? [path] : [] };
      },
      async showSaveDialog(...args: unknown[]) {
        record('save', args.at(-1));
        const path = native.paths.shift();
        return { canceled: !path, filePath: path ?? '' };
      },
      async showMessageBox(...args: unknown[]) {
        record('message', args.at(-1));
        return { response: 0 };
      },
    });
    Notification.prototype.show = function () {
      native.notification = this;
      record('notification', { title: this.title, body: this.body });
    };
    const { setContextMenu } = Tray.prototype;
    Tray.prototype.setContextMenu = function (menu) {
      native.tray = menu ?? undefined;
      setContextMenu.call(this, menu);
    };
    Object.assign(shell, {
      openExternal: async (url: string) => void record('link', url),
      openPath: async (path: string) => record('reveal', path) && '',
      showItemInFolder: (path: string) => void record('reveal', path),
    });
  });
}
