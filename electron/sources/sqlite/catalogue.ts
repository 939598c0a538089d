import { identityOf, type Outlined } from '../../../shared/archive/stretches';
import { toFailure } from '../../../shared/failure';
import { withoutCronRun } from '../../../shared/routing/keys';
import type { SessionRow } from '../../../shared/sessions/row';
import type { Reason } from '../../../shared/words';
import { mapInSlices } from '../../store/breathe';
import { askEach } from './ask';
import type { Outline } from './outline';
import type { DatabaseStore } from './store';
import { listTranscripts, type StoredTranscript } from './stored-transcripts';
import type { TranscriptName } from './transcript';

/** Where a transcript holds the events that it has been asked about. */
type Seqs = Map<string, number | undefined>;

/** `endedAt`: when it was packed away, or its session moved on to another. */
export type Catalogued = Outlined &
  Readonly<{ store: DatabaseStore; stored: StoredTranscript; family: string; endedAt?: number; seqs: Seqs }>;

export type Contents = Readonly<{
  store: DatabaseStore;
  transcripts: readonly StoredTranscript[];
  /** Those that hold a message. */
  catalogued: readonly Catalogued[];
  problems: readonly Reason[];
}>;

type Known = Readonly<{ version: string; outline: Outline; seqs: Seqs }>;

export function nameOf({ sessionId, archive }: TranscriptName): TranscriptName {
  return { sessionId, archive };
}

export function idOf({ sessionId, archive = '' }: TranscriptName): string {
  return `${sessionId}~${archive}`;
}

/** Tells whose a transcript is, and whether it is that session's present one. */
export async function placeFinder(
  rows: ReadonlyMap<string, SessionRow>,
): Promise<(stored: StoredTranscript) => Pick<Outlined, 'key' | 'isCurrent'>> {
  const holders = new Map(await mapInSlices(rows, ([key, row]) => [row.sessionId, key] as const));
  return ({ sessionId, key, packed }) => {
    // A cron job's row points to a transcript that is filed under the key of one run.
    const holder = packed ? undefined : rows.get(key ?? '')?.sessionId === sessionId ? key : holders.get(sessionId);
    return { key: holder ?? (key && withoutCronRun(key)), isCurrent: holder !== undefined };
  };
}

/** Cuts one database's transcripts at their resets, and opens only those that it has not seen as they now are. */
export class Catalogue {
  private known = new Map<string, Known>();

  constructor(private readonly store: DatabaseStore) {}

  /** A database that cannot be read gives nothing, and its reason. */
  async read(): Promise<Contents> {
    const { store } = this;
    const nothing = { store, transcripts: [], catalogued: [], problems: [] };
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
    return { store, transcripts, problems, catalogued: await this.catalogued(transcripts, known) };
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
    const { store } = this;
    const placeOf = await placeFinder(store.rows);
    const successorAt = new Map<string | null, number>();
    const newestFirst = transcripts.toSorted((a, b) => b.createdAt - a.createdAt);
    const all = await mapInSlices(newestFirst, (stored): Catalogued | [] => {
      const { key, packed, createdAt } = stored;
      const endedAt = packed ? createdAt : successorAt.get(key);
      if (!packed) successorAt.set(key, createdAt);
      const { outline, seqs } = known.get(idOf(stored)) ?? {};
      if (!outline?.firstMessage || !seqs) return [];
      return {
        ...{ store, stored, endedAt, seqs, stretches: outline.stretches, family: identityOf(outline.firstMessage) },
        ...placeOf(stored),
        createdAt: outline.headerAt ?? createdAt,
      };
    });
    return all.flat();
  }
}
