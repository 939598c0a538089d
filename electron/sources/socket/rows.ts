import type { SessionRef } from '../../../shared/api/sessions';
import { defaultAgentId } from '../../../shared/config/agents';
import { defaultModel, describeModel } from '../../../shared/config/models';
import type { Config } from '../../../shared/config/schema';
import { normaliseAgentId } from '../../../shared/routing/ids';
import { parseKey, sessionNamed } from '../../../shared/routing/keys';
import type { Session, SessionName, SessionRow } from '../../../shared/sessions/row';
import { textOf } from '../../../shared/values';
import type { Connection } from './connection';

const PAGE_ROWS = 500;
const LIST_TIMEOUT_MS = 120_000;

/** A row as the socket gives it: most of the stored fields, and some that the gateway works out. */
type ListedRow = SessionRow & Readonly<{ key: string }>;
type ListPage = Readonly<{ sessions: readonly ListedRow[]; hasMore?: boolean; nextOffset?: number }>;

function toSession(config: Config, { key, thinkingLevels, thinkingOptions, ...listed }: ListedRow): Session {
  const agentId = parseKey(key).agentId ?? textOf(listed.agentId) ?? defaultAgentId(config);
  // The socket names the model that answers next, where a stored row names an override.
  const { model, modelProvider } = listed;
  const chosen = model && `${modelProvider}/${model}` !== defaultModel(config, agentId)?.ref;
  const override = chosen && { modelOverride: model, providerOverride: modelProvider };
  return { agentId, key, row: { ...listed, ...override } };
}

export function nameOf(config: Config, { key, agentId }: SessionRef): SessionName {
  return sessionNamed(config, key, agentId ? normaliseAgentId(agentId) : defaultAgentId(config));
}

/** Only a key such as `global` needs its agent named beside it. */
export function agentParam({ key, agentId }: SessionName): object {
  return key.startsWith('agent:') ? {} : { agentId };
}

async function listPages(connection: Connection, config: Config, filter: object): Promise<Session[]> {
  const sessions: Session[] = [];
  for (let offset = 0; ; ) {
    const params = { limit: PAGE_ROWS, offset, includeGlobal: true, includeUnknown: true, ...filter };
    const page = await connection.request<ListPage>('sessions.list', params, LIST_TIMEOUT_MS);
    sessions.push(...page.sessions.map((row) => toSession(config, row)));
    if (!page.hasMore || page.sessions.length === 0) return sessions;
    offset = page.nextOffset ?? offset + page.sessions.length;
  }
}

/** Every agent's sessions. One that moves while the pages are read may come twice. */
export async function listSessions(connection: Connection, config: Config, filter: object = {}): Promise<Session[]> {
  const lists = await Promise.all(
    connection.dialect.listFilters.map((each) => listPages(connection, config, { ...each, ...filter })),
  );
  return lists.flat();
}

export async function describeSession(
  connection: Connection,
  config: Config,
  name: SessionName,
): Promise<Session | undefined> {
  const { key, agentId } = name;
  if (!key.startsWith('agent:')) {
    // 2026.7 cannot describe the `global` of an agent other than the default one.
    const found = (await listSessions(connection, config, { agentId, search: key })).find((each) => each.key === key);
    return found && { ...found, agentId };
  }
  const { session } = await connection.request<{ session: ListedRow | null }>('sessions.describe', { key });
  if (!session) return undefined;
  // After a change of model, 2026.7 describes a session with the old one's window.
  const { contextWindow } = describeModel(config, session.modelProvider ?? '', session.model ?? '');
  const isMisstated = connection.dialect.generation === 'json' && contextWindow !== null;
  return toSession(config, isMisstated ? { ...session, contextTokens: undefined } : session);
}
