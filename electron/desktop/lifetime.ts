import { setTimeout } from 'node:timers/promises';
import { app } from 'electron';
import { toFailure } from '../../shared/failure';
import { SECOND_MS } from '../../shared/time/units';
import { reason, say } from '../../shared/words';
import type { Desktop } from './desktop';
import { log } from './log';
import { notify } from './notifications';
import { onSessionEnd } from './session-end';

/** What is confirmed is on disk already, so a model that hangs need not hold up quitting for longer. */
const CLOSE_LIMIT_MS = 15 * SECOND_MS;

/** The app lives while it has a window or serves, and closes its home in order before it ends. */
export function manageLifetime(desktop: Desktop, isServing: () => boolean): void {
  let explained = false;
  app.on('window-all-closed', () => {
    if (!isServing()) {
      if (process.platform !== 'darwin') app.quit();
    } else if (!explained) {
      explained = true;
      notify(desktop, reason('alert.stillServing'), [reason('alert.stillServingHow')], () => desktop.window.show());
    }
  });
  desktop.host.onEvent(({ name, payload }) => {
    if (name !== 'serve.stopped') return;
    log.warn('Serving stopped:', say(payload));
    if (!desktop.window.current)
      notify(desktop, reason('alert.servingStopped'), [payload], () => desktop.window.show());
  });
  app.on('activate', () => app.isReady() && desktop.window.show());

  let closing: Promise<void> | undefined;
  const closeHome = (): Promise<void> =>
    (closing ??= Promise.race([
      desktop.host.close().catch((error) => log.error('The home did not close cleanly:', error)),
      setTimeout(CLOSE_LIMIT_MS).then(() => log.warn('The home was still closing at the time limit.')),
    ]));
  app.on('will-quit', (event) => {
    event.preventDefault();
    void closeHome().then(() => {
      log.info('Quit.');
      app.exit();
    });
  });
  onSessionEnd(isServing, (event) => {
    // Only replies under way are worth holding up a shutdown for, and only a window that still exists can hold it.
    if (isServing()) event.preventDefault();
    void closeHome().then(() => app.quit());
  });

  // Electron's own answer is a dialog that blocks the process, and with it every chat being served.
  process.on('uncaughtException', (error) => {
    log.error(error);
    desktop.report(toFailure(error).reason);
  });
}
