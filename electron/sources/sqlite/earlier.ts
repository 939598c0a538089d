import { holderOf, keptFor } from '../../../shared/archive/forks';
import type { Placed } from '../../../shared/archive/stretches';
import { toFailure } from '../../../shared/failure';
import { textOf } from '../../../shared/values';
import { reason } from '../../../shared/words';
import { mapInSlices } from '../../store/breathe';
import type { Conversation, EarlierConversations } from '../source';
import { askEach } from './ask';
import { type Catalogued, type Contents, idOf, nameOf } from './catalogue';
import { stretchFile, stretchId } from './conversation-id';
import type { Family } from './families';
import { type Description, spanOf } from './outline';
import type { DatabaseStore } from './store';

/** With the present transcripts of its family in its own database, which are those that it could be forked from. */
export type Ended = Placed<Catalogued> & Readonly<{ present: readonly Catalogued[] }>;

/** Latest first. */
export function endedIn(store: DatabaseStore, families: readonly Family[]): Ended[] {
  return families
    .flatMap((family) => {
      const here = family.filter(({ transcript }) => transcript.store === store);
      const present = here.flatMap(({ isCurrent, transcript }) => (isCurrent ? transcript : []));
      return here.flatMap((placed) => (placed.isCurrent ? [] : { ...placed, present }));
    })
    .sort((a, b) => endOf(b) - endOf(a));
}

export function conversationIdOf({ transcript: { store, stored }, stretch }: Ended): string {
  return stretchId({ ...nameOf(stored), agentId: store.agentId, from: stretch.from });
}

export function forkableFrom(ended: Ended): ReturnType<typeof holderOf<Catalogued>> {
  const { store, key, stored } = ended.transcript;
  const found = holderOf(ended, ended.present, {
    ownerHasRow: store.rows.has(key ?? ''),
    holds: ({ seqs }, id) => seqs.get(id) !== undefined,
  });
  return 'refusal' in found && stored.packed?.kind === 'deleted' ? { refusal: reason('restore.no.deleted') } : found;
}

/** The label of the fork that a restore made of it, where that is how it ended. */
function keptAs({ transcript: { store, key, stored }, stretch, present }: Ended): string | undefined {
  for (const fork of present) {
    const row = store.rows.get(fork.key ?? '');
    const isOfIt = keptFor(fork.key ?? '', row) === key && row?.parentSessionId === stored.sessionId;
    if (isOfIt && fork.stretches.at(-1)?.lastMessage?.id === stretch.lastMessage?.id)
      return textOf(row?.label) ?? fork.key ?? '';
  }
  return undefined;
}

function endOf({ transcript, stretch: { closedBy, lastMessage } }: Ended): number {
  return closedBy?.atMs ?? Math.max(transcript.endedAt ?? 0, lastMessage?.atMs ?? 0);
}

function contentId({ transcript, stretch }: Ended): string {
  return `${idOf(transcript.stored)} ${stretch.from} ${stretch.lastMessage?.id} ${stretch.closedBy?.id}`;
}

function conversationOf({ agentId, path, rows }: DatabaseStore, ended: Ended, description: Description): Conversation {
  const { transcript, stretch, wasTakenUp } = ended;
  const { key, stored } = transcript;
  const name = { ...nameOf(stored), agentId, from: stretch.from };
  const row = rows.get(key ?? '');
  const forkable = forkableFrom(ended);
  return {
    ...description,
    ...{ agentId, sessionId: stored.sessionId, conversationId: conversationIdOf(ended), file: stretchFile(path, name) },
    kind: stretch.closedBy ? 'reset' : (stored.packed?.kind ?? (row ? 'superseded' : 'unreferenced')),
    reset: stretch.closedBy && { ...stretch.closedBy, wasTakenUp },
    owner: key === null ? undefined : { key, evidence: 'database', row, hasRow: row !== undefined },
    startedAt: stretch.startedAt,
    endedAt: endOf(ended),
    keptAs: keptAs(ended),
    cannotRestore: 'refusal' in forkable ? forkable.refusal : undefined,
    recorded: undefined,
    storeLost: false,
  };
}

/** Describes the conversations that have ended in one database. What has ended does not change, so each is read once. */
export class EarlierStretches {
  private descriptions = new Map<string, Description>();

  async list(
    contents: Contents,
    families: readonly Family[],
    { key, latest }: Readonly<{ key?: string; latest?: number }>,
  ): Promise<EarlierConversations> {
    const { store } = contents;
    const problems = [...contents.problems];
    const all = endedIn(store, families);
    const fitting = all.filter(({ transcript }) => key === undefined || transcript.key === key);
    const chosen = fitting.slice(0, latest);

    const descriptions = new Map<string, Description>();
    await mapInSlices(all.map(contentId), (id) => {
      const known = this.descriptions.get(id);
      if (known) descriptions.set(id, known);
    });
    this.descriptions = descriptions;
    const unseen = chosen.filter((each) => !descriptions.has(contentId(each)));
    const answers = askEach(store.database, 'describe', unseen, ({ transcript, stretch }) => ({
      ...nameOf(transcript.stored),
      span: spanOf(stretch),
    }));
    try {
      for await (const [each, answer] of answers) {
        if (answer.ok) descriptions.set(contentId(each), answer.value);
        else problems.push(answer.error.reason);
      }
    } catch (error) {
      problems.push(toFailure(error).reason);
    }

    const conversations = await mapInSlices(chosen, (each) => {
      const description = descriptions.get(contentId(each));
      return description ? conversationOf(store, each, description) : [];
    });
    return { conversations: conversations.flat(), unread: fitting.length - chosen.length, problems };
  }
}
