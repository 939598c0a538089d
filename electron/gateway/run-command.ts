import type { InboundMessage } from '../../shared/api/chat';
import type { SessionRef } from '../../shared/api/sessions';
import { senderOf } from '../../shared/chat/chat-fields';
import type { ChatCommand } from '../../shared/chat/commands';
import { contextReport, helpReport, statusReport } from '../../shared/chat/reports';
import { sessionModel } from '../../shared/config/models';
import { contextBreakdown } from '../../shared/context/breakdown';
import { Failure } from '../../shared/failure';
import { dockFor, sessionOn } from '../../shared/routing/dock';
import { linkedPerson } from '../../shared/routing/links';
import { replyRouteTo, sameRoute } from '../../shared/routing/reply-route';
import { type Reason, reason, sentences } from '../../shared/words';
import { momentOf } from '../home/clock';
import { dockSession } from '../records/dock-session';
import type { SessionRecords } from '../records/records';
import { viewOf } from '../sources/views';
import { BudgetedModel } from './budgeted-model';
import { type Compaction, compact } from './compact';
import type { LiveConversation } from './conversation';
import type { Gateway } from './gateway';
import { heedStop, StopRequest } from './stop';

export async function compactOnRequest(
  gateway: Gateway,
  conversation: LiveConversation,
  instructions: string,
  signal: AbortSignal,
): Promise<Compaction> {
  const model = sessionModel(gateway.home.config, conversation.agentId, conversation.row);
  if (!model) throw new Failure('refused', reason('say.compactNeedsModel'));
  const compaction = await BudgetedModel.open(gateway, model, conversation.row, signal)
    .then((opened) => compact(gateway, conversation, opened, instructions))
    .catch((error) => {
      throw heedStop(signal) ? new Failure('refused', reason('turn.stopped')) : error;
    });
  if (!compaction) throw new Failure('refused', reason('say.nothingToCompact'));
  return compaction;
}

/**
 * The person's session on `from`, if its replies are docked to `here`. Where each channel has its own session, a
 * `/dock-<from>` typed where those replies arrive means "send them back", and not a second dock the other way.
 */
async function dockedTo(
  records: SessionRecords,
  here: string,
  person: string,
  from: string,
): Promise<SessionRef | undefined> {
  const routing = sessionOn(records.home.config, person, from);
  if (!routing) return undefined;
  const { agentId, key, store } = await records.locate({ agentId: routing.agentId, key: routing.sessionKey });
  const docked = records.docks
    .of(store.rows.get(key))
    .some((dock) => dock.person === person && dock.route.channel === here);
  return docked ? { agentId, key } : undefined;
}

async function dock(
  gateway: Gateway,
  conversation: LiveConversation,
  channel: string,
  message?: InboundMessage,
): Promise<Reason> {
  const { home, records } = gateway;
  if (message && message.chatType !== 'direct') return reason('dock.notDirect');
  const person = message && linkedPerson(home.config, message.channel, senderOf(message).senderId ?? '');
  if (message && !person) return reason('dock.notLinked');
  const { warnings } = await home.write(async (tx) => {
    const calledBack = message && person && (await dockedTo(records, message.channel, person, channel));
    const session = await records.findWritable(
      tx,
      calledBack || { ...conversation, expectedSessionId: conversation.sessionId },
    );
    return dockSession(tx, records, session, { channel, person, typedIn: message?.channel }, gateway.canDeliver);
  });
  return sentences([reason('say.docked', { channel }), ...warnings]);
}

function status(gateway: Gateway, conversation: LiveConversation, message?: InboundMessage): Reason {
  const { home, records } = gateway;
  const view = viewOf(gateway.source, conversation);
  if (!message) return statusReport(view, conversation.row, momentOf(home.clock));
  // In a shared session, a sender is told their own route and never another person's.
  const dock = dockFor(home.config, message, records.docks.of(conversation.row));
  const route = dock?.route ?? replyRouteTo(message);
  return statusReport(
    { ...view, route, docked: !sameRoute(route, replyRouteTo(message)) },
    conversation.row,
    momentOf(home.clock),
  );
}

/** The answer to a command that needs no turn of the model's. A refusal is an answer too. */
export async function runCommand(
  gateway: Gateway,
  conversation: LiveConversation,
  command: ChatCommand,
  { message, signal, aside }: Readonly<{ message?: InboundMessage; signal: AbortSignal; aside?: boolean }>,
): Promise<Reason> {
  const { home } = gateway;
  try {
    switch (command.name) {
      case 'reset':
      case 'soft-reset':
        return reason('say.newSession');
      case 'start':
        return reason('say.greeting', { help: helpReport(home.config) });
      case 'help':
        return helpReport(home.config);
      case 'stop': {
        const request = new StopRequest(message ? replyRouteTo(message) : undefined);
        return reason(aside && (await gateway.lanes.stop(conversation, request)) ? 'say.stopped' : 'run.none');
      }
      case 'status':
        return status(gateway, conversation, message);
      case 'context': {
        const { context } = viewOf(gateway.source, conversation);
        return contextReport(context, contextBreakdown(conversation.row.systemPromptReport, context));
      }
      case 'dock':
        return await dock(gateway, conversation, command.channel, message);
      case 'compact': {
        const { tokensBefore, tokensAfter } = await compactOnRequest(
          gateway,
          conversation,
          command.instructions,
          signal,
        );
        return reason('say.compacted', { before: tokensBefore, after: tokensAfter });
      }
    }
  } catch (error) {
    if (!(error instanceof Failure) || !['refused', 'model-failed'].includes(error.code)) throw error;
    if (error.code === 'refused') return error.reason;
    gateway.activity.add('model-failed', error.reason, conversation);
    return reason('say.compactFailed');
  }
}
