import type { ArchivedConversation, ArchiveListing } from '../../shared/api/archive';
import type { SessionRef } from '../../shared/api/sessions';
import { recordedCause, whyEnded } from '../../shared/archive/why-ended';
import { Failure } from '../../shared/failure';
import { isAutomated, parseKey } from '../../shared/routing/keys';
import { sessionName } from '../../shared/sessions/name';
import { amountOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { userDataDir } from '../home/location';
import { OutsideNotes } from '../home/outside-notes';
import type { Conversation, ConversationFilter, SessionSource } from '../sources/source';
import { listableStores } from '../sources/views';
import { mapInSlices } from '../store/breathe';

function describe({ rules, clock }: SessionSource, conversation: Conversation): ArchivedConversation {
  const { conversationId, agentId, file, sessionId, kind, startedAt, endedAt, bytes, opening, openedBy } = conversation;
  const { owner, recorded, lastInteractionAt, machinesOnly, cannotRestore } = conversation;
  return {
    ...{ conversationId, agentId, file, sessionId, kind, startedAt, endedAt, bytes, opening },
    ...(openedBy && { openedBy }),
    ...(cannotRestore && { cannotRestore }),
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
  const noted = new Set(source.home && new OutsideNotes(userDataDir(source.home.loaded.env)).readOrEmpty().resets);
  const conversations = await mapInSlices(found.conversations, (each) =>
    describe(
      source,
      each.kind === 'reset' && !each.reset && noted.has(each.sessionId) ? { ...each, resetByHand: true } : each,
    ),
  );
  return { ...found, conversations: conversations.sort((a, b) => b.endedAt - a.endedAt) };
}

/** The `conversationId` of what a session's last reset ended. */
export async function previousOf(source: SessionSource, { key, agentId }: SessionRef): Promise<string> {
  const { conversations } = await listArchive(source, { session: { key, agentId } });
  const previous = conversations.find(
    ({ kind, cause }) => kind === 'reset' && cause !== 'replaced' && cause !== 'rewound',
  );
  if (!previous) throw new Failure('not-found', reason('restore.no.previous', { key }));
  return previous.conversationId;
}
