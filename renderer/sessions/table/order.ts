import type { SessionView } from '../../../shared/sessions/view';

export type Ordering = Readonly<{
  /** Rows with no value come last in either direction. */
  sortValue: (session: SessionView) => string | number | null | undefined;
  descending: boolean;
  locale: string;
}>;

type Entry = Readonly<{ session: SessionView; handle: string; band: number; value: string | number | null }>;

/**
 * Keeps sessions in order as they change: chats before automated ones, and in each the pinned first and the shelved
 * and stranded last. Only rows that changed are compared again, so a message costs a search and not a sort. A row that
 * equals its neighbours stays put.
 */
export function keepOrdered({
  sortValue,
  descending,
  locale,
}: Ordering): (byHandle: ReadonlyMap<string, SessionView>) => SessionView[] {
  const collator = new Intl.Collator(locale, { numeric: true });
  const direction = descending ? -1 : 1;
  let entries: Entry[] = [];
  let known: ReadonlyMap<string, SessionView> = new Map();

  const entryOf = (session: SessionView): Entry => ({
    session,
    handle: session.handle,
    band: (session.automated ? 3 : 0) + (session.archived || session.stranded ? 2 : Number(!session.pinned)),
    value: sortValue(session) ?? null,
  });
  const compare = (a: Entry, b: Entry): number => {
    if (a.band !== b.band) return a.band - b.band;
    if (a.value === null || b.value === null) return Number(a.value === null) - Number(b.value === null);
    if (a.value === b.value) return 0;
    return (
      direction *
      (typeof a.value === 'string' ? collator.compare(a.value, b.value as string) : a.value - (b.value as number))
    );
  };

  // The collator is slow, and a list that is nearly in order needs few of its comparisons.
  const compareRoughly = (a: Entry, b: Entry): number => {
    if (a.band !== b.band || typeof a.value !== 'string' || typeof b.value !== 'string') return compare(a, b);
    return direction * (Number(a.value > b.value) - Number(a.value < b.value));
  };

  return (byHandle) => {
    const staying: Entry[] = [];
    const arriving: Entry[] = [];
    for (const entry of entries) {
      const session = byHandle.get(entry.handle);
      if (!session) continue;
      const now = session === entry.session ? entry : entryOf(session);
      (now === entry || compare(now, entry) === 0 ? staying : arriving).push(now);
    }
    if (staying.length + arriving.length < byHandle.size) {
      for (const [handle, session] of byHandle) if (!known.has(handle)) arriving.push(entryOf(session));
    }
    known = byHandle;
    entries = merged(staying, arriving.sort(compareRoughly).sort(compare), compare);
    return entries.map((entry) => entry.session);
  };
}

/** Both lists are in order already. */
function merged(staying: Entry[], arriving: Entry[], compare: (a: Entry, b: Entry) => number): Entry[] {
  const all: Entry[] = [];
  let taken = 0;
  for (const entry of arriving) {
    let [low, high] = [taken, staying.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(staying[middle] as Entry, entry) <= 0) low = middle + 1;
      else high = middle;
    }
    while (taken < low) all.push(staying[taken++] as Entry);
    all.push(entry);
  }
  return all.concat(staying.slice(taken));
}
