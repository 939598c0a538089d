import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { type ForkPoint, forkKey, type Shown } from '../../../shared/archive/forks';
import { attempt } from '../../../shared/failure';
import type { Session, SessionName, SessionRow } from '../../../shared/sessions/row';
import { MINUTE_MS } from '../../../shared/time/units';
import { amountOf, isRecord } from '../../../shared/values';
import type { ForkNote } from '../../home/outside-notes';
import { readLastShown } from '../../sources/socket/history';
import { agentParam, describeSession } from '../../sources/socket/rows';
import { sessionsIn } from '../../sources/views';
import { isAlive, ownStartTime } from '../../store/processes';
import { catchUp, deleteSession, patchSession, type Writing } from '../writes/writing';

/** A fork has been seen to take 20 s under load. */
const FORK_TIMEOUT_MS = 2 * MINUTE_MS;
const REBUILD_TRIES = 20;
const REBUILD_WAIT_MS = 500;

/** The restores of this process that are under way, whose forks are not left over. */
const underWay = new Set<string>();

/** Straight after a fork, the gateway may refuse its history while it rebuilds that. */
export async function lastShown({ connection }: Writing, session: SessionName): Promise<Shown | undefined> {
  for (let tries = 1; ; tries++) {
    try {
      return await readLastShown(connection, session);
    } catch (error) {
      if (tries === REBUILD_TRIES || connection.problem) throw error;
      await delay(REBUILD_WAIT_MS);
    }
  }
}

/** Gives `target` a copy of the parent's transcript. If it exists, its name and reply route stay. */
export async function copyInto(
  { connection }: Writing,
  target: SessionName,
  parent: SessionName,
  more: object = {},
): Promise<Session> {
  const { agentId, key } = target;
  const params = { key, agentId, parentSessionKey: parent.key, fork: true, ...more };
  const { entry } = await connection.request<{ entry: SessionRow }>('sessions.create', params, FORK_TIMEOUT_MS);
  return { agentId, key, row: entry };
}

function cutAt({ source }: Writing, entryId: string): Session[] {
  return sessionsIn(source.storesAsLastRead()).filter(
    ({ row: { forkSource } }) => isRecord(forkSource) && forkSource.entryId === entryId,
  );
}

/** The forks that the gateway made for a call whose answer never came. */
async function untoldForks(
  writing: Writing,
  { entryId, others, atMs }: NonNullable<ForkNote['awaited']>,
): Promise<Session[]> {
  await writing.source.refresh();
  return cutAt(writing, entryId).filter(
    ({ key, row }) => !others.includes(key) && (amountOf(row.createdAt) ?? Infinity) < atMs + FORK_TIMEOUT_MS,
  );
}

/** Deletes what the note names, unless somebody has written in it, and then the note. */
async function tidy(writing: Writing, { id, temporary, kept, awaited }: ForkNote): Promise<void> {
  const { connection, source, notes } = writing;
  const describe = (name: SessionName): Promise<Session | undefined> =>
    describeSession(connection, source.rules.config, name);
  const untold = awaited ? await untoldForks(writing, awaited) : [];
  const spare = kept && (await describe(kept));
  if (spare && spare.row.archivedAt == null) await patchSession(connection, spare, { archived: true });
  const remove = async (name: SessionName): Promise<void> => {
    const fork = await describe(name);
    if (fork && fork.row.lastInteractionAt === undefined) await deleteSession(connection, fork);
  };
  await Promise.all([...temporary, ...untold].map(remove));
  await notes.update(({ forks }) => ({ forks: forks.filter((note) => note.id !== id) }));
}

/** Tidies up after restores that a crash or a lost connection cut short. What fails is tried at the next connection. */
export async function removeLeftForks(writing: Writing): Promise<void> {
  const { source, notes, place } = writing;
  for (const note of notes.read().forks) {
    const { id, pid, startTime, temporary } = note;
    if (pid === process.pid ? underWay.has(id) : isAlive(pid, startTime)) continue;
    // One gateway can be reached by its folder and by several addresses.
    if (note.place !== place && !temporary.some((name) => source.stateOf(name))) continue;
    await attempt(() => tidy(writing, note));
    await catchUp(source);
  }
}

/** The forks of one restore. Each is noted outside the home before it is asked for. */
export class Forks {
  private note: ForkNote;

  constructor(private readonly writing: Writing) {
    this.note = {
      id: randomUUID().slice(0, 13),
      place: writing.place,
      pid: process.pid,
      startTime: ownStartTime,
      temporary: [],
    };
    underWay.add(this.note.id);
  }

  /** A temporary session whose transcript ends with the conversation. */
  async copyOf({ holder, beforeId, isClosed }: ForkPoint): Promise<SessionName> {
    const parent = beforeId ? await this.cutBefore(holder, beforeId) : holder;
    if (beforeId && !isClosed) return parent;
    const copy = this.named(holder, 'copy');
    await this.save({ temporary: [...this.note.temporary, copy] });
    await copyInto(this.writing, copy, parent, isClosed ? { forkFrom: 'last-completed' } : {});
    return copy;
  }

  /** A shelved session with all of this one's transcript. */
  async keep(session: SessionName, label: string): Promise<SessionName> {
    const kept = this.named(session, 'kept');
    await this.save({ kept });
    await patchSession(this.writing.connection, await copyInto(this.writing, kept, session, { label }), {
      archived: true,
    });
    await this.save({ kept: undefined });
    return kept;
  }

  /** It is to stay. */
  release({ key }: SessionName): Promise<void> {
    return this.save({ temporary: this.note.temporary.filter((each) => each.key !== key) });
  }

  async close(): Promise<void> {
    await attempt(() => tidy(this.writing, this.note));
    underWay.delete(this.note.id);
  }

  private async cutBefore(holder: SessionName, entryId: string): Promise<SessionName> {
    const { connection, source } = this.writing;
    const others = cutAt(this.writing, entryId).map(({ key }) => key);
    await this.save({ awaited: { entryId, others, atMs: source.clock.nowMs() } });
    const params = { sessionKey: holder.key, ...agentParam(holder), entryId };
    const { sessionKey: key } = await connection.request<{ sessionKey: string }>(
      'sessions.fork',
      params,
      FORK_TIMEOUT_MS,
    );
    const fork = { agentId: holder.agentId, key };
    await this.save({ awaited: undefined, temporary: [...this.note.temporary, fork] });
    return fork;
  }

  private named({ agentId }: SessionName, use: 'kept' | 'copy'): SessionName {
    return { agentId, key: forkKey(agentId, use, this.note.id) };
  }

  private save(change: Partial<ForkNote>): Promise<void> {
    const note = { ...this.note, ...change };
    this.note = note;
    return this.writing.notes.update(({ forks }) => ({ forks: [...forks.filter(({ id }) => id !== note.id), note] }));
  }
}
