import { rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../shared/failure';
import { MINUTE_MS } from '../../shared/time/units';
import { reason } from '../../shared/words';
import { isAlive, readLockFile } from './processes';

const WAIT_MS = 2000;
const JUNK_IS_OLD_MS = 30 * MINUTE_MS;

/** The state of the lock that OpenClaw keeps beside a transcript during a turn. Junk may be a lock half written. */
export function transcriptLockState(transcriptPath: string): 'free' | 'held' | 'stale' {
  const path = `${transcriptPath}.lock`;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return 'free';
  const owner = readLockFile(path);
  const held = owner ? isAlive(owner.pid, owner.starttime) : Date.now() - stats.mtimeMs < JUNK_IS_OLD_MS;
  return held ? 'held' : 'stale';
}

/** Call before changing or moving a transcript. A live owner's lock is never removed. */
export async function waitForTranscript(transcriptPath: string): Promise<void> {
  const deadline = performance.now() + WAIT_MS;
  let state = transcriptLockState(transcriptPath);
  for (; state === 'held'; state = transcriptLockState(transcriptPath)) {
    if (performance.now() > deadline)
      throw new Failure('locked', reason('file.locked', { file: `${transcriptPath}.lock` }));
    await sleep(50);
  }
  if (state === 'stale') rmSync(`${transcriptPath}.lock`, { force: true });
}
