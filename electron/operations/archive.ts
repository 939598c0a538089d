import { ArchiveLister } from '../archive/listing';
import { previewRecovery, recoverStore, setStoreAside } from '../archive/recover';
import { findTargets, restoreConversation } from '../archive/restore';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';

export { archiveOperations as operations } from '../../shared/api/archive';

export function createHandlers({ home }: Runtime): DomainHandlers<'archive'> {
  const lister = new ArchiveLister(home);
  return {
    'archive.list': ({ session, latest }) => lister.list(session, latest),
    'archive.restore': (request) => home.write((tx) => restoreConversation(tx, home, request)),
    'archive.targets': (request) => findTargets(home, request),
    'archive.previewRecovery': ({ agentId }) => previewRecovery(home, agentId),
    'archive.recover': (request) => home.write((tx) => recoverStore(tx, home, request)),
    'archive.setStoreAside': ({ agentId }) => home.write((tx) => setStoreAside(tx, home, agentId)),
  };
}
