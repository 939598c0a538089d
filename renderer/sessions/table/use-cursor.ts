import { useEffect, useRef } from 'react';
import { useLayout, useView } from '../store';
import { idOf, type SessionTableModel } from './useSessionTable';

/**
 * Keeps the cursor on a row that can be seen, since shortcuts act on it. A row that leaves the filter by itself, as an
 * expired chat does when written to, stays open in the pane. One that is missing, and not known to be deleted, is waited
 * for: it may be a first message's, or its store may be half written.
 */
export function useCursor(model: SessionTableModel, exists: (handle: string) => boolean): void {
  const active = useView((view) => view.active);
  const deleted = useView((view) => view.deleted);
  const paneOpen = useLayout((layout) => layout.paneOpen);
  const lastFilter = useRef(model.filter);
  useEffect(() => {
    if (model.lagging) return;
    const { lines, shown, filter } = model;
    const refiltered = filter !== lastFilter.current;
    lastFilter.current = filter;
    const index = lines.findIndex((line) => idOf(line) === active);
    const { lastIndex } = useView.getState();
    if (index >= 0) {
      if (index !== lastIndex) useView.setState({ lastIndex: index });
    } else if (active === null || refiltered) useView.setState({ active: shown[0]?.handle ?? null });
    else if (exists(active) ? !paneOpen : active === deleted) {
      const neighbour = lines[lastIndex] ?? lines.at(-1);
      useView.setState({ active: neighbour ? idOf(neighbour) : null, deleted: null });
    }
  });
}
