import stringWidth from 'string-width';
import type { Text } from '../../shared/words';
import { printable } from './output';

function widthOf(cell: string): number {
  return /^[ -~]*$/.test(cell) ? cell.length : stringWidth(cell);
}

/** Lines of aligned columns. Import it only when a table is printed: measuring wide characters is slow to load. */
export function table(headings: readonly string[], rows: readonly (readonly Text[])[]): string[] {
  const cells = [headings, ...rows].map((row) => row.map(printable));
  const widths = headings.map((_, column) =>
    cells.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  const pad = (cell: string, column: number): string => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}
