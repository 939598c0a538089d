import { app, BaseWindow } from 'electron';

/**
 * Windows shuts down or logs off without `will-quit`. It asks each window instead, so while the app goes on in the
 * tray, a hidden one is kept to be asked.
 */
export function onSessionEnd(isInTray: () => boolean, listener: (event: Electron.Event) => void): void {
  let standIn: BaseWindow | undefined;
  app.on('browser-window-created', (_, window) => {
    window.on('query-session-end', listener);
    // While it exists, closing the real window would not be closing the last.
    standIn?.destroy();
    standIn = undefined;
  });
  app.on('window-all-closed', () => {
    if (process.platform !== 'win32' || !isInTray()) return;
    standIn = new BaseWindow({ show: false }).on('query-session-end', listener);
  });
}
