import { randomUUID } from 'node:crypto';
import type { OwnMessage, TurnAftermath, TurnOutcome } from '../../../shared/api/chat';
import type { SessionRef } from '../../../shared/api/sessions';
import { type ChatCommand, parseCommand } from '../../../shared/chat/commands';
import { contextReport, helpReport, statusReport } from '../../../shared/chat/reports';
import { contextBreakdown } from '../../../shared/context/breakdown';
import { Failure, toFailure } from '../../../shared/failure';
import { isFresh } from '../../../shared/lifecycle/next-reset';
import { isMainKey } from '../../../shared/routing/keys';
import { recipientId, WINDOW_CHANNEL } from '../../../shared/routing/reply-route';
import { requireSession, type Session, sessionHandle } from '../../../shared/sessions/row';
import { type Reason, reason, say } from '../../../shared/words';
import { momentOf } from '../../home/clock';
import { agentParam, describeSession, nameOf } from '../../sources/socket/rows';
import { viewOf } from '../../sources/views';
import { activeRun } from '../stale-runs';
import { resetSession } from './sessions';
import { startTurn, stopTurn, type TurnEnd } from './turns';
import { catchUp, exactReset, findOnGateway, resetOnGateway, type WritesOf, type Writing } from './writing';

const COMPACT_TIMEOUT_MS = 600_000;

type Compaction = Readonly<{
  compacted?: boolean;
  reason?: string;
  result?: Readonly<{ tokensBefore?: number; tokensAfter?: number }>;
}>;

type Sizes = Readonly<{ tokensBefore: number | null; tokensAfter: number | null }>;
type Answered = TurnAftermath & Readonly<{ outcome: TurnOutcome }>;
type Posted = Readonly<{ handle: string; answered: Promise<Answered> }>;

async function compact({ connection, source }: Writing, session: Session): Promise<Sizes> {
  const params = { key: session.key, ...agentParam(session) };
  const answer = await connection.request<Compaction>('sessions.compact', params, COMPACT_TIMEOUT_MS);
  if (!answer.compacted) {
    throw new Failure('refused', reason('attach.notCompacted', { detail: answer.reason ?? reason('ui.unknown') }));
  }
  await catchUp(source, session);
  return { tokensBefore: answer.result?.tokensBefore ?? null, tokensAfter: answer.result?.tokensAfter ?? null };
}

/** The `agent` call would hand a command to the model as text, so each is done by its own call. */
async function answerTo(
  writing: Writing,
  ref: SessionRef,
  command: Exclude<ChatCommand, { name: 'reset' }>,
): Promise<Reason> {
  const { source } = writing;
  const session = await source.find(ref);
  const view = viewOf(source, session);
  switch (command.name) {
    case 'start':
    case 'help':
      return helpReport(source.rules.config, false);
    case 'status':
      return statusReport(view, session.row, momentOf(source.clock));
    case 'context':
      return contextReport(view.context, contextBreakdown(await source.promptReport(session), view.context));
    case 'stop': {
      const { stopped, stillRunning } = await stopTurn(writing, session);
      return stillRunning ?? reason(stopped ? 'say.stopped' : 'run.none');
    }
    case 'compact':
      if (command.instructions) throw new Failure('refused', reason('attach.no.command'));
      await compact(writing, session);
      return reason('context.compacted');
    case 'dock':
      throw new Failure('refused', reason('attach.no.dock'));
    case 'soft-reset':
      throw new Failure('refused', reason('attach.no.command'));
  }
}

/** Left to the `agent` call, an expired chat would move to a new transcript, from which the old one cannot be restored. */
async function rollOver(writing: Writing, session: Session): Promise<TurnOutcome['reset']> {
  const { connection, source } = writing;
  if (!session.row.sessionId || !connection.dialect.forks) return null;
  const { reset } = await exactReset(writing, session);
  if (!reset || isFresh(reset, source.clock.nowMs()) || (await activeRun(connection, source, session))) return null;
  await resetOnGateway(writing, session);
  return reset.cause;
}

async function post(writing: Writing, { text, language, ...ref }: OwnMessage): Promise<Posted> {
  const { connection, source } = writing;
  const { config } = source.rules;
  const name = nameOf(config, ref);
  const found = await describeSession(connection, config, name);
  // The gateway would make a session of a mistyped key.
  const session = found ?? requireSession(name, isMainKey(name.key) ? {} : undefined);
  const handle = sessionHandle(session);
  const outcomeOf = async (reset: TurnOutcome['reset'], { text: said, ...end }: TurnEnd): Promise<TurnOutcome> => {
    await catchUp(source, session);
    const reply = said ? { text: said, channel: WINDOW_CHANNEL, to: recipientId({ channel: WINDOW_CHANNEL }) } : null;
    return { sessionKey: session.key, sessionId: source.stateOf(session)?.row.sessionId ?? '', reset, reply, ...end };
  };

  const command = parseCommand(config, session.agentId, text);
  if (command && command.name !== 'reset') {
    const note = say(await answerTo(writing, ref, command), language);
    return { handle, answered: outcomeOf(null, { text: note }).then((outcome) => ({ outcome, note })) };
  }
  if (session.row.archivedAt != null) throw new Failure('refused', reason('composer.shelved'));
  const { undoId } = command
    ? await resetSession(writing, { ...ref, model: command.model?.ref })
    : { undoId: undefined };
  const reset = command ? 'manual' : await rollOver(writing, session);
  const prompt = command ? command.prompt : text;
  const { ended } = prompt
    ? await startTurn(writing, session, prompt)
    : { ended: Promise.resolve({ text: say(reason('say.newSession'), language) }) };
  const answered = ended
    .catch((error): TurnEnd => ({ failure: toFailure(error).toJSON() }))
    .then(async (end) => ({ outcome: await outcomeOf(reset, end), undoId }));
  return { handle, answered };
}

export function chatWrites(writing: Writing): WritesOf<'chat'> {
  return {
    'chat.send': async (message) => (await (await post(writing, message)).answered).outcome,
    'chat.post': async (message) => {
      const id = randomUUID();
      const { handle, answered } = await post(writing, message);
      void answered.then((aftermath) => writing.emit('chat.answered', { id, handle, ...aftermath }));
      return { id, handle };
    },
    'chat.stop': async (ref) => stopTurn(writing, await findOnGateway(writing, ref)),
    'chat.running': () => writing.turns.list(),
    'chat.compact': async (ref) => compact(writing, await findOnGateway(writing, ref)),
  };
}
