import type { KeyboardEvent, MouseEvent } from 'react';
import { hasCommandKey } from '../../shell/keys';
import { clearTicks, openDialog, setTicked, useLayout, useView } from '../store';
import { FOLD, idOf, type Line, type SessionTableModel } from './useSessionTable';

function activeIndex(lines: readonly Line[]): number {
  const { active } = useView.getState();
  return lines.findIndex((line) => idOf(line) === active);
}

/** The range shrinks again as the cursor goes back towards where it began. */
function extendTo(lines: readonly Line[], to: string): void {
  const { active, ticked, range: last } = useView.getState();
  const ids = lines.map(idOf);
  const carriesOn = last !== null && last.to === active && ids.includes(last.from);
  const start = active !== null && ids.includes(active) ? active : to;
  const range = carriesOn ? { ...last, to } : { from: start, to, besides: ticked };
  const ends = [ids.indexOf(range.from), ids.indexOf(to)];
  const within = ids.slice(Math.min(...ends), Math.max(...ends) + 1);
  useView.setState({ active: to, range, ticked: new Set([...range.besides, ...within]) });
}

function moveTo(lines: readonly Line[], index: number, tickOnTheWay: boolean): void {
  const line = lines[Math.max(0, Math.min(index, lines.length - 1))];
  if (line && tickOnTheWay) extendTo(lines, idOf(line));
  else if (line) useView.setState({ active: idOf(line), range: null });
}

function toggleTick(id: string): void {
  setTicked([id], !useView.getState().ticked.has(id));
}

function open(line: Line, { unfolded }: SessionTableModel): void {
  if (line === FOLD) useView.setState({ unfolded: !unfolded });
  else useLayout.setState({ paneOpen: true });
}

export function followClick(event: MouseEvent, index: number, model: SessionTableModel): void {
  const line = model.lines[index] as Line;
  if (line === FOLD) open(line, model);
  else if (event.shiftKey) moveTo(model.lines, index, true);
  else if (hasCommandKey(event) || event.target instanceof HTMLInputElement) toggleTick(line.handle);
  else {
    moveTo(model.lines, index, false);
    open(line, model);
  }
}

/** False if the key means nothing to the table. */
export function followKey(event: KeyboardEvent, model: SessionTableModel, pageRows: number): boolean {
  const { lines, shown, ticked } = model;
  const index = activeIndex(lines);
  const line = lines[index];
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: pageRows,
    PageUp: -pageRows,
    End: lines.length,
    Home: -lines.length,
  };
  const step = steps[event.key];
  const session = line === FOLD ? undefined : line;

  // A row that has left the table lay just above the one that now has its place.
  const from = line ? index : useView.getState().lastIndex - Number(step !== undefined && step > 0);

  if (step) moveTo(lines, from + step, event.shiftKey);
  else if (event.key === 'a' && hasCommandKey(event)) setTicked(shown.map(idOf), true);
  else if (event.key === 'Escape') clearTicks();
  else if (!line) return false;
  else if (event.key === 'Enter' || (event.key === ' ' && line === FOLD)) open(line, model);
  else if (event.key === 'ArrowRight' && line === FOLD) useView.setState({ unfolded: true });
  else if (event.key === 'ArrowLeft' && (line === FOLD || line.automated))
    useView.setState({ unfolded: false, active: FOLD });
  else if (event.key === ' ') toggleTick(idOf(line));
  else if (event.key === 'F2' && session) openDialog({ kind: 'rename', session });
  else if (event.key === 'Delete' || event.key === 'Backspace') {
    const sessions = ticked.length === 0 && session ? [session] : ticked;
    if (sessions.length > 0) openDialog({ kind: 'delete', sessions });
  } else return false;
  return true;
}
