import type { InboundMessage, TurnOutcome } from '../../shared/api/chat';
import { adviceAfter } from '../../shared/chat/advice';
import { messageKey, senderOf } from '../../shared/chat/chat-fields';
import type { ChatCommand } from '../../shared/chat/commands';
import { withQuote } from '../../shared/chat/quote';
import { sessionFallbacks, sessionModel } from '../../shared/config/models';
import type { FailureData } from '../../shared/failure';
import { recipientId, replyRouteTo, sameRoute, WINDOW_CHANNEL } from '../../shared/routing/reply-route';
import type { SessionName } from '../../shared/sessions/row';
import { sessionHandle } from '../../shared/sessions/row';
import type { TranscriptMessage } from '../../shared/transcript/entry';
import { type Destination, destinationOf } from '../../shared/turn/destination';
import type { TurnSource } from '../../shared/turn/scene';
import { type Language, type Reason, reason, say } from '../../shared/words';
import { sceneIn } from '../records/session-facts';
import { randomHex } from '../store/crypto';
import type { Transaction } from '../store/write-queue';
import { type Admission, admit, existing } from './admit';
import { answer } from './answer';
import { append, type LiveConversation } from './conversation';
import type { Gateway } from './gateway';
import type { Taking } from './inbox';
import { lastRecorded, type Receipt, receiptId } from './received';
import { runCommand } from './run-command';
import type { StopRequest } from './stop';

export type PersonTurn = Readonly<{
  session: SessionName;
  text: string;
  command: ChatCommand | undefined;
  /** Absent when the operator writes in the window. */
  message?: InboundMessage;
  /** Why it goes to this session. */
  why: Reason;
  /** Of what the gateway itself says in answer. */
  language: Language;
  /** Absent where the caller waits for the turn and is handed the reply. A channel that is not connected is then no failure. */
  taking?: Taking;
  /** It runs beside the session's turn and not after it, and so changes nothing of the session. */
  aside?: boolean;
}>;

/** The `user` line that the model answers; none for a command that needs no model. */
function promptOf({ text, command, message, language }: PersonTurn): TranscriptMessage | undefined {
  const sender = message ? senderOf(message) : { senderIsOwner: true, senderChannel: WINDOW_CHANNEL };
  const content = !command ? withQuote(text, message?.quote) : 'prompt' in command && command.prompt;
  if (content) return { role: 'user', content, __openclaw: sender };
  const opens = command?.name === 'soft-reset' || (command?.name === 'reset' && command.model);
  if (!opens) return undefined;
  return { role: 'user', content: say(reason('say.opening'), language), __openclaw: { source: 'session-start' } };
}

/** Looked up again when the reply is ready, so that a dock or a reset during the turn counts. */
function destination(
  { records }: Gateway,
  conversation: LiveConversation,
  { session, message, command }: PersonTurn,
): Destination {
  const source: TurnSource = message ? { kind: 'person', address: message } : { kind: 'operator', session };
  const row = conversation.store.lastKnown.get(conversation.key);
  // A dock is confirmed where it was asked for.
  const docks = command?.name !== 'dock' && row?.sessionId === conversation.sessionId ? records.docks.of(row) : [];
  return destinationOf(sceneIn(records), source, conversation, docks);
}

function isOursToSend(gateway: Gateway, { message, taking }: PersonTurn, { route }: Destination): boolean {
  return message !== undefined && (taking !== undefined || !route || gateway.canDeliver(route.channel));
}

async function record(
  tx: Transaction,
  gateway: Gateway,
  turn: PersonTurn,
  prompt?: TranscriptMessage,
): Promise<Admission | Receipt> {
  const { home, records, received } = gateway;
  const place = { ...turn.session, store: await gateway.storeOf(tx, turn.session) };
  const id = receiptId((turn.message && messageKey(turn.message)) ?? turn.taking?.id);
  const receipt = received.find(tx, id) ?? lastRecorded(records, existing(place), id);
  if (receipt) return receipt;

  const beside = turn.aside && existing(place);
  const admission = beside
    ? { conversation: beside, reset: null }
    : await admit(tx, records, place, turn.message, turn.command);
  const { conversation } = admission;
  if (prompt) {
    const to = destination(gateway, conversation, turn);
    await gateway.lateReplies.record(tx, conversation);
    const askedId = randomHex(4);
    if (turn.message)
      await gateway.owed.add(tx, conversation, askedId, isOursToSend(gateway, turn, to) ? to : undefined);
    const message = { ...prompt, timestamp: home.clock.nowMs(), idempotencyKey: id };
    await append(tx, records, conversation, { type: 'message', id: askedId, message });
  }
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

/** One with no `entryId` is in no transcript. */
type Reply = Readonly<{ text: string; entryId?: string; failure?: FailureData; stop?: StopRequest }>;

async function modelReply(
  gateway: Gateway,
  conversation: LiveConversation,
  language: Language,
  signal: AbortSignal,
): Promise<Reply> {
  const config = gateway.home.soundConfig;
  const { agentId, row } = conversation;
  const model = sessionModel(config, agentId, row);
  if (!model) return { text: say(reason('say.noModel'), language) };
  const result = await answer(gateway, {
    conversation,
    model,
    fallbacks: sessionFallbacks(config, agentId, row),
    signal,
  });
  if (result.ok) return { text: result.value.text, entryId: result.entryId };
  if (result.stop) return { text: say(reason('say.stopped'), language), stop: result.stop };
  return { text: say(adviceAfter(result.error.reason), language), failure: result.error };
}

async function play(gateway: Gateway, turn: PersonTurn, signal: AbortSignal): Promise<TurnOutcome> {
  const { command, message, language, taking, aside } = turn;
  const prompt = promptOf(turn);
  const recording = async (tx: Transaction): Promise<Admission | Receipt> => {
    const outcome = await record(tx, gateway, turn, prompt);
    await taking?.onRecorded(tx);
    return outcome;
  };
  const recorded = await gateway.home.write(recording, { only: turn.session.key });
  if (!('conversation' in recorded)) {
    return {
      sessionKey: recorded.sessionKey,
      sessionId: recorded.sessionId,
      reset: null,
      reply: null,
      duplicate: true,
    };
  }
  const { conversation, reset, undoId, archivedId } = recorded;
  announce(gateway, turn, recorded);

  const {
    text,
    entryId,
    failure: modelFailure,
    stop,
  }: Reply = command && !prompt
    ? { text: say(await runCommand(gateway, conversation, command, { message, signal, aside }), language) }
    : await gateway.whileTyping(destination(gateway, conversation, turn), () =>
        modelReply(gateway, conversation, language, signal),
      );
  const to = destination(gateway, conversation, turn);
  // The answer to `/stop` tells that chat already.
  const isTold = stop?.askedIn && message && sameRoute(stop.askedIn, replyRouteTo(message));
  const undelivered =
    isOursToSend(gateway, turn, to) && !isTold
      ? await gateway.deliver(conversation, to, { text, entryId }, { patient: !taking, aside })
      : undefined;
  gateway.afterWrite(conversation);
  const failure = modelFailure ?? undelivered;
  const reply = to.route && { text, channel: to.route.channel, to: recipientId(to.route) };
  const outcome = {
    sessionKey: conversation.key,
    sessionId: conversation.sessionId,
    reset,
    reply,
    ...(failure && { failure }),
    ...(stop && { stopped: true as const }),
  };
  if (taking && !message) {
    const note = entryId || failure || stop || (command?.name === 'reset' && !prompt) ? undefined : text;
    const handle = sessionHandle(conversation);
    gateway.home.emit('chat.answered', { id: taking.id, handle, outcome, note, undoId, archivedId });
  }
  return outcome;
}

/** Roll over if due, record, answer, deliver. Unless it is `aside`, run it in the session's lane. */
export function personTurn(gateway: Gateway, turn: PersonTurn, signal: AbortSignal): Promise<TurnOutcome> {
  return play(gateway, turn, signal).finally(() => turn.aside || gateway.owed.settle(turn.session));
}
