import type { SortingState } from '@tanstack/react-table';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { SessionView } from '../../shared/sessions/view';
import { onStartOver } from '../app';
import type { Concern } from './filter';

export type PaneTab = 'conversation' | 'context' | 'lifecycle';

/** A dialog holds its sessions as they were shown, so that it never acts on a later conversation. */
export type SessionDialog =
  | Readonly<{ kind: 'new' | 'reset' | 'dock' | 'rename' | 'model' | 'keep'; session: SessionView }>
  | Readonly<{ kind: 'rewind'; session: SessionView; itemId: string }>
  | Readonly<{ kind: 'delete'; sessions: readonly SessionView[] }>;

type View = Readonly<{
  text: string;
  concern: Concern | null;
  /** Null leaves it to the filter whether automated sessions are shown. */
  unfolded: boolean | null;
  /** The row that the keyboard is on, and that the pane shows. */
  active: string | null;
  /** Where that row last was, for when it has left the table. */
  lastIndex: number;
  /** That row, once it is known to be deleted. The cursor then moves to its neighbour. */
  deleted: string | null;
  /** The message that the pane's conversation opens at. */
  sought: Readonly<{ handle: string; sessionId: string | null; itemId: string }> | null;
  ticked: ReadonlySet<string>;
  /** While Shift extends a range: the row that it began on, the row that it has reached, and what was ticked before. */
  range: Readonly<{ from: string; to: string; besides: ReadonlySet<string> }> | null;
  dialog: SessionDialog | null;
  /** Unsent text in the composer, by session. */
  drafts: Readonly<Record<string, string>>;
  /** The latest answer that no transcript holds, such as a command's, by session. */
  notes: Readonly<Record<string, string | undefined>>;
}>;

export const useView = create<View>(() => ({
  text: '',
  concern: null,
  unfolded: null,
  active: null,
  lastIndex: 0,
  deleted: null,
  sought: null,
  ticked: new Set(),
  range: null,
  dialog: null,
  drafts: {},
  notes: {},
}));

// This holds only the operator's own choices, which a reload of the same home does not outdate.
onStartOver((cause) => {
  if (cause === 'opened') useView.setState(useView.getInitialState());
});

useView.subscribe(({ active, sought }) => {
  if (sought && sought.handle !== active) useView.setState({ sought: null });
});

type Layout = Readonly<{
  sorting: SortingState;
  /** A column that is not named here is shown if it is a usual one and there is room. */
  columns: Readonly<Record<string, boolean>>;
  paneOpen: boolean;
  tab: PaneTab;
}>;

export const useLayout = create<Layout>()(
  persist(
    (): Layout => ({ sorting: [{ id: 'name', desc: false }], columns: {}, paneOpen: true, tab: 'conversation' }),
    {
      name: 'sessions-layout',
      version: 1,
    },
  ),
);

export function openDialog(dialog: SessionDialog | null): void {
  useView.setState({ dialog });
}

export function showItem({ handle, sessionId }: SessionView, itemId: string): void {
  useView.setState({ active: handle, sought: { handle, sessionId, itemId } });
  useLayout.setState({ tab: 'conversation' });
}

export function setTicked(handles: Iterable<string>, on: boolean): void {
  const ticked = new Set(useView.getState().ticked);
  for (const handle of handles) ticked[on ? 'add' : 'delete'](handle);
  useView.setState({ ticked, range: null });
}

export function clearTicks(): void {
  useView.setState({ ticked: new Set(), range: null });
}

export function clearFilters(): void {
  useView.setState({ text: '', concern: null, unfolded: null });
}
