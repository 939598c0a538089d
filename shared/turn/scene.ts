import type { Config } from '../config/schema';
import type { SessionTimes } from '../lifecycle/times';
import type { Address } from '../routing/address';
import type { Dock } from '../routing/dock';
import type { ReplyRoute } from '../routing/reply-route';
import { type Session, type SessionName, type SessionRow, sessionHandle } from '../sessions/row';
import type { Moment } from '../time/zone';

export type SessionState = Readonly<{
  row: SessionRow;
  times: SessionTimes;
  /** Those that count: their ids are still linked. */
  docks?: readonly Dock[];
  /** Its last run was cut short, and left more in the transcript than the row knows of. */
  cutShort?: boolean;
}>;

/** All that the next turn depends on: the rules, the time and the sessions. */
export type Scene = Moment & Readonly<{ config: Config; find(session: SessionName): SessionState | undefined }>;

/** A whole route, or `last` for wherever the session replies. Half a route is `last`, if that fits the half. */
export type Addressee = Partial<ReplyRoute> | 'last';

/** A heartbeat, a webhook, a cron job or a model's test. With no `deliverTo`, its answer is only recorded. */
export type SystemSource = Readonly<{ session: SessionName; anew?: boolean; deliverTo?: Addressee }>;

/** `resets`: the message is `/new` or the like. The operator writes in the window. */
export type TurnSource =
  | Readonly<{ kind: 'person'; address: Address; resets?: boolean }>
  | Readonly<{ kind: 'operator'; session: SessionName; resets?: boolean }>
  | (Readonly<{ kind: 'system' }> & SystemSource);

export function sceneOf(config: Config, sessions: readonly (Session & SessionState)[], moment: Moment): Scene {
  // Many a scene is never asked for a session.
  let byHandle: ReadonlyMap<string, SessionState> | undefined;
  const find: Scene['find'] = (name) => {
    byHandle ??= new Map(sessions.map((session) => [sessionHandle(session), session]));
    return byHandle.get(sessionHandle(name));
  };
  return { ...moment, config, find };
}
