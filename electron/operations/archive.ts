import { PREVIOUS } from '../../shared/api/archive';
import { listArchive, previousOf } from '../archive/listing';
import { previewRecovery, recoverStore, setStoreAside } from '../archive/recover';
import { findTargets, restoreConversation } from '../archive/restore';
import type { OwnHandlers, ReadHandlers } from './handlers';
import type { OwnHome } from './own-home';
import type { Reading } from './reading';

export { archiveOperations as operations } from '../../shared/api/archive';

export function readHandlers({ source }: Reading): ReadHandlers<'archive'> {
  return { 'archive.list': (filter) => listArchive(source, filter) };
}

export function ownHandlers({ home, records, source }: OwnHome): OwnHandlers<'archive'> {
  return {
    'archive.checkRestore': async (ref) => {
      await records.stores.assertWritable((await records.locate(ref)).store);
      return { notes: [], warnings: [] };
    },
    'archive.restore': (request) =>
      home.write(async (tx) => {
        const sessionId = request.sessionId === PREVIOUS ? await previousOf(source, request) : request.sessionId;
        return restoreConversation(tx, records, { ...request, sessionId });
      }),
    'archive.targets': (request) => findTargets(records, request),
    'archive.previewRecovery': ({ agentId }) => previewRecovery(records, agentId),
    'archive.recover': (request) => home.write((tx) => recoverStore(tx, records, request)),
    'archive.setStoreAside': ({ agentId }) => home.write((tx) => setStoreAside(tx, records, agentId)),
  };
}
