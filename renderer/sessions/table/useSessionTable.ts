import {
  type ColumnDef,
  columnVisibilityFeature,
  functionalUpdate,
  metaHelper,
  type ReactTable,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { useDeferredValue, useMemo } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { SECOND_MS } from '../../../shared/time/units';
import { language, useClock } from '../../app';
import { isExpired, isOfConcern, textMatcher } from '../filter';
import { useLayout, useView } from '../store';
import { COLUMNS, columnVisibility, type SessionColumn } from './columns';
import { liveCosts } from './costs';
import { keepOrdered } from './order';

const features = tableFeatures({
  columnVisibilityFeature,
  rowSortingFeature,
  columnMeta: metaHelper<SessionColumn>(),
});

const columns: ColumnDef<typeof features, SessionView>[] = COLUMNS.map((column) => ({
  id: column.id,
  meta: column,
  accessorFn: column.sortValue,
  enableHiding: column.id !== 'name',
  sortDescFirst: column.descendingFirst ?? false,
}));

/** The row that folds the automated sessions. A session's handle always holds a slash, so none is the same. */
export const FOLD = 'automated';
export type Line = SessionView | typeof FOLD;

export function idOf(line: Line): string {
  return line === FOLD ? FOLD : line.handle;
}

export type SessionTableModel = Readonly<{
  table: ReactTable<typeof features, SessionView>;
  /** From top to bottom: pinned chats, other chats, the fold, and what it holds if it is open. */
  lines: readonly Line[];
  /** The sessions among `lines`. */
  shown: readonly SessionView[];
  /** Those of `shown` that are ticked. An action on many touches no others. */
  ticked: readonly SessionView[];
  automatedCount: number;
  unfolded: boolean;
  /** Changes with the operator's order and filter, and not with the sessions. */
  arrangement: string;
  /** Changes with what the operator hides. */
  filter: string;
  /** The lines are still those of an earlier filter. */
  lagging: boolean;
}>;

const RECHECK_MS = 5 * SECOND_MS;

export function useSessionTable(byHandle: ReadonlyMap<string, SessionView>, width: number): SessionTableModel {
  const sorting = useLayout((layout) => layout.sorting);
  // A click or a key is answered first; the rows follow, drawn in slices.
  const [sort] = useDeferredValue(sorting);
  const typed = useView((view) => view.text);
  const text = useDeferredValue(typed);
  const concern = useView((view) => view.concern);
  const chosenUnfolded = useView((view) => view.unfolded);
  const nowMs = useClock((clock) => (concern || sort?.id === 'reset' ? clock.nowMs - (clock.nowMs % RECHECK_MS) : 0));

  const costs = liveCosts.usePart(({ data }) => (sort?.id === 'cost' ? data : null));
  const expiredCount = useMemo(
    () => (sort?.id === 'reset' ? [...byHandle.values()].filter((session) => isExpired(session, nowMs)).length : 0),
    [sort, byHandle, nowMs],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new cost or an expiry changes no row, yet moves one
  const order = useMemo(() => {
    const { sortValue } = COLUMNS.find(({ id }) => id === sort?.id) ?? (COLUMNS[0] as SessionColumn);
    return keepOrdered({ sortValue, descending: sort?.desc ?? false, locale: language() });
  }, [sort, costs, expiredCount]);
  const ordered = useMemo(() => order(byHandle), [order, byHandle]);

  const arranged = useMemo(() => {
    const matches = textMatcher(text, language());
    const wanted = (session: SessionView): boolean =>
      matches(session) && (!concern || isOfConcern(session, concern, nowMs));
    const matching = text || concern ? ordered.filter(wanted) : ordered;
    const chatCount = matching.findLastIndex((session) => !session.automated) + 1;
    const automatedCount = matching.length - chatCount;
    const unfolded = chosenUnfolded ?? (text.trim() !== '' || chatCount === 0);
    const shown = unfolded ? matching : matching.slice(0, chatCount);
    const lines = automatedCount > 0 ? (shown as Line[]).toSpliced(chatCount, 0, FOLD) : shown;
    return { lines, shown, automatedCount, unfolded };
  }, [ordered, text, concern, nowMs, chosenUnfolded]);

  const ticks = useView((view) => view.ticked);
  const ticked = ticks.size > 0 ? arranged.shown.filter(({ handle }) => ticks.has(handle)) : [];
  const chosenColumns = useLayout((layout) => layout.columns);
  const visibility = useMemo(() => columnVisibility(chosenColumns, width), [chosenColumns, width]);
  const table = useTable({
    features,
    columns,
    data: arranged.shown,
    state: { sorting, columnVisibility: visibility },
    // The table's own row model is built anew for every change, which at 5,000 rows takes several frames.
    manualSorting: true,
    enableSortingRemoval: false,
    onSortingChange: (update) => useLayout.setState({ sorting: functionalUpdate(update, sorting) }),
  });

  return {
    table,
    ...arranged,
    ticked,
    arrangement: JSON.stringify([sort, text, concern]),
    filter: JSON.stringify([text, concern, chosenUnfolded]),
    lagging: typed !== text,
  };
}
