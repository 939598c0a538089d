import type { SearchHit, SearchResult } from '../../../shared/api/archive';
import { toFailure } from '../../../shared/failure';
import { compileQuery, findSnippet } from '../../../shared/search/query';
import { sessionName } from '../../../shared/sessions/name';
import { reason } from '../../../shared/words';
import type { Attachment } from '../attachment';
import type { SocketHandlers } from '.';
import { itemId } from './transcript';

/** The most that the gateway gives for one search. */
const MOST_HITS = 25;

type Found = Readonly<{
  sessionKey: string;
  sessionId: string;
  messageId: string;
  snippet: string;
  timestamp?: number;
}>;
type SearchAnswer = Readonly<{ results: readonly Found[]; truncated?: boolean; indexing?: boolean }>;

export function searchHandlers(attachment: Attachment): SocketHandlers {
  const running = new Set<string>();

  async function search(text: string, wanted: number): Promise<SearchResult> {
    const limit = Math.min(wanted, MOST_HITS);
    const scope = { archived: 'all', includeGlobal: true, includeUnknown: true };
    const answer = await attachment.connection.request<SearchAnswer>('sessions.search', { query: text, limit, scope });
    const query = compileQuery(text);
    const hits = answer.results.map(({ sessionKey, sessionId, messageId, snippet, timestamp }): SearchHit => {
      const name = attachment.nameOf({ key: sessionKey });
      return {
        ...{ agentId: name.agentId, sessionKey, sessionId, file: null, atMs: timestamp ?? null },
        name: sessionName(sessionKey, attachment.mirror.get(name)?.row ?? {}),
        itemId: itemId(sessionId, messageId),
        mayBeEarlier: true,
        // The gateway matches words in any order, so the text as typed may not be there to mark.
        ...(findSnippet(snippet, query) ?? { snippet, match: [0, 0] }),
      };
    });
    const problems = answer.indexing ? [reason('attach.searchIncomplete')] : [];
    return { hits, limited: answer.truncated === true || hits.length === MOST_HITS, problems };
  }

  return {
    'search.run': ({ text, limit }) => search(text, limit),
    'search.start': ({ searchId, text, limit }) => {
      running.add(searchId);
      void search(text, limit)
        .catch((error) => ({ hits: [], limited: false, problems: [toFailure(error).reason] }))
        .then((result) => {
          if (running.delete(searchId))
            attachment.emit('search.progress', { ...result, searchId, fraction: 1, done: true });
        });
      return null;
    },
    'search.cancel': ({ searchId }) => {
      running.delete(searchId);
      return null;
    },
  };
}
