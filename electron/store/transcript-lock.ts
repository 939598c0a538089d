import { rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../shared/failure';
import { type LockFacts, whyLocked } from '../../shared/sessions/locks';
import { MINUTE_MS } from '../../shared/time/units';
import { textOf } from '../../shared/values';
import { isAlive, readLockFile } from './processes';

const WAIT_MS = 2000;
const JUNK_IS_OLD_MS = 30 * MINUTE_MS;

export type TranscriptLock = LockFacts & Readonly<{ isHeld: boolean }>;

/** The lock that OpenClaw keeps beside a transcript during a turn, if there is one. Junk may be a lock half written. */
export function transcriptLock(transcriptPath: string): TranscriptLock | undefined {
  const path = `${transcriptPath}.lock`;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const owner = readLockFile(path);
  const ageMs = Math.max(0, Date.now() - (Date.parse(textOf(owner?.createdAt) ?? '') || stats.mtimeMs));
  const isHeld = owner ? isAlive(owner.pid, owner.starttime) : ageMs < JUNK_IS_OLD_MS;
  return { path, isHeld, pid: owner?.pid ?? null, ageMs };
}

/** Call before changing or moving a transcript. A live owner's lock is never removed. */
export async function waitForTranscript(transcriptPath: string): Promise<void> {
  const deadline = performance.now() + WAIT_MS;
  let lock = transcriptLock(transcriptPath);
  for (; lock?.isHeld; lock = transcriptLock(transcriptPath)) {
    if (performance.now() > deadline) throw new Failure('locked', whyLocked(lock));
    await sleep(50);
  }
  if (lock) rmSync(lock.path, { force: true });
}
