import { readFileSync } from 'node:fs';
import { isRecord } from '../../shared/values';
import { errorCode } from './files';

/** From Linux's process table; empty elsewhere. The name in brackets may itself hold spaces. */
function statusFields(pid: number): string[] {
  try {
    const status = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return status.slice(status.lastIndexOf(')') + 2).split(' ');
  } catch {
    return [];
  }
}

const START_TIME_FIELD = 19;

/** Tells this process from a later one that is given the same pid. 0 where the system does not say. */
export const ownStartTime = Number(statusFields(process.pid)[START_TIME_FIELD] ?? 0);

/** Only then does `isAlive` see through a reused pid. */
export function canCompareStart(startTime: unknown): boolean {
  return Boolean(startTime && ownStartTime);
}

export function isAlive(pid: unknown, startTime?: unknown): boolean {
  if (typeof pid !== 'number' || !Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false;
  }
  const fields = statusFields(pid);
  const started = fields[START_TIME_FIELD];
  return fields[0] !== 'Z' && (!startTime || started === undefined || Number(started) === Number(startTime));
}

/** What a lock file says about its owner; nothing if it is absent or junk. */
export function readLockFile(path: string): Readonly<{ pid: number; [field: string]: unknown }> | undefined {
  try {
    const lock: unknown = JSON.parse(readFileSync(path, 'utf8'));
    return isRecord(lock) && typeof lock.pid === 'number' ? { ...lock, pid: lock.pid } : undefined;
  } catch {
    return undefined;
  }
}
