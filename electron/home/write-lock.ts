import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { randomHex } from '../store/crypto';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../store/files';
import { isAlive, ownStartTime } from '../store/processes';
import { ownPath } from './own-file';

const WAIT_MS = 15_000;

/**
 * Each contender adds an empty file named after itself, and has the lock if it then finds no other live one. A dead
 * owner's file can be removed at once with no race, and a full disk does not stop the cleanup that would free it.
 * `work` is told whether it had to wait.
 */
export async function withWriteLock<Value>(homeDir: string, work: (waited: boolean) => Promise<Value>): Promise<Value> {
  const folder = ownPath(homeDir, 'locks');
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  // The folder's inode tells a lock that came along in a copy of the home.
  const place = String(statSync(folder).ino);
  const mine = [process.pid, ownStartTime, place, randomHex(4)].join('-');
  const remove = (name: string): void => rmSync(join(folder, name), { force: true });
  const isRival = (name: string): boolean => {
    const [pid, startTime, theirPlace] = name.split('-');
    const live = theirPlace === place && isAlive(Number(pid), Number(startTime));
    if (!live) remove(name);
    return live;
  };

  let waited = false;
  for (const deadline = performance.now() + WAIT_MS; ; await sleep(2 + Math.random() * 20)) {
    writeFileSync(join(folder, mine), '', { mode: PRIVATE_FILE });
    try {
      const rival = readdirSync(folder).find((name) => name !== mine && isRival(name));
      if (!rival) return await work(waited);
      waited = true;
      if (performance.now() > deadline)
        throw new Failure('locked', reason('file.locked', { file: join(folder, rival) }));
    } finally {
      remove(mine);
    }
  }
}
