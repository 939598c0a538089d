import type { Reset } from '../transcript/reset';
import { groupBy } from '../values';

/** An event's place in its transcript. Its `id` and time are the same in every copy. */
export type Mark = Readonly<{ seq: number; id: string; atMs: number }>;

/** What lies between two resets: the events after `from`, up to the reset that closed it. */
export type Stretch = Readonly<{
  from: number;
  startedAt: number | null;
  lastMessage?: Mark;
  closedBy?: Mark & Reset;
  /** Known in a closed one. */
  firstMessageAt?: number;
}>;

export type Outlined = Readonly<{
  /** Null where nothing says whose it was. */
  key: string | null;
  createdAt: number;
  /** Its session's row points to it, so its last stretch is that session's current conversation. */
  isCurrent: boolean;
  /** Never empty. */
  stretches: readonly Stretch[];
}>;

export type Placed<Transcript> = Readonly<{
  transcript: Transcript;
  stretch: Stretch;
  isCurrent: boolean;
  /** It was closed, and a later transcript of the same session took it up again. */
  wasTakenUp: boolean;
}>;

type Place<Transcript> = Readonly<{ transcript: Transcript; stretch: Stretch; age: number }>;

/** Where a transcript holds the event with that id, if it does. */
export type SeqOf<Transcript> = (transcript: Transcript, eventId: string) => number | undefined;

/** Forks and rewinds copy a transcript from its start, so that of its first message names a family. */
export function identityOf({ id, atMs }: Mark): string {
  return `${id}@${atMs}`;
}

function isCurrent({ transcript, stretch }: Place<Outlined>): boolean {
  return transcript.isCurrent && !stretch.closedBy;
}

/** Each step leads to a longer stretch or an older one, so two copies never stand in for each other. */
function standsInFor(holder: Place<Outlined>, copy: Place<Outlined>): boolean {
  const isOlder = holder.age < copy.age;
  if (holder.transcript.key !== copy.transcript.key) return isOlder;
  const saysMore = holder.stretch.lastMessage?.id !== copy.stretch.lastMessage?.id;
  return isOlder || saysMore || isCurrent(holder) || holder.stretch.closedBy !== undefined;
}

/**
 * The conversations in a family of transcripts, each once. A message belongs to the first of them that holds it: the
 * session where it was said comes first, and there its current conversation, and then the oldest.
 */
export function conversationsIn<Transcript extends Outlined>(
  family: readonly Transcript[],
  seqOf: SeqOf<Transcript>,
): Placed<Transcript>[] {
  const oldestFirst = family.toSorted((a, b) => a.createdAt - b.createdAt);
  const places = oldestFirst.flatMap((transcript, age) =>
    transcript.stretches.map((stretch) => ({ transcript, stretch, age })),
  );
  const holdersOf = ({ transcript: own, stretch: { lastMessage } }: Place<Transcript>): Place<Transcript>[] =>
    oldestFirst.flatMap((transcript, age) => {
      const seq = transcript === own ? undefined : seqOf(transcript, lastMessage?.id ?? '');
      const stretch = seq === undefined ? undefined : transcript.stretches.findLast(({ from }) => from < seq);
      return stretch ? { transcript, stretch, age } : [];
    });

  const endingsSeen = new Set<string>();
  const kept = places.flatMap((place): Placed<Transcript> | [] => {
    const { transcript, stretch, age } = place;
    if (isCurrent(place)) return { transcript, stretch, isCurrent: true, wasTakenUp: false };
    if (!stretch.lastMessage) return [];
    const { closedBy } = stretch;
    // One that was brought back, and reset again with nothing added, is still the same conversation.
    const endings = closedBy ? [closedBy.id, `${transcript.key} ${stretch.lastMessage.id}`] : [];
    const isRepeat = endings.some((ending) => endingsSeen.has(ending));
    for (const ending of endings) endingsSeen.add(ending);
    if (isRepeat) return [];
    const holders = holdersOf(place);
    if (!closedBy && holders.some((holder) => standsInFor(holder, place))) return [];
    const takesUp = (holder: Place<Transcript>): boolean =>
      holder.transcript.key === transcript.key && holder.age > age && holder.stretch.closedBy?.id !== closedBy?.id;
    return { transcript, stretch, isCurrent: false, wasTakenUp: closedBy !== undefined && holders.some(takesUp) };
  });

  const byKey = groupBy(kept, ({ transcript }) => transcript.key);
  return [...new Set(oldestFirst.map(({ key }) => key))].flatMap((key) =>
    (byKey.get(key) ?? []).sort((a, b) => Number(b.isCurrent) - Number(a.isCurrent)),
  );
}

/**
 * A copy whose start was trimmed away has left its family, and still has the family's resets. A reset stays with the
 * stretch that reaches furthest back, and of those with the oldest.
 */
export function withoutRepeatedResets<Transcript extends Outlined>(
  families: readonly Placed<Transcript>[][],
): Placed<Transcript>[][] {
  const closed = families.flat().filter(({ stretch }) => stretch.closedBy);
  const fullestFirst = (a: Placed<Transcript>, b: Placed<Transcript>): number =>
    (a.stretch.firstMessageAt ?? 0) - (b.stretch.firstMessageAt ?? 0) ||
    a.transcript.createdAt - b.transcript.createdAt;
  const byReset = groupBy(closed, ({ stretch: { closedBy } }) => closedBy && identityOf(closedBy));
  const repeats = new Set([...byReset.values()].flatMap((copies) => copies.sort(fullestFirst).slice(1)));
  return families.map((family) => family.filter((placed) => !repeats.has(placed)));
}
