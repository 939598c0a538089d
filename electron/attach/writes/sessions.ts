import type { Input } from '../../../shared/api';
import { PREVIOUS } from '../../../shared/api/archive';
import type { ResetOutcome } from '../../../shared/api/sessions';
import { requireModel, sessionModel } from '../../../shared/config/models';
import { Failure, toFailure } from '../../../shared/failure';
import { isMainKey } from '../../../shared/routing/keys';
import type { Session } from '../../../shared/sessions/row';
import { reason } from '../../../shared/words';
import { readLastShown } from '../../sources/socket/history';
import { nameOf } from '../../sources/socket/rows';
import { requireRules } from '../../sources/views';
import type { ShownSession, WritesOf, Writing } from './writing';
import { catchUp, deleteSession, findOnGateway, patchModel, patchSession, resetOnGateway } from './writing';

const RESETS_NOTED = 5000;

export async function resetSession(
  writing: Writing,
  { model: modelName, ...ref }: Input<'sessions.reset'>,
): Promise<ResetOutcome> {
  const { connection, source, notes, switches } = writing;
  const { forks } = connection.dialect;
  const session = await findOnGateway(writing, ref);
  const { agentId, key, row } = session;
  // The gateway would take a model that does not exist, and its own `/new <model>` would run a turn.
  const model = modelName ? requireModel(requireRules(source), agentId, modelName).ref : undefined;
  const last = forks ? await readLastShown(connection, session).catch(() => undefined) : undefined;
  if (model) await patchModel(writing, session, { model });
  const entry = await resetOnGateway(writing, session, model ? 'new' : 'reset');
  const { sessionId: previousSessionId = null } = row;
  if (!forks && previousSessionId) {
    // Without the note the Archive only has to guess at the cause.
    await notes
      .update(({ resets }) => ({ resets: [...resets, previousSessionId].slice(-RESETS_NOTED) }))
      .catch(() => {});
  }
  await catchUp(source, session);
  const after = { agentId, key, row: entry };
  return {
    ...{ agentId, sessionKey: key, sessionId: entry.sessionId ?? '', previousSessionId, archive: null },
    model: model ?? sessionModel(source.rules.config, agentId, row)?.ref ?? null,
    ...(last &&
      !last.isReset && { undoId: switches.add({ after, before: PREVIOUS, choices: model ? row : undefined }) }),
  };
}

export function sessionWrites(
  writing: Writing,
): WritesOf<`sessions.${'reset' | 'rename' | 'pin' | 'unshelve' | 'delete'}`> {
  const { connection, source } = writing;

  /** Finds every session before any is changed, so that one bad name changes nothing. */
  async function forEach(refs: readonly ShownSession[], act: (session: Session) => Promise<unknown>): Promise<number> {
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
    'sessions.reset': (input) => resetSession(writing, input),

    'sessions.unshelve': async ({ sessions }) => {
      await forEach(sessions, (session) => patchSession(connection, session, { archived: false }));
      return null;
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
  };
}
