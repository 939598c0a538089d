import { ArchiveLister } from '../archive/listing';
import { restoreConversation } from '../archive/restore';
import { setStoreAside } from '../archive/set-aside';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';

export { archiveOperations as operations } from '../../shared/api/archive';

export function createHandlers({ home }: Runtime): DomainHandlers<'archive'> {
  const lister = new ArchiveLister(home);
  return {
    'archive.list': ({ session, latest }) => lister.list(session, latest),
    'archive.restore': (request) => home.write((tx) => restoreConversation(tx, home, request)),
    'archive.setStoreAside': ({ agentId }) => home.write((tx) => setStoreAside(tx, home, agentId)),
  };
}
