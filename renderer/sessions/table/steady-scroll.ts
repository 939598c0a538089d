/**
 * By how many rows the list must scroll so that what was in view stays put. It is the middle one of their moves,
 * since a single row that jumps to the top must not take the view with it.
 */
export function rowsShifted(inView: readonly string[], firstIndex: number, idsNow: readonly string[]): number {
  const moves = inView
    .flatMap((id, offset) => {
      const index = idsNow[firstIndex + offset] === id ? firstIndex + offset : idsNow.indexOf(id);
      return index < 0 ? [] : [index - (firstIndex + offset)];
    })
    .sort((a, b) => a - b);
  return moves[Math.floor(moves.length / 2)] ?? 0;
}
