import type { Config } from '../config/schema';
import { isFresh, nextReset, type ResetStatus } from '../lifecycle/next-reset';
import { isAutomated, parseKey } from '../routing/keys';
import { sessionName } from '../sessions/name';
import { sessionHandle } from '../sessions/row';
import type { Pause } from '../time/pause';
import type { Moment } from '../time/zone';
import type { Text } from '../words';
import type { DraftSession } from './session';

export type ResetChange = Readonly<{
  handle: string;
  key: string;
  name: Text;
  automated: boolean;
  before: ResetStatus;
  after: ResetStatus;
}>;

export type ResetEffects = Readonly<{
  /** Alive now, and past their time under the draft. */
  expire: ResetChange[];
  /** Past their time now, but no message has ended them yet, so the draft lets them go on. */
  revive: ResetChange[];
  move: ResetChange[];
}>;

/** People's chats come first, then the most recently used. */
export async function resetEffects(
  config: Config,
  draft: Config,
  sessions: readonly DraftSession[],
  { nowMs, zone }: Moment,
  pause?: Pause,
): Promise<ResetEffects> {
  const changes: ResetChange[] = [];
  for (const session of sessions.toSorted((a, b) => b.times.lastInteractionAt - a.times.lastInteractionAt)) {
    await pause?.();
    const before = nextReset(config, session, session.times, zone);
    const after = nextReset(draft, session, session.times, zone);
    if (before.dueAt === after.dueAt) continue;
    const { key, row } = session;
    const parsed = parseKey(key);
    const name = sessionName(key, row, parsed);
    changes.push({ handle: sessionHandle(session), key, name, automated: isAutomated(parsed.kind), before, after });
  }
  changes.sort((a, b) => Number(a.automated) - Number(b.automated));
  const where = (freshBefore: boolean, freshAfter: boolean): ResetChange[] =>
    changes.filter(
      ({ before, after }) => isFresh(before, nowMs) === freshBefore && isFresh(after, nowMs) === freshAfter,
    );
  return { expire: where(true, false), revive: where(false, true), move: where(true, true) };
}
