import type { InboundMessage, TurnOutcome } from '../../shared/api/chat';
import { messageKey, senderOf } from '../../shared/chat/chat-fields';
import type { ChatCommand } from '../../shared/chat/commands';
import { sessionModel } from '../../shared/config/models';
import type { FailureData } from '../../shared/failure';
import { replyRouteFor } from '../../shared/routing/dock';
import { type ReplyRoute, recipientId, replyRouteTo, WINDOW_CHANNEL } from '../../shared/routing/reply-route';
import type { TranscriptMessage } from '../../shared/transcript/entry';
import { type Reason, reason, say } from '../../shared/words';
import type { Transaction } from '../store/write-queue';
import { type Admission, admit, existing } from './admit';
import { answer } from './answer';
import { append, type Conversation, currentRow, newestEntries } from './conversation';
import type { Gateway } from './gateway';
import type { SessionName } from './lanes';
import { type Receipt, receiptId } from './received';
import { runCommand } from './run-command';

const OPENING_TURN = '[New session] Greet the user in a sentence, and ask what they would like to do.';

export type PersonTurn = Readonly<{
  session: SessionName;
  text: string;
  command: ChatCommand | undefined;
  /** Absent when the operator writes in the window. */
  message?: InboundMessage;
  /** Why it goes to this session. */
  why: Reason;
  /** The caller is handed the reply, so a channel that is not connected is no failure. */
  replyReturned: boolean;
  onRecorded?(): void | Promise<void>;
}>;

/** The `user` line that the model answers; none for a command that needs no model. */
function promptOf({ text, command, message }: PersonTurn): TranscriptMessage | undefined {
  const sender = message ? senderOf(message) : { senderIsOwner: true, senderChannel: WINDOW_CHANNEL };
  const content = !command ? text : 'prompt' in command && command.prompt;
  if (content) return { role: 'user', content, __openclaw: sender };
  const opens = command?.name === 'soft-reset' || (command?.name === 'reset' && command.model);
  return opens ? { role: 'user', content: OPENING_TURN, __openclaw: { source: 'session-start' } } : undefined;
}

/** A crash may have come between a message's line and its receipt. */
function lastRecorded({ home }: Gateway, conversation: Conversation | undefined, id: string): Receipt | undefined {
  if (!conversation) return undefined;
  const [last] = newestEntries(home, conversation);
  return last?.message?.idempotencyKey === id
    ? { id, sessionKey: conversation.key, sessionId: conversation.sessionId }
    : undefined;
}

async function record(
  tx: Transaction,
  gateway: Gateway,
  turn: PersonTurn,
  prompt?: TranscriptMessage,
): Promise<Admission | Receipt> {
  const { home, received } = gateway;
  const place = { ...turn.session, store: await gateway.storeOf(tx, turn.session) };
  const id = receiptId(turn.message && messageKey(turn.message));
  const receipt = id && (received.find(id) ?? lastRecorded(gateway, existing(place), id));
  if (receipt) return receipt;

  const admission = await admit(tx, home, place, turn.message, turn.command);
  const { conversation } = admission;
  if (prompt && turn.message) await gateway.owed.add(tx, conversation);
  const message = prompt && { ...prompt, timestamp: home.clock.nowMs(), idempotencyKey: id };
  if (message) await append(tx, home, conversation, { type: 'message', message });
  if (id) await received.add(tx, { id, sessionKey: conversation.key, sessionId: conversation.sessionId });
  return admission;
}

function announce({ activity }: Gateway, turn: PersonTurn, { conversation, ended }: Admission): void {
  const from = turn.message && replyRouteTo(turn.message);
  if (ended) {
    activity.add(
      'reset',
      ended.reason ? reason('turn.resetByRule', { rule: ended.reason }) : reason('turn.resetByHand'),
      conversation,
    );
  }
  if (!turn.command) activity.add('message', turn.why, conversation, from);
  else if (turn.command.name !== 'reset')
    activity.add('command', reason('turn.command', { name: turn.command.name }), conversation, from);
}

type Reply = Readonly<{ text: string; failure?: FailureData }>;

async function modelReply(gateway: Gateway, conversation: Conversation, signal: AbortSignal): Promise<Reply> {
  const model = sessionModel(gateway.home.config, conversation.agentId, conversation.row);
  if (!model) return { text: say(reason('say.noModel')) };
  const result = await answer(gateway, { conversation, model, signal });
  return result.ok ? { text: result.value.text } : { text: say(reason('say.modelFailed')), failure: result.error };
}

/** Looked up only when the reply is ready, so that a dock or a reset during the turn counts. */
function replyRoute({ home }: Gateway, conversation: Conversation, { message, command }: PersonTurn): ReplyRoute {
  if (!message) return { channel: WINDOW_CHANNEL };
  // A dock is confirmed where it was asked for.
  return replyRouteFor(
    home.soundConfig,
    message,
    command?.name === 'dock' ? [] : home.docks.of(currentRow(conversation)),
  );
}

async function play(gateway: Gateway, turn: PersonTurn, signal: AbortSignal): Promise<TurnOutcome> {
  const prompt = promptOf(turn);
  const recorded = await gateway.home.write((tx) => record(tx, gateway, turn, prompt), { only: turn.session.key });
  await turn.onRecorded?.();
  if (!('conversation' in recorded)) {
    return {
      sessionKey: recorded.sessionKey,
      sessionId: recorded.sessionId,
      reset: null,
      reply: null,
      duplicate: true,
    };
  }

  const { conversation, reset } = recorded;
  announce(gateway, turn, recorded);
  const { command, message } = turn;
  const { text, failure }: Reply =
    command && !prompt
      ? { text: await runCommand(gateway, conversation, command, { message, signal }) }
      : await gateway.whileTyping(conversation, replyRoute(gateway, conversation, turn), () =>
          modelReply(gateway, conversation, signal),
        );

  const outcome = { sessionKey: conversation.key, sessionId: conversation.sessionId, reset };
  const route = replyRoute(gateway, conversation, turn);
  const delivery = message ? await gateway.deliver(conversation, route, text, turn.replyReturned) : undefined;
  gateway.afterWrite(conversation);
  const reply = delivery === 'withheld' ? null : { text, channel: route.channel, to: recipientId(route) };
  const anyFailure = failure ?? (delivery === 'withheld' ? undefined : delivery);
  return { ...outcome, reply, ...(anyFailure && { failure: anyFailure }) };
}

/** Roll over if due, record, answer, deliver. Run it in the session's lane. */
export function personTurn(gateway: Gateway, turn: PersonTurn, signal: AbortSignal): Promise<TurnOutcome> {
  return play(gateway, turn, signal).finally(() => gateway.owed.settle(turn.session));
}
