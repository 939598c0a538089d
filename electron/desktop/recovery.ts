import { app, dialog, type WebContents } from 'electron';
import { MINUTE_MS } from '../../shared/time/units';
import { reason } from '../../shared/words';
import type { Desktop } from './desktop';
import { log, logFile } from './log';

const MAX_RELOADS_A_MINUTE = 3;

async function askToTryAgain(desktop: Desktop): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'error',
    message: desktop.say(reason('desktop.keepsCrashing')),
    detail: desktop.say(reason('desktop.keepsCrashingDetail', { log: logFile() })),
    buttons: [desktop.say(reason('desktop.tryAgain')), desktop.say(reason('nativeMenu.close'))],
    cancelId: 1,
  });
  return response === 0;
}

/** The page holds only a copy of the data, so a crashed one is simply loaded again. */
export function recoverFromCrashes(desktop: Desktop): void {
  let crashesAtMs: number[] = [];

  async function recover(contents: WebContents): Promise<void> {
    const nowMs = performance.now();
    crashesAtMs = [...crashesAtMs.filter((atMs) => nowMs - atMs < MINUTE_MS), nowMs];
    desktop.window.pageIsGone();
    if (crashesAtMs.length > MAX_RELOADS_A_MINUTE && !(await askToTryAgain(desktop)))
      return desktop.window.current?.close();
    if (contents.isDestroyed()) return;
    desktop.report(reason('desktop.recovered'));
    contents.reload();
  }

  app.on('render-process-gone', (_, contents, { reason: cause, exitCode }) => {
    if (cause === 'clean-exit') return;
    log.error(`The window's process ended: ${cause}, exit code ${exitCode}`);
    // Chromium is still clearing the old process away during this event.
    setImmediate(() => desktop.run(() => recover(contents)));
  });
}
