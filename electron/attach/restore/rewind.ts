import type { Input } from '../../../shared/api';
import type { RewindOutcome, UndoneSwitch } from '../../../shared/api/sessions';
import { planRewind } from '../../../shared/context/rewind';
import { Failure } from '../../../shared/failure';
import type { Session } from '../../../shared/sessions/row';
import { reason } from '../../../shared/words';
import { readLatestIds } from '../../sources/socket/history';
import { agentParam } from '../../sources/socket/rows';
import { itemsBackward } from '../../sources/walk';
import { catchUp, findOnGateway, patchSession, type Writing } from '../writes/writing';
import { lastShown } from './forks';
import { assertIdle } from './put-back';
import type { LeftBranch } from './switches';

function named(session: Session): object {
  return { sessionKey: session.key, ...agentParam(session) };
}

async function presentBranch(writing: Writing, session: Session): Promise<LeftBranch | undefined> {
  type Listed = Readonly<{ branches: readonly Readonly<{ leafEntryId: string; active?: boolean }>[] }>;
  const { branches } = await writing.connection.request<Listed>('sessions.branches.list', named(session));
  const leafId = branches.find(({ active }) => active)?.leafEntryId;
  return leafId ? { leafId, shownId: (await lastShown(writing, session))?.id } : undefined;
}

/** The gateway reports success also where it has done nothing, as across a reset. So its history decides. */
export async function rewindOnGateway(writing: Writing, request: Input<'sessions.rewind'>): Promise<RewindOutcome> {
  const { connection, source, switches } = writing;
  const shown = await findOnGateway(writing, request);
  await assertIdle(writing, shown);
  const { target } = await planRewind(itemsBackward(source, shown), request.itemId);
  const left = await presentBranch(writing, shown);
  await connection.request('sessions.rewind', { ...named(shown), entryId: target.entryId });
  try {
    const lastId = (await lastShown(writing, shown))?.id;
    const isUnchanged = lastId === left?.shownId || (await readLatestIds(connection, shown)).includes(target.entryId);
    if (isUnchanged) throw new Failure('refused', reason('rewind.notInHistory'));
    const after = await patchSession(connection, await findOnGateway(writing, shown), {});
    const undoId = left && switches.add({ after, lastId, before: left });
    return { sessionKey: shown.key, sessionId: after.row.sessionId ?? '', undoId };
  } finally {
    await catchUp(source, shown);
  }
}

/** What was said since stays in the transcript that the switch leaves behind. */
export async function switchBack(
  writing: Writing,
  session: Session,
  { leafId, shownId }: LeftBranch,
  rewoundToId: string | undefined,
): Promise<UndoneSwitch> {
  await assertIdle(writing, session);
  const hasSpoken = (await lastShown(writing, session))?.id !== rewoundToId;
  await writing.connection.request('sessions.branches.switch', { ...named(session), leafEntryId: leafId });
  const isBack = (await lastShown(writing, session))?.id === shownId;
  await catchUp(writing.source, session);
  if (!isBack) throw new Failure('refused', reason('restore.notInHistory'));
  const { sessionId = null } = (await findOnGateway(writing, session)).row;
  return { sessionKey: session.key, sessionId, archive: hasSpoken ? (session.row.sessionId ?? null) : null };
}
