import { isRunning, type Session, type SessionRow } from '../../shared/sessions/row';
import type { Connection } from '../sources/socket/connection';
import { listSessions } from '../sources/socket/rows';
import type { SessionSource } from '../sources/source';
import { sessionsIn } from '../sources/views';

/** The session's row, if a turn is in flight there. Only the gateway's list says so. */
export async function activeRun(
  connection: Connection,
  source: SessionSource,
  { agentId, key }: Session,
): Promise<SessionRow | undefined> {
  const listed = await listSessions(connection, source.rules.config, { agentId, search: key });
  return listed.find((each) => each.key === key && isRunning(each.row))?.row;
}

export function runningIn(source: SessionSource): Session[] {
  return sessionsIn(source.storesAsLastRead()).filter(
    (session) => isRunning(session.row) && source.factsOf(session).busy,
  );
}

export async function unmarkStaleRuns(connection: Connection, source: SessionSource): Promise<void> {
  for (const session of runningIn(source)) {
    if (!(await activeRun(connection, source, session))) source.markIdle(session);
  }
}
