import type { Steps } from '../time/pause';
import { type CountedCall, countCalls, type Ledger } from './count';
import type { DayRange } from './days';
import { sumOf } from './prices';
import type { Routine, Run } from './routines';
import { addCall, dearestFirst, emptyTally, hasFigures, type Tally } from './totals';

/** A message, and the calls that answered it. It has failed if the last of them did. */
export type CountedTurn = { readonly first: CountedCall; readonly totals: Tally; failed: boolean };

function* countTurns(
  ledger: Ledger,
  range: DayRange,
  wanted: (call: CountedCall) => boolean,
  visit: (turn: CountedTurn) => void,
): Steps {
  let turn: CountedTurn | undefined;
  yield* countCalls(ledger, range, (counted) => {
    if (!wanted(counted)) return;
    if (turn?.first.transcript !== counted.transcript || turn.first.call.turn !== counted.call.turn) {
      if (turn) visit(turn);
      turn = { first: { ...counted, call: { ...counted.call } }, totals: emptyTally(), failed: false };
    }
    if (hasFigures(counted)) addCall(turn.totals, counted);
    turn.failed = counted.call.kind.failed;
  });
  if (turn) visit(turn);
}

export function* dearestTurns(
  ledger: Ledger,
  range: DayRange,
  wanted: (call: CountedCall) => boolean,
  { limit: most, failed }: Readonly<{ limit: number; failed?: boolean }>,
): Steps<CountedTurn[]> {
  const turns: CountedTurn[] = [];
  const trim = (): void =>
    void turns.sort((a, b) => dearestFirst(a.totals, b.totals) || b.first.call.atMs - a.first.call.atMs).splice(most);
  yield* countTurns(ledger, range, wanted, (turn) => {
    if ((failed ? turn.failed : turn.totals.calls > 0) && turns.push(turn) > 10 * most) trim();
  });
  trim();
  return turns;
}

export function* routinesIn(ledger: Ledger, range: DayRange): Steps<Routine[]> {
  const routines = new Map<string, Routine & Readonly<{ runs: Run[] }>>();
  const isRoutine = ({ source }: CountedCall): boolean => source === 'heartbeat' || source === 'cron';
  yield* countTurns(ledger, range, isRoutine, ({ first: { call, chat, source, transcript }, totals, failed }) => {
    const { agentId } = transcript;
    const name = `${source} ${agentId} ${source === 'cron' ? chat.id : ''}`;
    const routine = routines.get(name) ?? { source: source as Routine['source'], agentId, runs: [] };
    routine.runs.push({ atMs: call.atMs, promptTokens: sumOf(call) - call.output, totals, failed, chat });
    routines.set(name, routine);
  });
  return [...routines.values()];
}
