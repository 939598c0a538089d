import { fstatSync, writeFileSync } from 'node:fs';
import { causeOf } from '../../shared/causes';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { errorCode } from '../store/files';

const STDOUT = 1;

/** For each write to a pipe or a terminal, its error if it had one. */
const outcomes: Promise<Error | null | undefined>[] = [];

function notWritten(error: unknown): Failure {
  return new Failure('write-failed', reason('output.notWritten', { detail: causeOf(error) }));
}

function goesToFile(): boolean {
  const stats = fstatSync(STDOUT);
  return stats.isFile() || (stats.isCharacterDevice() && !process.stdout.isTTY);
}

export function writeOut(text: string): void {
  if (goesToFile()) {
    // Node's own stream takes a write that was cut short, as on a disk that fills half-way, for a whole one.
    try {
      writeFileSync(STDOUT, text);
    } catch (error) {
      throw notWritten(error);
    }
    return;
  }
  // The stream repeats a write's error as an event, which would end the process if nobody listened.
  if (outcomes.length === 0) process.stdout.on('error', () => {});
  outcomes.push(new Promise((resolve) => process.stdout.write(text, resolve)));
}

/** Waits for all that was printed to leave. A reader such as `head` may go before the end, and that is no failure. */
export async function outputWritten(): Promise<void> {
  const error = (await Promise.all(outcomes)).find(Boolean);
  if (error && errorCode(error) !== 'EPIPE') throw notWritten(error);
}
