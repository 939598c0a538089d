import { lstatSync } from 'node:fs';
import { cp, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Failure } from '../../shared/failure';
import { reason } from '../../shared/words';
import { randomUUID } from './crypto';
import { errorCode, flushFolder, renameWithRetry } from './files';

export function isPresent(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** The original goes only once a whole copy is on disk. */
async function moveAcrossDisks(from: string, to: string): Promise<void> {
  const partial = join(dirname(to), `.${randomUUID()}.tmp`);
  try {
    await cp(from, partial, { preserveTimestamps: true, dereference: true });
    const copy = await open(partial, 'r+');
    await copy.sync().finally(() => copy.close());
    await renameWithRetry(partial, to);
  } finally {
    await rm(partial, { force: true });
  }
  await flushFolder(dirname(to));
  await rm(from);
}

/** Never replaces a file. A store that the operator confirmed may lie on another disk than the trash. */
export async function moveFile(from: string, to: string): Promise<void> {
  if (isPresent(to)) throw new Failure('conflict', reason('cleanup.nameTaken', { file: to }));
  try {
    await renameWithRetry(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    await moveAcrossDisks(from, to);
  }
}
