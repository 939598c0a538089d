import { useEffect, useRef } from 'react';
import { useLayout, useView } from '../store';
import { idOf, type SessionTableModel } from './useSessionTable';

/**
 * Keeps the cursor on a row that can be seen, since shortcuts act on it. A row that leaves the filter by itself, as an
 * expired chat does when written to, stays open in the pane.
 */
export function useCursor(model: SessionTableModel, exists: (handle: string) => boolean): void {
  const active = useView((view) => view.active);
  const paneOpen = useLayout((layout) => layout.paneOpen);
  const seen = useRef({ active, isNew: false, filter: model.filter });
  useEffect(() => {
    if (model.lagging) return;
    const { lines, shown, filter } = model;
    const before = seen.current;
    const index = lines.findIndex((line) => idOf(line) === active);
    // One that has not been in the table yet is on its way, as a first message's session is.
    const isNew = index < 0 && (before.isNew || before.active !== active);
    seen.current = { active, isNew, filter };
    const { lastIndex } = useView.getState();
    if (index >= 0) {
      if (index !== lastIndex) useView.setState({ lastIndex: index });
    } else if (active === null || filter !== before.filter) useView.setState({ active: shown[0]?.handle ?? null });
    else if (!isNew && !(paneOpen && exists(active))) {
      const neighbour = lines[lastIndex] ?? lines.at(-1);
      useView.setState({ active: neighbour ? idOf(neighbour) : null });
    }
  });
}
