import PQueue from 'p-queue';
import type { Input } from '../../../shared/api';
import type { RestoreCheck, RestoreOutcome } from '../../../shared/api/archive';
import type { UndoneSwitch } from '../../../shared/api/sessions';
import { dropsOnlyReset, type ForkPoint } from '../../../shared/archive/forks';
import { Failure } from '../../../shared/failure';
import type { Session } from '../../../shared/sessions/row';
import { reachOf } from '../../../shared/turn/reach';
import { type Reason, reason } from '../../../shared/words';
import { sceneOfSource } from '../../sources/views';
import { RESTORE_TESTED_ON } from '../dialect';
import { lastShown } from '../restore/forks';
import { assertIdle, putBack } from '../restore/put-back';
import { rewindOnGateway, switchBack } from '../restore/rewind';
import { catchUp, exactReset, findOnGateway, resetOnGateway, type WritesOf, type Writing } from './writing';

async function forkPoint({ source }: Writing, session: Session, id: string | ForkPoint): Promise<ForkPoint> {
  if (!source.forkPoint) throw new Failure('read-only', reason('attach.no.restore'));
  const point = typeof id === 'string' ? await source.forkPoint(session, id) : id;
  if (session.row.archivedAt != null) throw new Failure('refused', reason('restore.no.shelved'));
  return point;
}

function leftOutWarnings({ leftOut: amount }: ForkPoint): Reason[] {
  return amount > 0 ? [reason('restore.leftOut', { amount })] : [];
}

async function check(writing: Writing, request: Input<'archive.checkRestore'>): Promise<RestoreCheck> {
  const point = await forkPoint(writing, await findOnGateway(writing, request), request.sessionId);
  const version = writing.connection.hello?.server.version ?? '';
  const untested = RESTORE_TESTED_ON.includes(version)
    ? []
    : [reason('restore.untested', { version, tested: RESTORE_TESTED_ON.join(', ') })];
  const notes = dropsOnlyReset(point, request.key) ? [] : [reason('restore.keepsFork')];
  return { notes, warnings: [...untested, ...leftOutWarnings(point)] };
}

async function restore(writing: Writing, request: Input<'archive.restore'>): Promise<RestoreOutcome> {
  const { source, switches } = writing;
  const shown = await findOnGateway(writing, request);
  const { agentId, key } = shown;
  const point = await forkPoint(writing, shown, request.sessionId);
  if (point.owner !== key && !request.force)
    throw new Failure('refused', reason('archive.otherOwner', { owner: point.owner, key }));
  const { session, last, kept, apart } = await putBack(writing, { session: shown, point, language: request.language });
  const outcome = {
    ...{ agentId, sessionKey: session.key, sessionId: session.row.sessionId ?? '', archive: null },
    ...(kept && { keptAs: kept.holder.key }),
  };
  if (apart) return { ...outcome, previousSessionId: null, openedApart: true, warnings: [apart] };
  const { stranded, instead } = source.rules.problem
    ? { stranded: null, instead: [] }
    : reachOf(sceneOfSource(source), shown);
  const warnings = [...(stranded ? [stranded] : []), ...leftOutWarnings(point)];
  return {
    ...outcome,
    previousSessionId: shown.row.sessionId ?? null,
    undoId: switches.add({ after: session, lastId: last?.id, before: kept ?? null }),
    ...(warnings.length > 0 && { warnings, instead }),
  };
}

async function undo(writing: Writing, { undoId, language }: Input<'sessions.undo'>): Promise<UndoneSwitch> {
  const done = writing.switches.get(undoId);
  if (!done) throw new Failure('not-found', reason('undo.lapsed'));
  const { after, lastId, before, choices } = done;
  const shown = await findOnGateway(writing, { ...after, expectedSessionId: after.row.sessionId });
  // A reset keeps the id, and moves the start.
  if ((await exactReset(writing, shown)).row.sessionStartedAt !== after.row.sessionStartedAt)
    throw new Failure('conflict', reason('home.sessionChanged'));

  if (before === null) {
    await assertIdle(writing, shown);
    const hasSpoken = (await lastShown(writing, shown))?.id !== lastId;
    const { sessionId = null } = await resetOnGateway(writing, shown);
    writing.switches.remove(undoId);
    await catchUp(writing.source, shown);
    return { sessionKey: shown.key, sessionId, archive: hasSpoken ? sessionId : null };
  }
  if (typeof before === 'object' && 'leafId' in before) {
    const undone = await switchBack(writing, shown, before, lastId);
    writing.switches.remove(undoId);
    return undone;
  }
  const point = await forkPoint(writing, shown, before);
  const { session, kept, apart } = await putBack(writing, {
    session: shown,
    point,
    choices,
    keptUpTo: lastId,
    language,
  });
  writing.switches.remove(undoId);
  if (apart) throw new Failure('refused', apart);
  return {
    sessionKey: session.key,
    sessionId: session.row.sessionId ?? null,
    archive: kept?.holder.key ?? null,
    warnings: leftOutWarnings(point),
  };
}

export function restoreWrites(writing: Writing): WritesOf<'archive' | 'sessions.rewind' | 'sessions.undo'> {
  const oneAtATime = new PQueue({ concurrency: 1 });
  return {
    'archive.checkRestore': (request) => check(writing, request),
    'archive.restore': (request) => oneAtATime.add(() => restore(writing, request)),
    'sessions.rewind': (request) => oneAtATime.add(() => rewindOnGateway(writing, request)),
    'sessions.undo': (request) => oneAtATime.add(() => undo(writing, request)),
  };
}
