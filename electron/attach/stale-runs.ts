import { isRunning } from '../../shared/sessions/row';
import type { Connection } from '../sources/socket/connection';
import { listSessions } from '../sources/socket/rows';
import type { SqliteSource } from '../sources/sqlite/source';
import { sessionsIn } from '../sources/views';

/** A row stays "running" after some aborts, and after a crash. Only the gateway's list says whether a turn is in flight. */
export async function unmarkStaleRuns(connection: Connection, source: SqliteSource): Promise<void> {
  for (const session of sessionsIn(source.storesAsLastRead())) {
    if (!isRunning(session.row) || !source.factsOf(session).busy) continue;
    const { agentId, key } = session;
    const listed = await listSessions(connection, source.rules.config, { agentId, search: key });
    if (listed.some((each) => each.key === key && !isRunning(each.row))) source.markIdle(session);
  }
}
