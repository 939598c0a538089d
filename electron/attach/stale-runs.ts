import { isRunning, type Session } from '../../shared/sessions/row';
import type { Connection } from '../sources/socket/connection';
import { listSessions } from '../sources/socket/rows';
import type { SessionSource } from '../sources/source';
import { sessionsIn } from '../sources/views';

/** Only the gateway's list says whether a turn is in flight. */
export async function hasActiveRun(
  connection: Connection,
  source: SessionSource,
  { agentId, key }: Session,
): Promise<boolean> {
  const listed = await listSessions(connection, source.rules.config, { agentId, search: key });
  return listed.some((each) => each.key === key && isRunning(each.row));
}

export function runningIn(source: SessionSource): Session[] {
  return sessionsIn(source.storesAsLastRead()).filter(
    (session) => isRunning(session.row) && source.factsOf(session).busy,
  );
}

export async function unmarkStaleRuns(connection: Connection, source: SessionSource): Promise<void> {
  for (const session of runningIn(source)) {
    if (!(await hasActiveRun(connection, source, session))) source.markIdle(session);
  }
}
