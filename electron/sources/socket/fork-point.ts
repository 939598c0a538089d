import { PREVIOUS } from '../../../shared/api/archive';
import { type ForkPoint, keptFor, keptPoint, leftOutOf } from '../../../shared/archive/forks';
import { Failure } from '../../../shared/failure';
import type { Session } from '../../../shared/sessions/row';
import { amountOf } from '../../../shared/values';
import { reason } from '../../../shared/words';
import type { Connection } from './connection';
import { type HistoryMessage, type HistoryPage, isResetMarker, readHistory, readOpening } from './history';
import { agentParam } from './rows';
import { anchorOf } from './search';

const WINDOW_MESSAGES = 1000;

const idOf = (message: HistoryMessage | undefined): string | undefined => message?.__openclaw?.id;

/** The last messages of the stretch that holds this one, up to the reset that closed it, if any did. */
async function endOfStretch(
  connection: Connection,
  session: Session,
  messageId: string,
): Promise<readonly HistoryMessage[]> {
  const { sessionId = '' } = session.row;
  const { messages } = await readHistory(connection, session, {
    sessionId,
    messageId,
    limit: WINDOW_MESSAGES,
    maxChars: 1,
  });
  const last = messages.at(-1);
  const lastId = idOf(last);
  return !lastId || lastId === messageId || isResetMarker(last) ? messages : endOfStretch(connection, session, lastId);
}

/** History hides a heartbeat's messages and still numbers them. `sessions.get` has them all, so it is asked only then. */
async function firstUserAfter(
  connection: Connection,
  session: Session,
  [marker, ...shown]: readonly HistoryMessage[],
): Promise<string | undefined> {
  const firstUserIn = (messages: readonly HistoryMessage[]): string | undefined =>
    idOf(messages.find(({ role }) => role === 'user'));
  const seq = marker?.__openclaw?.seq ?? 0;
  if (shown[0]?.__openclaw?.seq === seq + 1) return firstUserIn(shown);
  const { totalMessages = 0 } = await readHistory(connection, session, { offset: 0, limit: 1, maxChars: 1 });
  if (totalMessages <= seq) return firstUserIn(shown);
  const params = { key: session.key, ...agentParam(session), limit: totalMessages };
  const { messages } = await connection.request<HistoryPage>('sessions.get', params);
  return firstUserIn(messages.slice(messages.findLastIndex(isResetMarker) + 1));
}

async function beforeLastReset(
  connection: Connection,
  session: Session,
): Promise<(ForkPoint & { resetId?: string; keptIds: unknown[] }) | undefined> {
  const opening = await readOpening(connection, session);
  const at = opening.findLastIndex(isResetMarker);
  if (at < 0) return undefined;
  const { agentId, key } = session;
  return {
    ...{ owner: key, holder: { agentId, key }, isClosed: true, leftOut: 0 },
    beforeId: await firstUserAfter(connection, session, opening.slice(at)),
    extent: { endedAtMs: amountOf(opening[at]?.timestamp) ?? 0 },
    resetId: idOf(opening[at]),
    keptIds: opening.slice(0, at).map(idOf),
  };
}

/** A conversation that a restore replaced is the present one of the fork that keeps it. */
async function inKeptFork(
  connection: Connection,
  owner: Session,
  all: readonly Session[],
  messageId: string,
): Promise<ForkPoint> {
  for (const fork of all.filter(({ key, row }) => keptFor(key, row) === owner.key)) {
    const last = (await endOfStretch(connection, fork, messageId).catch(() => [])).at(-1);
    const lastId = idOf(last);
    if (lastId && !isResetMarker(last)) return keptPoint(owner.key, fork, lastId);
  }
  throw new Failure('refused', reason('restore.no.superseded'));
}

/** History cannot be walked forwards across a reset, so of the stretches in a transcript only the latest can be cut out. */
export async function forkPointOverSocket(
  connection: Connection,
  all: readonly Session[],
  target: Session,
  id: string,
): Promise<ForkPoint> {
  if (id === PREVIOUS) {
    const point = await beforeLastReset(connection, target);
    if (!point) throw new Failure('not-found', reason('restore.no.previous', { key: target.key }));
    return point;
  }
  const anchor = anchorOf(id);
  if (!anchor) throw new Failure('not-found', reason('restore.no.older'));
  const owner = [target, ...all].find(({ agentId, key }) => agentId === anchor.agentId && key === anchor.key);
  if (!owner) throw new Failure('refused', reason('restore.no.deleted'));
  const [sessionId = '', messageId = ''] = anchor.itemId.split('/');
  if (sessionId !== owner.row.sessionId) return inKeptFork(connection, owner, all, messageId);

  const point = await beforeLastReset(connection, owner);
  if (point?.keptIds.includes(messageId)) return point;
  const end = await endOfStretch(connection, owner, messageId);
  const last = end.at(-1);
  if (point && idOf(last) === point.resetId) {
    const own = end.slice(end.slice(0, -1).findLastIndex(isResetMarker) + 1, -1);
    return { ...point, leftOut: leftOutOf(own.toReversed()), extent: { ids: own.flatMap((each) => idOf(each) ?? []) } };
  }
  if (!last) throw new Failure('refused', reason('restore.no.unopened'));
  const isEarlier = isResetMarker(last);
  throw new Failure(
    'refused',
    isEarlier ? reason('restore.no.older') : reason('archive.isCurrent', { sessionId, key: owner.key }),
  );
}
