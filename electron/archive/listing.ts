import type { ArchivedConversation, ArchiveListing } from '../../shared/api/archive';
import { recordedCause, whyEnded } from '../../shared/archive/why-ended';
import { isAutomated, parseKey } from '../../shared/routing/keys';
import { sessionName } from '../../shared/sessions/name';
import { amountOf } from '../../shared/values';
import { reason } from '../../shared/words';
import type { Conversation, ConversationFilter, SessionSource } from '../sources/source';
import { listableStores } from '../sources/views';
import { mapInSlices } from '../store/breathe';

function describe({ rules, clock }: SessionSource, conversation: Conversation): ArchivedConversation {
  const { conversationId, agentId, file, sessionId, kind, startedAt, endedAt, bytes, opening, openedBy } = conversation;
  const { owner, recorded, lastInteractionAt, machinesOnly } = conversation;
  return {
    ...{ conversationId, agentId, file, sessionId, kind, startedAt, endedAt, bytes, opening },
    ...(openedBy && { openedBy }),
    owner: owner
      ? {
          key: owner.key,
          name: sessionName(owner.key, owner.row ?? {}),
          evidence: reason(`archive.evidence.${owner.evidence}`),
          hasRow: owner.hasRow,
        }
      : null,
    automated: machinesOnly || (owner !== undefined && isAutomated(parseKey(owner.key).kind)),
    activeAt: Math.min(endedAt, amountOf(recorded?.row.lastInteractionAt) ?? lastInteractionAt ?? endedAt),
    cause: recordedCause(conversation),
    ended: whyEnded(conversation, rules.problem ? null : rules.config, clock.zone),
  };
}

export async function listArchive(source: SessionSource, filter: ConversationFilter): Promise<ArchiveListing> {
  await listableStores(source, { allAgents: true });
  const found = await source.earlierConversations(filter);
  const conversations = await mapInSlices(found.conversations, (each) => describe(source, each));
  return { ...found, conversations: conversations.sort((a, b) => b.endedAt - a.endedAt) };
}
