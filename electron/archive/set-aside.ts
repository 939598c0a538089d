import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Failure } from '../../shared/failure';
import { fileStamp } from '../../shared/sessions/file-names';
import { reason } from '../../shared/words';
import type { Home } from '../home/home';
import { flushFolder, renameWithRetry } from '../store/files';
import type { Transaction } from '../store/write-queue';

/** Renames an unreadable store, so that its agent can be written again. */
export async function setStoreAside(tx: Transaction, home: Home, agentId: string): Promise<{ file: string }> {
  const store = home.stores.of(home.stores.knownAgent(agentId));
  const outside = home.stores.unconfirmedPath(store);
  if (outside) throw new Failure('read-only', reason('store.outside', { file: outside }));
  await store.refresh();
  if (!store.problem) throw new Failure('refused', reason('archive.storeIsSound', { file: store.path }));

  const nameAt = (atMs: number): string => `${store.path}.damaged.${fileStamp(atMs)}`;
  let atMs = home.clock.nowMs();
  while (existsSync(nameAt(atMs))) atMs++;
  tx.assertOpen();
  await renameWithRetry(store.path, nameAt(atMs));
  await flushFolder(store.dir);
  await store.refresh();
  home.stateChanged.send();
  return { file: basename(nameAt(atMs)) };
}
