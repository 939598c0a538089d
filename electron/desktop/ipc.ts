import { ipcMain } from 'electron';
import { answerJson } from '../../shared/api/answer-json';
import { attempt, Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { inSlices } from '../store/breathe';
import { CALL_CHANNEL } from './channels';
import { log } from './log';
import { isOurPage } from './scheme';
import type { MainWindow } from './window';

/** Answers the main frame of our own window at our own address, and nobody else. */
export function serveCalls(window: MainWindow, call: (name: string, input: unknown) => Promise<unknown>): void {
  ipcMain.handle(CALL_CHANNEL, async ({ senderFrame }, name: unknown, input: unknown) => {
    // Read before any await: the frame may navigate or go.
    const trusted = senderFrame !== null && senderFrame === window.mainFrame() && isOurPage(senderFrame.url);
    const result = await attempt(() => {
      if (!trusted) throw new Failure('forbidden', reason('desktop.untrustedSender'));
      return call(String(name), input);
    });
    // Only a bug's message is logged: the others may quote what the operator typed.
    if (!result.ok && result.error.code === 'internal') log.error(`${name} failed:`, result.error.message);
    return (await inSlices(answerJson(String(name), result))).join('');
  });
}
