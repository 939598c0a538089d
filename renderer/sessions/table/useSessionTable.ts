import {
  type ColumnDef,
  columnVisibilityFeature,
  createSortedRowModel,
  functionalUpdate,
  metaHelper,
  type ReactTable,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { useMemo, useRef } from 'react';
import type { SessionView } from '../../../shared/sessions/view';
import { SECOND_MS } from '../../../shared/time/units';
import { language, useClock } from '../../app';
import { isOfConcern, textMatcher } from '../filter';
import { useLayout, useView } from '../store';
import { COLUMNS, columnVisibility, type SessionColumn } from './columns';

const features = tableFeatures({
  columnVisibilityFeature,
  rowSortingFeature,
  sortedRowModel: createSortedRowModel(),
  columnMeta: metaHelper<SessionColumn>(),
});

function columnDefinitions(): ColumnDef<typeof features, SessionView>[] {
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return COLUMNS.map((column) => ({
    id: column.id,
    meta: column,
    accessorFn: (session) => column.sortValue(session) ?? undefined,
    enableHiding: column.id !== 'name',
    sortDescFirst: column.descendingFirst ?? false,
    sortUndefined: 'last',
    sortFn: (a, b, id) => {
      const [first, second] = [a.getValue(id), b.getValue(id)];
      return typeof first === 'string' ? compare(first, second as string) : Number(first) - Number(second);
    },
  }));
}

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
}>;

/** Rows that were sorted a moment ago sort again in linear time, and equal ones stay where they were. */
function inOrderOf(previous: readonly SessionView[], byHandle: ReadonlyMap<string, SessionView>): SessionView[] {
  const ordered = new Set<SessionView>();
  for (const { handle } of previous) {
    const session = byHandle.get(handle);
    if (session) ordered.add(session);
  }
  for (const session of byHandle.values()) ordered.add(session);
  return [...ordered];
}

const RECHECK_MS = 5 * SECOND_MS;

export function useSessionTable(byHandle: ReadonlyMap<string, SessionView>, width: number): SessionTableModel {
  const text = useView((view) => view.text);
  const concern = useView((view) => view.concern);
  const chosenUnfolded = useView((view) => view.unfolded);
  const sorting = useLayout((layout) => layout.sorting);
  const chosenColumns = useLayout((layout) => layout.columns);
  const nowMs = useClock((clock) => (concern ? clock.nowMs - (clock.nowMs % RECHECK_MS) : 0));
  const lastShown = useRef<readonly SessionView[]>([]);

  const { data, automatedCount, unfolded } = useMemo(() => {
    const matches = textMatcher(text, language());
    const matching = inOrderOf(lastShown.current, byHandle).filter(
      (session) => matches(session) && (!concern || isOfConcern(session, concern, nowMs)),
    );
    const chats = matching.filter((session) => !session.automated);
    const unfolded = chosenUnfolded ?? (text.trim() !== '' || chats.length === 0);
    return { data: unfolded ? matching : chats, automatedCount: matching.length - chats.length, unfolded };
  }, [byHandle, text, concern, nowMs, chosenUnfolded]);

  const visibility = useMemo(() => columnVisibility(chosenColumns, width), [chosenColumns, width]);
  const table = useTable({
    features,
    data,
    columns: useMemo(columnDefinitions, []),
    getRowId: (session) => session.handle,
    state: { sorting, columnVisibility: visibility },
    enableSortingRemoval: false,
    onSortingChange: (update) => useLayout.setState({ sorting: functionalUpdate(update, sorting) }),
  });

  const { rows } = table.getRowModel();
  const arranged = useMemo(() => {
    const sorted = rows.map((row) => row.original);
    lastShown.current = sorted;
    const pinnedFirst = [...sorted.filter((row) => row.pinned), ...sorted.filter((row) => !row.pinned)];
    const chats = pinnedFirst.filter((row) => !row.automated);
    const automated = pinnedFirst.filter((row) => row.automated);
    const lines: Line[] = automatedCount > 0 ? [...chats, FOLD, ...automated] : chats;
    return { lines, shown: [...chats, ...automated] };
  }, [rows, automatedCount]);

  const ticks = useView((view) => view.ticked);
  const ticked = useMemo(() => arranged.shown.filter(({ handle }) => ticks.has(handle)), [arranged, ticks]);

  return { table, ...arranged, ticked, automatedCount, unfolded };
}
