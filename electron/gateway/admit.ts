import type { InboundMessage, TurnAftermath, TurnOutcome } from '../../shared/api/chat';
import { chatFields } from '../../shared/chat/chat-fields';
import type { ChatCommand } from '../../shared/chat/commands';
import { defaultModel } from '../../shared/config/models';
import { Failure } from '../../shared/failure';
import type { EndReason } from '../../shared/lifecycle/ending';
import { modelFields } from '../../shared/lifecycle/rollover';
import { startFields } from '../../shared/lifecycle/times';
import { sameRoute, storedRoute } from '../../shared/routing/reply-route';
import { isSafeSessionId } from '../../shared/sessions/file-names';
import type { SessionRow } from '../../shared/sessions/row';
import { type NextTurn, nextTurn } from '../../shared/turn/next-turn';
import { startConversation } from '../records/conversations';
import type { FoundSession, SessionRecords } from '../records/records';
import { sceneIn, timesOf } from '../records/session-facts';
import type { Transaction } from '../store/write-queue';
import type { LiveConversation } from './conversation';

type SessionSlot = Omit<FoundSession, 'row'>;

/** `ended` is why the earlier conversation gave way, if one did. */
export type Admission = Pick<TurnAftermath, 'undoId' | 'archivedId'> &
  Readonly<{ conversation: LiveConversation; reset: TurnOutcome['reset']; ended?: EndReason }>;

/** The rules changed while a message waited for its turn, and now send it to another session. */
export class Rerouted extends Error {}

/** Starts the conversation that a turn was predicted to start. A row that names none is replaced without a cause. */
export async function begin(
  tx: Transaction,
  records: SessionRecords,
  place: SessionSlot,
  { ends, docks }: NextTurn,
  fields?: SessionRow,
): Promise<Admission> {
  const { row, ended, undoId } = await startConversation(
    tx,
    records,
    place,
    ends ?? { cause: 'interrupted' },
    fields,
    docks,
  );
  const cause = ends?.cause;
  return {
    conversation: { ...place, row, sessionId: row.sessionId },
    reset: cause === 'manual' || cause === 'daily' || cause === 'idle' ? cause : null,
    ended: ends ?? undefined,
    undoId,
    archivedId: ended?.file && ended.sessionId,
  };
}

/** The session's conversation, if it has one that can be continued. */
export function existing(place: SessionSlot): LiveConversation | undefined {
  const row = place.store.rows.get(place.key);
  return row && isSafeSessionId(row.sessionId) ? { ...place, row, sessionId: row.sessionId } : undefined;
}

/**
 * Finds the conversation that a person's message belongs in: the present one, or a new one if the message or the rules
 * end it. With no `message`, the operator wrote in the window, and the route stays.
 */
export async function admit(
  tx: Transaction,
  records: SessionRecords,
  place: SessionSlot,
  message: InboundMessage | undefined,
  command: ChatCommand | undefined,
): Promise<Admission> {
  const { home } = records;
  const { agentId, key, store } = place;
  const old = existing(place);
  const byHand = command?.name === 'reset';
  // The operator's own `/status` or `/dock` is bookkeeping: nobody has spoken in the chat.
  if (old && !message && command && !('prompt' in command)) return { conversation: old, reset: null };
  const next = nextTurn(
    sceneIn(records),
    message
      ? { kind: 'person', address: message, resets: byHand }
      : { kind: 'operator', session: place, resets: byHand },
  );
  if (next.key !== key || next.agentId !== agentId) throw new Rerouted();
  if (next.refusal) throw new Failure('refused', next.refusal);

  if (!old || !next.continues) {
    const fields = {
      ...(message && chatFields(message, old?.row, next.docks)),
      ...(byHand && command.model && modelFields(command.model, defaultModel(home.config, agentId))),
    };
    // `/new` as a chat's first message is a reset too, with nothing to end.
    return begin(tx, records, place, byHand ? { ...next, ends: { cause: 'manual' } } : next, fields);
  }

  const nowMs = home.clock.nowMs();
  const fields: SessionRow = {
    ...(message && chatFields(message, old.row, next.docks)),
    ...startFields(timesOf(home, store, old.row)),
    lastInteractionAt: nowMs,
    updatedAt: nowMs,
  };
  const soft = command?.name === 'soft-reset';
  const dropped = soft && { cliSessionBindings: undefined, cliSessionIds: undefined, claudeCliSessionId: undefined };
  const row = { ...old.row, ...fields, ...dropped };
  const undocked = old.row.dockedFrom && !row.dockedFrom;
  if (soft || undocked || !sameRoute(storedRoute(old.row), storedRoute(row))) await store.commit(tx, [[key, row]]);
  else await store.touch(tx, key, fields);
  return { conversation: { ...old, row }, reset: null };
}
