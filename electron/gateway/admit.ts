import { statSync } from 'node:fs';
import type { InboundMessage, TurnOutcome } from '../../shared/api/chat';
import { chatFields } from '../../shared/chat/chat-fields';
import type { ChatCommand } from '../../shared/chat/commands';
import { defaultModel } from '../../shared/config/models';
import { Failure } from '../../shared/failure';
import { endedOddly, isFresh, nextReset } from '../../shared/lifecycle/next-reset';
import { modelFields } from '../../shared/lifecycle/rollover';
import { isMainKey } from '../../shared/routing/keys';
import { sameRoute, storedRoute } from '../../shared/routing/reply-route';
import { isSafeSessionId } from '../../shared/sessions/file-names';
import type { SessionRow } from '../../shared/sessions/row';
import { reason } from '../../shared/words';
import { type EndReason, startConversation } from '../home/conversations';
import type { FoundSession, Home } from '../home/home';
import { timesOf } from '../home/session-facts';
import type { Transaction } from '../store/write-queue';
import type { Conversation } from './conversation';

type Place = Omit<FoundSession, 'row'>;

/** `ended` is why the earlier conversation gave way, if one did. */
export type Admission = Readonly<{ conversation: Conversation; reset: TurnOutcome['reset']; ended?: EndReason }>;

function wasCutShort({ key, row, store }: FoundSession): boolean {
  if (!isMainKey(key) || !endedOddly(row)) return false;
  const modifiedMs = statSync(store.transcriptPath(row) ?? '', { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.floor(modifiedMs) > (row.updatedAt ?? 0);
}

function dueToEnd(home: Home, session: FoundSession, message: InboundMessage | undefined): EndReason | undefined {
  const status = nextReset(home.config, session, timesOf(home, session.store, session.row), home.clock.zone, message);
  if (status.cause && !isFresh(status, home.clock.nowMs())) {
    return { cause: status.cause, rule: status.rule, reason: status.reason };
  }
  return wasCutShort(session) ? { cause: 'interrupted', reason: reason('turn.interrupted') } : undefined;
}

export async function begin(
  tx: Transaction,
  home: Home,
  place: Place,
  why: EndReason,
  fields?: SessionRow,
): Promise<Conversation> {
  const { row } = await startConversation(tx, home, place, why, fields);
  return { ...place, row, sessionId: row.sessionId };
}

/** The session's conversation, if it has one that can be continued. */
export function existing(place: Place): Conversation | undefined {
  const row = place.store.rows.get(place.key);
  return row && isSafeSessionId(row.sessionId) ? { ...place, row, sessionId: row.sessionId } : undefined;
}

/**
 * Finds the conversation that a person's message belongs in: the present one, or a new one if the message or the rules
 * end it. With no `message`, the operator wrote in the window, and the route stays.
 */
export async function admit(
  tx: Transaction,
  home: Home,
  place: Place,
  message: InboundMessage | undefined,
  command: ChatCommand | undefined,
): Promise<Admission> {
  const { agentId, key, store } = place;
  const old = existing(place);
  const byHand = command?.name === 'reset';
  // The operator's own `/status` or `/dock` is bookkeeping: nobody has spoken in the chat.
  if (old && !message && command && !('prompt' in command)) return { conversation: old, reset: null };
  if (old?.row.archivedAt != null && !byHand) throw new Failure('refused', reason('turn.archivedRow', { key }));

  const ended: EndReason | undefined = byHand ? { cause: 'manual' } : old && dueToEnd(home, old, message);
  if (!old || ended) {
    const fields = {
      ...(message && chatFields(message, old?.row, [])),
      ...(byHand && command.model && modelFields(command.model, defaultModel(home.config, agentId))),
    };
    const conversation = await begin(tx, home, place, ended ?? { cause: 'interrupted' }, fields);
    const cause = ended?.cause;
    return { conversation, ended, reset: cause === 'manual' || cause === 'daily' || cause === 'idle' ? cause : null };
  }

  const nowMs = home.clock.nowMs();
  const fields: SessionRow = {
    ...(message && chatFields(message, old.row, home.docks.of(old.row))),
    sessionStartedAt: timesOf(home, store, old.row).startedAt,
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
