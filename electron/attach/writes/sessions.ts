import { requireModel, sessionModel } from '../../../shared/config/models';
import { Failure, toFailure } from '../../../shared/failure';
import { isMainKey } from '../../../shared/routing/keys';
import type { Session, SessionRow } from '../../../shared/sessions/row';
import { amountOf } from '../../../shared/values';
import { reason } from '../../../shared/words';
import type { Connection } from '../../sources/socket/connection';
import { agentParam, nameOf } from '../../sources/socket/rows';
import { requireRules } from '../../sources/views';
import type { ShownSession, WritesOf, Writing } from './writing';
import { catchUp, findOnGateway } from './writing';

const COMPACT_TIMEOUT_MS = 600_000;

type Compaction = Readonly<{
  compacted?: boolean;
  reason?: string;
  result?: Readonly<{ tokensBefore?: number; tokensAfter?: number }>;
}>;

export async function patchSession(connection: Connection, session: Session, change: object): Promise<void> {
  const guard = connection.dialect.guard(session.row.sessionId);
  await connection.request('sessions.patch', { key: session.key, ...agentParam(session), ...guard, ...change });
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

export function sessionWrites(writing: Writing): WritesOf<'sessions' | 'chat'> {
  const { connection, source } = writing;

  /** Finds every session before any is changed, so that one bad name changes nothing. */
  async function forEach(refs: readonly ShownSession[], act: (session: Session) => Promise<void>): Promise<number> {
    const sessions: Session[] = [];
    for (const ref of refs) sessions.push(await findOnGateway(writing, ref));
    let done = 0;
    try {
      for (const session of sessions) {
        await act(session);
        done++;
      }
      return done;
    } catch (error) {
      if (done === 0) throw error;
      const { code, reason: problem } = toFailure(error);
      throw new Failure(code, reason('attach.partly', { done, total: sessions.length, problem }));
    } finally {
      await catchUp(source, sessions.length === 1 ? sessions[0] : undefined);
    }
  }

  return {
    'sessions.reset': async ({ model: modelName, ...ref }) => {
      const session = await findOnGateway(writing, ref);
      const { agentId, key, row } = session;
      // The gateway would take a model that does not exist, and its own `/new <model>` would run a turn.
      const model = modelName ? requireModel(requireRules(source), agentId, modelName).ref : undefined;
      if (model) await patchSession(connection, session, { model });
      const { entry } = await connection.request<{ entry: SessionRow }>('sessions.reset', {
        ...{
          key,
          ...agentParam(session),
          ...(connection.dialect.guardsResets && connection.dialect.guard(row.sessionId)),
        },
        reason: model ? 'new' : 'reset',
      });
      await catchUp(source, session);
      return {
        agentId,
        sessionKey: key,
        sessionId: entry.sessionId ?? '',
        previousSessionId: row.sessionId ?? null,
        archive: null,
        model: model ?? sessionModel(source.rules.config, agentId, row)?.ref ?? null,
      };
    },

    'sessions.rename': async ({ label, ...ref }) => {
      await forEach([ref], (session) => patchSession(connection, session, { label: label || null }));
      return null;
    },

    'sessions.pin': async ({ sessions, pinned }) => {
      await forEach(sessions, (session) => patchSession(connection, session, { pinned }));
      return null;
    },

    'sessions.delete': async ({ sessions }) => {
      if (sessions.some((ref) => isMainKey(nameOf(source.rules.config, ref).key))) {
        throw new Failure('refused', reason('home.mainNotDeletable'));
      }
      return { deleted: await forEach(sessions, (session) => deleteSession(connection, session)) };
    },

    'chat.compact': async (ref) => {
      const session = await findOnGateway(writing, ref);
      const params = { key: session.key, ...agentParam(session) };
      const answer = await connection.request<Compaction>('sessions.compact', params, COMPACT_TIMEOUT_MS);
      if (!answer.compacted) {
        throw new Failure('refused', reason('attach.notCompacted', { detail: answer.reason ?? reason('ui.unknown') }));
      }
      await catchUp(source, session);
      return { tokensBefore: answer.result?.tokensBefore ?? null, tokensAfter: answer.result?.tokensAfter ?? null };
    },
  };
}
