import type { SystemTurn } from '../../shared/chat/backlog';
import { isQuietAnswer } from '../../shared/chat/heartbeat';
import { requireModel, sessionFallbacks, sessionModel } from '../../shared/config/models';
import { attempt, Failure, type FailureData, type Result } from '../../shared/failure';
import { destinationOf } from '../../shared/turn/destination';
import { nextTurn } from '../../shared/turn/next-turn';
import { reason } from '../../shared/words';
import type { Completion } from '../models/complete';
import { bookkeeping, sceneIn } from '../records/session-facts';
import { randomHex } from '../store/crypto';
import type { Transaction } from '../store/write-queue';
import { begin, existing } from './admit';
import { answer } from './answer';
import { append, type LiveConversation } from './conversation';
import type { Gateway } from './gateway';
import type { Taking } from './inbox';
import { lastRecorded, receiptId } from './received';

/** `undelivered` is why an answer that was to be sent has not arrived so far. */
export type SystemOutcome = Readonly<{
  conversation: LiveConversation;
  result: Result<Completion>;
  undelivered?: FailureData;
  /** It was to be sent, and the send policy denies it. */
  withheld?: boolean;
}>;

/** Only `updatedAt` moves: a system turn neither ends a life nor extends it. */
async function record(tx: Transaction, gateway: Gateway, turn: SystemTurn): Promise<LiveConversation> {
  const { home, records, received } = gateway;
  const place = { ...turn.session, store: await gateway.storeOf(tx, turn.session) };
  const next = nextTurn(sceneIn(records), { kind: 'system', ...turn });
  const old = next.continues ? existing(place) : undefined;
  if (old) await place.store.touch(tx, old.key, bookkeeping(home, old.store, old.row));
  const conversation =
    old ?? (await begin(tx, records, place, next, turn.label ? { label: turn.label } : {})).conversation;
  await gateway.lateReplies.record(tx, conversation);
  const askedId = randomHex(4);
  // A heartbeat comes again by itself.
  if (next.reply.route && turn.source !== 'heartbeat') await gateway.owed.add(tx, conversation, askedId, next.reply);
  const { text: content, source, receiptId: id } = turn;
  const message = { role: 'user', content, timestamp: home.clock.nowMs(), idempotencyKey: id, __openclaw: { source } };
  await append(tx, records, conversation, { type: 'message', id: askedId, message });
  if (id) await received.add(tx, { id, sessionKey: conversation.key, sessionId: conversation.sessionId });
  return conversation;
}

async function respond(
  gateway: Gateway,
  turn: SystemTurn,
  conversation: LiveConversation,
  signal: AbortSignal,
): Promise<SystemOutcome> {
  const { home, records, activity } = gateway;
  const { agentId, row } = conversation;
  activity.add('system', reason(`turn.source.${turn.source}`), conversation);
  const model = await attempt(() => {
    const chosen = turn.model
      ? requireModel(home.soundConfig, agentId, turn.model)
      : sessionModel(home.soundConfig, agentId, row);
    if (chosen) return chosen;
    throw new Failure('model-failed', reason('turn.noModel'));
  });
  if (!model.ok) {
    activity.add('model-failed', model.error.reason, conversation);
    return { conversation, result: model };
  }
  // A test is of the one model.
  const fallbacks = turn.source === 'probe' ? [] : sessionFallbacks(home.soundConfig, agentId, row);
  const result = await answer(gateway, { conversation, model: model.value, fallbacks, signal });
  if (!result.ok || isQuietAnswer(result.value.text)) return { conversation, result };
  // Looked up only now, so that a dock during the turn counts.
  const to = destinationOf(sceneIn(records), { kind: 'system', ...turn }, conversation, []);
  const reply = { text: result.value.text, entryId: result.entryId };
  const undelivered = await gateway.deliver(conversation, to, reply, { patient: turn.source === 'cron' });
  return { conversation, result, undelivered, withheld: !to.route && to.cause === 'withheld' };
}

async function play(gateway: Gateway, turn: SystemTurn, signal: AbortSignal, taking?: Taking): Promise<SystemOutcome> {
  const recording = async (tx: Transaction): Promise<LiveConversation> => {
    const conversation = await record(tx, gateway, turn);
    await taking?.onRecorded(tx);
    return conversation;
  };
  const conversation = await gateway.home.write(recording, { only: turn.session.key });
  const outcome = await respond(gateway, turn, conversation, signal);
  gateway.afterWrite(conversation);
  return outcome;
}

/** Run it in the session's lane. */
export function systemTurn(
  gateway: Gateway,
  turn: SystemTurn,
  signal: AbortSignal,
  taking?: Taking,
): Promise<SystemOutcome> {
  return play(gateway, turn, signal, taking).finally(() => gateway.owed.settle(turn.session));
}

/** A turn from the inbox runs once, also if a crash left its file behind. */
export async function queuedSystemTurn(
  gateway: Gateway,
  turn: SystemTurn,
  signal: AbortSignal,
  taking: Taking,
): Promise<unknown> {
  const { home, records, received } = gateway;
  const id = turn.receiptId ?? receiptId(taking.id);
  const dropIfDone = async (tx: Transaction): Promise<boolean> => {
    const store = await gateway.storeOf(tx, turn.session);
    const receipt = received.find(tx, id) ?? lastRecorded(records, existing({ ...turn.session, store }), id);
    if (receipt) await taking.onRecorded(tx);
    return receipt !== undefined;
  };
  if (await home.write(dropIfDone, { only: turn.session.key })) return undefined;
  return systemTurn(gateway, { ...turn, receiptId: id }, signal, taking);
}
