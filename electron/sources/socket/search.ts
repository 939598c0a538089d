import type { SearchHit } from '../../../shared/api/archive';
import { keptFor } from '../../../shared/archive/forks';
import { compileQuery, findSnippet } from '../../../shared/search/query';
import { sessionName } from '../../../shared/sessions/name';
import type { SessionName } from '../../../shared/sessions/row';
import { groupBy, jsonOf } from '../../../shared/values';
import { reason } from '../../../shared/words';
import type { Found, SearchPart, SearchRequest } from '../source';
import type { Connection } from './connection';
import type { Mirror } from './mirror';
import { itemId } from './pager';
import { nameOf } from './rows';

/** The most that the gateway gives for one search. */
const MOST_HITS = 25;
const MOST_KEYS = 200;

type Result = Readonly<{
  sessionKey: string;
  sessionId: string;
  messageId: string;
  snippet: string;
  timestamp?: number;
}>;
type SearchAnswer = Readonly<{ results: readonly Result[]; truncated?: boolean; indexing?: boolean }>;

/** The gateway does not say where a conversation begins. It opens one at a message, and so a message names it. */
type Anchor = SessionName & Readonly<{ itemId: string }>;

function conversationIdOf({ agentId, key, itemId }: Anchor): string {
  return Buffer.from(JSON.stringify([agentId, key, itemId])).toString('base64url');
}

/** Nothing, for an id that no search through a socket gave. */
export function anchorOf(conversationId: string): Anchor | undefined {
  const parts = jsonOf(Buffer.from(conversationId, 'base64url').toString());
  if (!Array.isArray(parts) || parts.length !== 3) return undefined;
  const [agentId = '', key = '', itemId = ''] = parts.map(String);
  return { agentId, key, itemId };
}

function extentsOf({ dialect }: Connection, mirror: Mirror, agentId: string | undefined): object[] {
  if (dialect.searchesAll) return [{ scope: { archived: 'all', includeGlobal: true, includeUnknown: true } }];
  return mirror.stores({ agentId, allAgents: !agentId }).flatMap((store) => {
    const keys = [...store.rows.keys()];
    return Array.from({ length: Math.ceil(keys.length / MOST_KEYS) }, (_, index) => ({
      agentId: store.agentId,
      sessionKeys: keys.slice(index * MOST_KEYS, (index + 1) * MOST_KEYS),
    }));
  });
}

export async function searchGateway(
  connection: Connection,
  mirror: Mirror,
  request: SearchRequest,
): Promise<SearchPart> {
  const { text } = request;
  const limit = Math.min(request.limit, MOST_HITS);
  const only = request.agentId && mirror.stores({ agentId: request.agentId })[0]?.agentId;
  const answers: SearchAnswer[] = [];
  for (const extent of extentsOf(connection, mirror, only)) {
    answers.push(await connection.request<SearchAnswer>('sessions.search', { query: text, limit, ...extent }));
  }
  const query = compileQuery(text);
  // Of a message's copies the first is shown: that in its own chat's present transcript, and a kept fork's last.
  const rankOf = ({ sessionKey: key, sessionId }: Result): number => {
    const row = mirror.rowOf(nameOf(mirror.rules.config, { key }));
    return keptFor(key, row) ? 2 : Number(row?.sessionId !== sessionId);
  };
  const copies = groupBy(
    answers.flatMap(({ results }) => results),
    ({ messageId }) => messageId,
  );
  const found = [...copies.values()]
    .flatMap((each) => each.sort((a, b) => rankOf(a) - rankOf(b)))
    .map(({ sessionKey, sessionId, messageId, snippet, timestamp }): Found => {
      const anchor = { ...nameOf(mirror.rules.config, { key: sessionKey }), itemId: itemId(sessionId, messageId) };
      const hit: SearchHit = {
        ...{ agentId: anchor.agentId, sessionKey, sessionId, file: null, atMs: timestamp ?? null },
        conversationId: conversationIdOf(anchor),
        name: sessionName(sessionKey, mirror.rowOf(anchor) ?? {}),
        itemId: anchor.itemId,
        mayBeEarlier: true,
        // The gateway matches words in any order, so the text as typed may not be there to mark.
        ...(findSnippet(snippet, query) ?? { snippet, match: [0, 0] }),
      };
      return { hit, lineId: `${messageId}@${timestamp}`, mayBeCopy: true };
    });
  return {
    found: found.filter(({ hit }) => !only || hit.agentId === only),
    problems: answers.some(({ indexing }) => indexing) ? [reason('attach.searchIncomplete')] : [],
    fraction: 1,
    limited: answers.some(({ truncated, results }) => truncated === true || results.length === MOST_HITS),
  };
}
