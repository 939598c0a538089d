import {
  dropsOnlyReset,
  type ForkPoint,
  isWithin,
  keptFor,
  keptPoint,
  type Shown,
} from '../../../shared/archive/forks';
import { modelSettingOf } from '../../../shared/config/models';
import { attempt, Failure } from '../../../shared/failure';
import { isFresh } from '../../../shared/lifecycle/next-reset';
import { sessionName } from '../../../shared/sessions/name';
import type { Session, SessionName, SessionRow } from '../../../shared/sessions/row';
import { wallTime } from '../../../shared/time/zone';
import { type Language, type Reason, reason, say } from '../../../shared/words';
import { sessionsIn } from '../../sources/views';
import { activeRun } from '../stale-runs';
import {
  catchUp,
  exactReset,
  findOnGateway,
  patchModel,
  patchSession,
  resetOnGateway,
  type Writing,
} from '../writes/writing';
import { copyInto, Forks, lastShown } from './forks';

const NAME_CHARS = 60;

export type PutBack = Readonly<{
  /** The session that holds the conversation now, as the gateway stored it. */
  session: Session;
  /** Its last message. */
  last: Shown | undefined;
  /** Where what was replaced can be had again. */
  kept?: ForkPoint;
  /** Why `session` is not the one that was asked for. */
  apart?: Reason;
}>;

/** `choices` is a row whose model and thinking level the session is to have. With `keptUpTo`, a fork has all up to that message. */
type Request = Readonly<{
  session: Session;
  point: ForkPoint;
  choices?: SessionRow;
  keptUpTo?: string;
  language?: Language;
}>;

function labelFor(
  { source: { clock } }: Writing,
  { session: { key, row }, language }: Request,
  use: 'kept' | 'apart',
): string {
  const name = [...say(sessionName(key, row), language)].slice(0, NAME_CHARS).join('');
  return say(
    reason(`restore.label.${use}`, { name, time: wallTime(clock.nowMs(), clock.zone).slice(0, 19) }),
    language,
  );
}

/** The gateway would replace a running session's transcript, and then be unable to stop its turn. */
export async function assertIdle({ connection, source }: Writing, session: Session): Promise<void> {
  if (await activeRun(connection, source, session)) throw new Failure('refused', reason('restore.running'));
}

/** One fork is enough, however often the same conversation is replaced. */
async function keep(writing: Writing, forks: Forks, request: Request, last: Shown): Promise<ForkPoint> {
  const { session } = request;
  let holder: SessionName | undefined;
  for (const each of sessionsIn(writing.source.storesAsLastRead())) {
    if (keptFor(each.key, each.row) === session.key && (await lastShown(writing, each))?.id === last.id) holder = each;
  }
  holder ??= await forks.keep(session, labelFor(writing, request, 'kept'));
  return keptPoint(session.key, holder, last.id);
}

/** Gives the session that row's model and thinking level. */
async function choose(writing: Writing, session: Session, choices: SessionRow): Promise<Session> {
  const { config } = writing.source.rules;
  const [wanted, has] = [modelSettingOf(config, { ...session, row: choices }), modelSettingOf(config, session)];
  const change = {
    ...(wanted.model !== has.model && { model: wanted.model }),
    ...(wanted.thinkingLevel !== has.thinkingLevel && { thinkingLevel: wanted.thinkingLevel }),
  };
  // A model that is no longer allowed must not cost the restore. The table shows the one that the session has.
  return Object.keys(change).length > 0 ? patchModel(writing, session, change).catch(() => session) : session;
}

async function assertUntouched(writing: Writing, session: Session, isAsLeft: (last?: Shown) => boolean): Promise<void> {
  await assertIdle(writing, session);
  if (!isAsLeft(await lastShown(writing, session))) throw new Failure('conflict', reason('home.sessionChanged'));
}

async function replace(writing: Writing, session: Session, copy: SessionName, last: Shown): Promise<Session> {
  const replaced = await copyInto(writing, session, copy);
  if (replaced.row.sessionId === session.row.sessionId || (await lastShown(writing, session))?.id !== last.id)
    throw new Failure('refused', reason('restore.notInHistory'));
  return replaced;
}

async function play(writing: Writing, forks: Forks, request: Request): Promise<PutBack> {
  const { session, point, keptUpTo } = request;
  const { connection, source } = writing;
  const { row, reset } = await exactReset(writing, session);
  const before = await lastShown(writing, session);
  const copy = await forks.copyOf(point);
  const last = await lastShown(writing, copy);
  if (!last || !isWithin(point, last)) throw new Failure('refused', reason('restore.badCopy'));
  // The session will take the copy's model and thinking level.
  await choose(writing, await findOnGateway(writing, copy), row);

  const needsKeeping = before && !dropsOnlyReset(point, session.key) && before.id !== keptUpTo;
  const kept = needsKeeping ? await keep(writing, forks, request, before) : undefined;
  await assertUntouched(writing, session, (now) => now?.id === before?.id);
  // A copy leaves the session's times alone, so it would roll over at its next turn, or idle out early.
  if (reset && (reset.cause === 'idle' || !isFresh(reset, source.clock.nowMs()))) {
    await resetOnGateway(writing, session);
    await assertUntouched(writing, session, (now) => now?.isReset !== false);
  }

  const replaced = await attempt(() => replace(writing, session, copy, last));
  if (replaced.ok) return { session: replaced.value, last, kept };
  if (replaced.error.code === 'unreachable') throw new Failure('unreachable', replaced.error.reason);

  const label = labelFor(writing, request, 'apart');
  await forks.release(copy);
  const apart = await patchSession(connection, { ...copy, row: {} }, { label });
  const isAsBefore = async (): Promise<boolean> => (await lastShown(writing, session))?.id === before?.id;
  if (kept && !(await isAsBefore())) await attempt(() => copyInto(writing, session, kept.holder));
  const why = replaced.error.reason;
  const problem = kept && !(await isAsBefore()) ? reason('restore.notPutBack', { why }) : why;
  return { session: apart, last, kept, apart: reason('restore.openedApart', { label, problem }) };
}

/**
 * Has OpenClaw replace a session's transcript by a copy that ends with an earlier conversation. That use of
 * `sessions.create` is not documented, so the copy is checked before the session is touched, and the session after.
 */
export async function putBack(writing: Writing, request: Request): Promise<PutBack> {
  const { session, choices = session.row } = request;
  await assertIdle(writing, session);
  // First, since the gateway refuses a fork that is too large for the session's model.
  const chosen = await choose(writing, session, choices);
  const forks = new Forks(writing);
  try {
    return await play(writing, forks, request);
  } catch (error) {
    await choose(writing, chosen, session.row);
    throw error;
  } finally {
    await forks.close();
    await catchUp(writing.source);
  }
}
