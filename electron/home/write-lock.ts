import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../shared/failure';
import { type LockFacts, whyLocked } from '../../shared/sessions/locks';
import { randomHex } from '../store/crypto';
import { fileFacts, PRIVATE_FILE, PRIVATE_FOLDER } from '../store/files';
import { beganAfter } from '../store/process-start';
import { canCompareStart, isAlive, ownStartTime } from '../store/processes';
import { ownPath } from './own-file';

const WAIT_MS = 15_000;

/** A home that is moved during a write takes our file along, and brings it back when we no longer mean it. */
const meantHere = new Set<string>();

function lockIn(folder: string, name: string): LockFacts {
  const path = join(folder, name);
  const takenAtMs = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  return { path, pid: Number.parseInt(name, 10), ageMs: Math.max(0, Date.now() - takenAtMs) };
}

/** By the folder's own clock, which on a network share is not ours. */
function ageBeside(folder: string, name: string, newName: string): number {
  const [taken, now] = [name, newName].map((each) => fileFacts(join(folder, each))?.modifiedAtMs);
  return taken && now ? now - taken : 0;
}

/** Only a lock that is older than the longest wait is worth asking the system about. */
async function hasReusedPid(name: string, ageMs: number): Promise<boolean> {
  const [pid, startTime] = name.split('-').map(Number);
  return !canCompareStart(startTime) && ageMs > WAIT_MS && beganAfter(Number(pid), Date.now() - ageMs);
}

/**
 * Each contender adds an empty file named after itself, and has the lock if it then finds no other live one. A dead
 * owner's file can be removed at once with no race, and a full disk does not stop the cleanup that would free it.
 */
export class WriteLock {
  private readonly folder: string;
  private name = '';
  private holders = 0;

  constructor(homeDir: string) {
    this.folder = ownPath(homeDir, 'locks');
  }

  /** False once the home has gone from under it. */
  get isHeld(): boolean {
    return this.holders > 0 && existsSync(join(this.folder, this.name));
  }

  /** Writes that overlap share the lock. Gives whether it had to wait for another process. */
  async take(): Promise<boolean> {
    const waited = this.holders === 0 && (await this.contend());
    this.holders++;
    return waited;
  }

  release(): void {
    if (--this.holders === 0) this.remove(this.name);
  }

  private remove(name: string): void {
    meantHere.delete(name);
    rmSync(join(this.folder, name), { force: true });
  }

  private async contend(): Promise<boolean> {
    const { folder } = this;
    mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
    // The folder's inode tells a lock that came along in a copy of the home.
    const place = String(statSync(folder).ino);
    const mine = [process.pid, ownStartTime, place, randomHex(4)].join('-');
    const isRival = (name: string): boolean => {
      const [pid, startTime, theirPlace] = name.split('-');
      const meant = Number(pid) === process.pid ? meantHere.has(name) : isAlive(Number(pid), Number(startTime));
      if (meant && theirPlace === place) return true;
      rmSync(join(folder, name), { force: true });
      return false;
    };

    this.name = mine;
    const deadline = performance.now() + WAIT_MS;
    for (let waited = false; ; waited = true) {
      writeFileSync(join(folder, mine), '', { mode: PRIVATE_FILE });
      meantHere.add(mine);
      const rival = readdirSync(folder).find((name) => name !== mine && isRival(name));
      if (!rival) return waited;
      const ageMs = ageBeside(folder, rival, mine);
      this.remove(mine);
      if (await hasReusedPid(rival, ageMs)) this.remove(rival);
      else if (performance.now() > deadline) throw new Failure('locked', whyLocked(lockIn(folder, rival)));
      await sleep(2 + Math.random() * 20);
    }
  }
}
