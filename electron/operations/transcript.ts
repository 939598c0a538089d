import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { ConversationRef } from '../../shared/api/transcript';
import { Failure } from '../../shared/failure';
import { textOf } from '../../shared/values';
import { reason } from '../../shared/words';
import type { DomainHandlers } from '../backend/handlers';
import type { Runtime } from '../backend/runtime';
import type { Home } from '../home/home';
import { readPage } from '../sources/json/read-page';
import { asEarlierFile, unreadable } from '../sources/json/transcript-folder';

export { transcriptOperations as operations } from '../../shared/api/transcript';

/** A session that has not spoken yet has no file, which is not an error. */
async function locate(home: Home, ref: ConversationRef): Promise<{ path?: string; sessionId: string | null }> {
  if ('key' in ref) {
    const { store, row } = await home.find(ref);
    return { path: store.transcriptPath(row), sessionId: textOf(row.sessionId) ?? null };
  }
  const path = join(home.stores.of(home.stores.knownAgent(ref.agentId)).dir, ref.file);
  const earlier = asEarlierFile(ref.file);
  if (!earlier || !statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Failure('not-found', reason('transcript.gone', { file: ref.file }));
  }
  return { path, sessionId: earlier.sessionId };
}

export function createHandlers({ home }: Runtime): DomainHandlers<'transcript'> {
  return {
    'transcript.page': async ({ conversation, ...request }) => {
      const { path, sessionId } = await locate(home, conversation);
      if (!path) return { sessionId, items: [], earlier: null, later: null };
      try {
        return { sessionId, ...(await readPage(path, request)) };
      } catch (error) {
        throw new Failure('file-unreadable', unreadable(path, error));
      }
    },
  };
}
