import { isQuietAnswer } from '../../shared/chat/heartbeat';
import { requireModel, sessionModel } from '../../shared/config/models';
import { Failure, type Result } from '../../shared/failure';
import { mainKey } from '../../shared/routing/keys';
import { type ReplyRoute, WINDOW_CHANNEL } from '../../shared/routing/reply-route';
import { reason } from '../../shared/words';
import { bookkeeping } from '../home/session-facts';
import type { Completion } from '../models/complete';
import type { Transaction } from '../store/write-queue';
import { begin, existing } from './admit';
import { answer } from './answer';
import { append, type Conversation } from './conversation';
import type { Gateway } from './gateway';
import type { SessionName } from './lanes';

/** A turn that no person wrote. It is plain data, so that it can wait in the inbox. */
export type SystemTurn = Readonly<{
  session: SessionName;
  source: 'cron' | 'hook' | 'heartbeat' | 'probe';
  text: string;
  /** Begins a new conversation instead of continuing the session's. */
  anew?: boolean;
  label?: string;
  model?: string;
  /** `last` is wherever the agent's main session replies. With none, the answer is only recorded. */
  deliverTo?: ReplyRoute | 'last';
  /** A turn with a receipt id runs once. */
  receiptId?: string;
}>;

export type SystemOutcome = Readonly<{ conversation: Conversation; result: Result<Completion> }>;

/** Even a stale session is reused, and only `updatedAt` moves: a system turn neither ends a life nor extends it. */
async function record(tx: Transaction, gateway: Gateway, turn: SystemTurn): Promise<Conversation> {
  const { home, received } = gateway;
  const place = { ...turn.session, store: await gateway.storeOf(tx, turn.session) };
  const old = turn.anew ? undefined : existing(place);
  if (old) await place.store.touch(tx, old.key, bookkeeping(home, old.store, old.row));
  const conversation =
    old ?? (await begin(tx, home, place, { cause: 'rerun' }, turn.label ? { label: turn.label } : {}));

  // A heartbeat comes again by itself.
  if (turn.deliverTo && turn.source !== 'heartbeat') await gateway.owed.add(tx, conversation);
  const message = {
    role: 'user',
    content: turn.text,
    timestamp: home.clock.nowMs(),
    __openclaw: { source: turn.source },
  };
  await append(tx, home, conversation, { type: 'message', message });
  const { key: sessionKey, sessionId } = conversation;
  if (turn.receiptId) await received.add(tx, { id: turn.receiptId, sessionKey, sessionId });
  return conversation;
}

/** The session's own route if it has one, else that of its agent's main session. */
function lastRoute({ home }: Gateway, { agentId, key, store }: Conversation): ReplyRoute | undefined {
  const routes = [key, mainKey(home.soundConfig, agentId)].map((each) => {
    const row = store.rows.get(each);
    return row && home.docks.routeOf(row);
  });
  return routes.find((route): route is ReplyRoute => Boolean(route?.to) && route?.channel !== WINDOW_CHANNEL);
}

type OnRecorded = () => void | Promise<void>;

async function play(
  gateway: Gateway,
  turn: SystemTurn,
  signal: AbortSignal,
  onRecorded?: OnRecorded,
): Promise<SystemOutcome> {
  const { home, activity } = gateway;
  const { agentId } = turn.session;
  const named = turn.model ? requireModel(home.config, agentId, turn.model) : undefined;
  const conversation = await home.write((tx) => record(tx, gateway, turn), { only: turn.session.key });
  await onRecorded?.();
  activity.add('system', reason(`turn.source.${turn.source}`), conversation);

  const model = named ?? sessionModel(home.config, agentId, conversation.row);
  const noModel = new Failure('model-failed', reason('turn.noModel'));
  if (!model) activity.add('model-failed', noModel.reason, conversation);
  const result: Result<Completion> = model
    ? await answer(gateway, { conversation, model, signal })
    : { ok: false, error: noModel.toJSON() };

  const route = turn.deliverTo === 'last' ? lastRoute(gateway, conversation) : turn.deliverTo;
  if (route && result.ok && !isQuietAnswer(result.value.text))
    await gateway.deliver(conversation, route, result.value.text, false);
  gateway.afterWrite(conversation);
  return { conversation, result };
}

/** Run it in the session's lane. */
export function systemTurn(
  gateway: Gateway,
  turn: SystemTurn,
  signal: AbortSignal,
  onRecorded?: OnRecorded,
): Promise<SystemOutcome> {
  return play(gateway, turn, signal, onRecorded).finally(() => gateway.owed.settle(turn.session));
}
