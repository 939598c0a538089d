import { conversationsIn, familyOf, type Outlined, type Placed } from '../../../shared/archive/stretches';
import { toFailure } from '../../../shared/failure';
import { groupBy } from '../../../shared/values';
import type { Reason } from '../../../shared/words';
import { mapInSlices } from '../../store/breathe';
import { askEach } from './ask';
import type { Outline } from './outline';
import type { DatabaseStore } from './store';
import { listTranscripts, type StoredTranscript } from './stored-transcripts';
import type { TranscriptName } from './transcript';

/** `endedAt`: when it was packed away, or its session moved on to another. */
export type Catalogued = Outlined & Readonly<{ stored: StoredTranscript; family: string; endedAt?: number }>;

export type Contents = Readonly<{
  store: DatabaseStore;
  transcripts: readonly StoredTranscript[];
  /** Each conversation once, with those that may share messages together, as `conversationsIn` orders them. */
  families: readonly (readonly Placed<Catalogued>[])[];
  problems: readonly Reason[];
}>;

type Known = Readonly<{ version: string; outline: Outline; seqs: Map<string, number | undefined> }>;

export function nameOf({ sessionId, archive }: TranscriptName): TranscriptName {
  return { sessionId, archive };
}

export function idOf({ sessionId, archive = '' }: TranscriptName): string {
  return `${sessionId}~${archive}`;
}

/** Finds the conversations in one database, and opens only the transcripts that it has not seen as they now are. */
export class Catalogue {
  private known = new Map<string, Known>();

  constructor(private readonly store: DatabaseStore) {}

  /** A database that cannot be read gives nothing, and its reason. */
  async read(): Promise<Contents> {
    const { store } = this;
    const nothing = { store, transcripts: [], families: [], problems: [] };
    if (store.problem || !store.isThere) return nothing;
    try {
      return await this.readContents();
    } catch (error) {
      return { ...nothing, problems: [toFailure(error).reason] };
    }
  }

  private async readContents(): Promise<Contents> {
    const { store } = this;
    const problems: Reason[] = [];
    const transcripts = await listTranscripts(store.database);
    const known = await this.outline(transcripts, problems);
    // Read after the listing, so that no transcript is taken for an earlier one because its row is newer.
    await store.refresh();
    const families = [...groupBy(await this.catalogued(transcripts, known), ({ family }) => family).values()];
    await this.findCopies(families, known);
    const seqOf = ({ stored }: Catalogued, id: string): number | undefined => known.get(idOf(stored))?.seqs.get(id);
    return {
      store,
      transcripts,
      problems,
      families: await mapInSlices(families, (each) => conversationsIn(each, seqOf)),
    };
  }

  private async outline(transcripts: readonly StoredTranscript[], problems: Reason[]): Promise<Map<string, Known>> {
    const known = new Map<string, Known>();
    const unseen: StoredTranscript[] = [];
    await mapInSlices(transcripts, (each) => {
      const before = this.known.get(idOf(each));
      if (before?.version === each.version) known.set(idOf(each), before);
      else unseen.push(each);
    });
    for await (const [each, answer] of askEach(this.store.database, 'outline', unseen, nameOf)) {
      if (answer.ok) known.set(idOf(each), { version: each.version, outline: answer.value, seqs: new Map() });
      else problems.push(answer.error.reason);
    }
    this.known = known;
    return known;
  }

  private async catalogued(transcripts: readonly StoredTranscript[], known: Map<string, Known>): Promise<Catalogued[]> {
    const { rows } = this.store;
    const holders = new Map(await mapInSlices(rows, ([key, row]) => [row.sessionId, key] as const));
    const successorAt = new Map<string | null, number>();
    const newestFirst = transcripts.toSorted((a, b) => b.createdAt - a.createdAt);
    const all = await mapInSlices(newestFirst, (stored): Catalogued | [] => {
      const { sessionId, key, packed, createdAt } = stored;
      const endedAt = packed ? createdAt : successorAt.get(key);
      if (!packed) successorAt.set(key, createdAt);
      const outline = known.get(idOf(stored))?.outline;
      if (!outline?.firstMessage) return [];
      // A cron job's row points to a transcript that is filed under the key of one run.
      const holder = packed ? undefined : rows.get(key ?? '')?.sessionId === sessionId ? key : holders.get(sessionId);
      return {
        ...{ stored, endedAt, stretches: outline.stretches, family: familyOf(outline.firstMessage) },
        key: holder ?? key?.replace(/(:cron:[^:]+):run:.+$/, '$1') ?? null,
        isCurrent: holder !== undefined,
        createdAt: outline.headerAt ?? createdAt,
      };
    });
    return all.flat();
  }

  /** Asks each transcript that has relatives where it holds the messages that theirs end with. */
  private async findCopies(families: readonly Catalogued[][], known: Map<string, Known>): Promise<void> {
    const open = await mapInSlices(
      families.filter((family) => family.length > 1),
      (family) => {
        const lastIds = family.flatMap(({ stretches, isCurrent }) =>
          stretches.flatMap(({ lastMessage, closedBy }) => ((closedBy || !isCurrent) && lastMessage?.id) || []),
        );
        const sought = [...new Set(lastIds)];
        return family.flatMap(({ stored }) => {
          const seqs = known.get(idOf(stored))?.seqs;
          const ids = sought.filter((id) => !seqs?.has(id));
          return ids.length > 0 ? { stored, ids, seqs } : [];
        });
      },
    );
    const answers = askEach(this.store.database, 'seqs', open.flat(), ({ stored, ids }) => ({
      ...nameOf(stored),
      ids,
    }));
    for await (const [{ ids, seqs }, answer] of answers) {
      if (answer.ok) for (const [index, id] of ids.entries()) seqs?.set(id, answer.value[index]);
    }
  }
}
