import type { Emit, Operations } from '../../../shared/api';
import type { Handlers } from '../../../shared/api/operation';
import type { ModelSetting, SessionRef } from '../../../shared/api/sessions';
import type { GatewayCall } from '../../../shared/attach/capabilities';
import { Failure } from '../../../shared/failure';
import { nextReset, type ResetStatus } from '../../../shared/lifecycle/next-reset';
import { sessionTimes } from '../../../shared/lifecycle/times';
import { requireSession, type Session, type SessionName, type SessionRow } from '../../../shared/sessions/row';
import { amountOf } from '../../../shared/values';
import { reason } from '../../../shared/words';
import type { OutsideNotes } from '../../home/outside-notes';
import type { HeldPlans } from '../../maintenance/held-plans';
import type { UndoableSwitches } from '../../records/undo';
import type { Connection } from '../../sources/socket/connection';
import { agentParam, describeSession, nameOf } from '../../sources/socket/rows';
import type { SessionSource } from '../../sources/source';
import type { GatewayConnection } from '../connection';
import type { GatewaySwitch } from '../restore/switches';
import type { Services } from '../services';
import type { TurnWatcher } from '../watch-turns';

/** What a call to the gateway works with. `source` may be the home's files. `place` names the gateway in the notes. */
export type Writing = Readonly<{
  connection: GatewayConnection;
  source: SessionSource;
  plans: HeldPlans;
  emit: Emit;
  notes: OutsideNotes;
  place: string;
  switches: UndoableSwitches<GatewaySwitch>;
  turns: TurnWatcher;
  services: Services;
}>;

/** The handlers of a domain, or of the operations that are named. */
export type WritesOf<Name extends string> = Handlers<
  Pick<Operations, Extract<GatewayCall, Name | `${Name}.${string}`>>
>;

export type ShownSession = SessionRef & Readonly<{ expectedSessionId?: string }>;

/** As the gateway has it now. Ask before every action: a patch or a reset of an unknown key would create it. */
export async function findOnGateway({ connection, source }: Writing, ref: ShownSession): Promise<Session> {
  const { config } = source.rules;
  const name = nameOf(config, ref);
  const session = await describeSession(connection, config, name);
  return requireSession(session ?? name, session?.row, ref.expectedSessionId);
}

/** Brings clients up to date. If the socket has just closed, the next one lists everything anyway. */
export function catchUp(source: SessionSource, only?: SessionName): Promise<void> {
  return source.refresh(only).catch(() => {});
}

/** Gives the session with its row as stored, which has fields that a listed one lacks. */
export async function patchSession(
  connection: Pick<Connection, 'dialect' | 'request'>,
  session: Session,
  change: object,
): Promise<Session> {
  const guard = connection.dialect.guard(session.row.sessionId);
  const params = { key: session.key, ...agentParam(session), ...guard, ...change };
  return { ...session, row: (await connection.request<{ entry: SessionRow }>('sessions.patch', params)).entry };
}

/** For that session alone, which the gateway may see to only if the caller is no admin. */
export async function patchModel(
  { connection, source }: Writing,
  session: Session,
  change: Partial<ModelSetting>,
): Promise<Session> {
  const scope = source.rules.config.agents?.defaults?.modelSelectionScope;
  const spreads = scope ? scope !== 'session' : connection.dialect.spreadsModels;
  const { model, thinkingLevel } = change;
  if (!spreads || !model) return patchSession(connection, session, change);
  const changed = await patchSession({ dialect: connection.dialect, request: connection.requestAsWriter }, session, {
    model,
  });
  // 2026.8 takes a level only from an admin.
  return thinkingLevel === undefined ? changed : patchSession(connection, session, { thinkingLevel });
}

/** The socket tells the times that resets count from only in answer to a write, so this is for when one is about to follow. */
export async function exactReset(
  { connection, source }: Writing,
  session: Session,
): Promise<Readonly<{ row: SessionRow; reset: ResetStatus | null }>> {
  const { rules, clock } = source;
  const { row } = await patchSession(connection, session, {});
  const times = sessionTimes(row, clock.nowMs(), () => source.stateOf(session)?.times.startedAt);
  return { row, reset: rules.problem ? null : nextReset(rules.config, session, times, clock.zone) };
}

/** Gives the row as stored. */
export async function resetOnGateway({ connection }: Writing, session: Session, why = 'reset'): Promise<SessionRow> {
  const { dialect } = connection;
  const guard = dialect.guardsResets && dialect.guard(session.row.sessionId);
  const params = { key: session.key, ...agentParam(session), ...guard, reason: why };
  return (await connection.request<{ entry: SessionRow }>('sessions.reset', params)).entry;
}

/** The gateway refuses unless the row is still as given. It keeps the transcript, as a deleted archive. */
export async function deleteSession(connection: Connection, session: Session): Promise<void> {
  const { key, row } = session;
  const guards = { expectedSessionId: row.sessionId, expectedSessionUpdatedAt: amountOf(row.updatedAt) };
  const answer = await connection.request<{ deleted?: boolean }>('sessions.delete', {
    key,
    ...agentParam(session),
    ...guards,
  });
  if (!answer.deleted) throw new Failure('not-found', reason('home.unknownSession', { key }));
}
