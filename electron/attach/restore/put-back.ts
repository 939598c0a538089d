import { type ForkPoint, isWithin, keptFor, type Shown } from '../../../shared/archive/forks';
import { attempt, Failure } from '../../../shared/failure';
import { isFresh } from '../../../shared/lifecycle/next-reset';
import { sessionName } from '../../../shared/sessions/name';
import type { Session, SessionName, SessionRow } from '../../../shared/sessions/row';
import { wallTime } from '../../../shared/time/zone';
import { type Reason, reason, say } from '../../../shared/words';
import { sessionsIn } from '../../sources/views';
import { hasActiveRun } from '../stale-runs';
import { catchUp, exactReset, patchSession, resetOnGateway, type Writing } from '../writes/writing';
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
  apart?: readonly Reason[];
}>;

/** `choices` is a row whose model and thinking level the session is to have. With `keptUpTo`, a fork has all up to that message. */
type Request = Readonly<{ session: Session; point: ForkPoint; choices?: SessionRow; keptUpTo?: string }>;

function labelFor({ source: { clock } }: Writing, { key, row }: Session, use: 'kept' | 'apart'): string {
  const name = [...say(sessionName(key, row))].slice(0, NAME_CHARS).join('');
  return say(reason(`restore.label.${use}`, { name, time: wallTime(clock.nowMs(), clock.zone).slice(0, 19) }));
}

/** The gateway would replace a running session's transcript, and then be unable to stop its turn. */
export async function assertIdle({ connection, source }: Writing, session: Session): Promise<void> {
  if (await hasActiveRun(connection, source, session)) throw new Failure('refused', reason('restore.running'));
}

/** One fork is enough, however often the same conversation is replaced. */
async function keep(writing: Writing, forks: Forks, session: Session, last: Shown): Promise<ForkPoint> {
  let holder: SessionName | undefined;
  for (const each of sessionsIn(writing.source.storesAsLastRead())) {
    if (keptFor(each.key, each.row) === session.key && (await lastShown(writing, each))?.id === last.id) holder = each;
  }
  holder ??= await forks.keep(session, labelFor(writing, session, 'kept'));
  return { owner: session.key, holder, isClosed: false, leftOut: 0, extent: { ids: [last.id] } };
}

/** A copy brings its parent's model and thinking level with it. */
async function reinstate({ connection }: Writing, session: Session, choices: SessionRow): Promise<Session> {
  const settingsOf = ({ providerOverride, modelOverride, thinkingLevel = null }: SessionRow): object => ({
    model: modelOverride ? [providerOverride, modelOverride].filter(Boolean).join('/') : null,
    thinkingLevel,
  });
  const wanted = settingsOf(choices);
  if (JSON.stringify(wanted) === JSON.stringify(settingsOf(session.row))) return session;
  // The conversation is back either way, and the table shows the model that it has.
  return patchSession(connection, session, wanted).catch(() => session);
}

async function replace(writing: Writing, session: Session, copy: SessionName, lastId: string): Promise<Session> {
  // A copy leaves the session's times alone, so it would roll over at its next turn, or idle out early.
  const { reset, row } = await exactReset(writing, session);
  if (reset && (reset.cause === 'idle' || !isFresh(reset, writing.source.clock.nowMs())))
    await resetOnGateway(writing, session);
  const replaced = await copyInto(writing, session, copy);
  if (replaced.row.sessionId === row.sessionId || (await lastShown(writing, session))?.id !== lastId)
    throw new Failure('refused', reason('restore.notInHistory'));
  return replaced;
}

async function play(writing: Writing, forks: Forks, request: Request): Promise<PutBack> {
  const { connection } = writing;
  const { session, point, keptUpTo } = request;
  const choices = request.choices ?? (await exactReset(writing, session)).row;
  const before = await lastShown(writing, session);
  const copy = await forks.copyOf(point);
  const last = await lastShown(writing, copy);
  if (!last || !isWithin(point, last)) throw new Failure('refused', reason('restore.badCopy'));

  const dropsOnlyReset = point.holder.key === session.key && !point.beforeId;
  const kept =
    before && !dropsOnlyReset && before.id !== keptUpTo ? await keep(writing, forks, session, before) : undefined;
  await assertIdle(writing, session);
  if ((await lastShown(writing, session))?.id !== before?.id)
    throw new Failure('conflict', reason('home.sessionChanged'));

  const replaced = await attempt(() => replace(writing, session, copy, last.id));
  if (replaced.ok) return { session: await reinstate(writing, replaced.value, choices), last, kept };
  if (replaced.error.code === 'unreachable') throw new Failure('unreachable', replaced.error.reason);

  const label = labelFor(writing, session, 'apart');
  await forks.release(copy);
  const { entry } = await connection.request<{ entry: SessionRow }>('sessions.patch', { key: copy.key, label });
  const isAsBefore = async (): Promise<boolean> => (await lastShown(writing, session))?.id === before?.id;
  if (kept && !(await isAsBefore())) await attempt(() => copyInto(writing, session, kept.holder));
  const apart = [reason('restore.openedApart', { label, problem: replaced.error.reason })];
  if (kept && !(await isAsBefore())) apart.push(reason('restore.notPutBack'));
  return { session: { ...copy, row: entry }, last, kept, apart };
}

/**
 * Has OpenClaw replace a session's transcript by a copy that ends with an earlier conversation. That use of
 * `sessions.create` is not documented, so the copy is checked before the session is touched, and the session after.
 */
export async function putBack(writing: Writing, request: Request): Promise<PutBack> {
  await assertIdle(writing, request.session);
  const forks = new Forks(writing);
  try {
    return await play(writing, forks, request);
  } finally {
    await forks.close();
    await catchUp(writing.source);
  }
}
