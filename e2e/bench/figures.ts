import { test } from '@playwright/test';
import { median as medianOf } from '../../shared/values';

/** A line of the final table. `met` is absent where a figure is only reported. */
export type Figure = Readonly<{
  work: string;
  unit: string;
  tidewatch: number;
  openclaw?: number;
  floor?: number;
  /** What the target is about, such as "1.4× the floor". */
  result?: string;
  target?: string;
  met?: boolean;
}>;

type Verdict = Pick<Figure, 'result' | 'target' | 'met'>;

export const FIGURE = 'figure';

export function report(figure: Figure): void {
  test.info().annotations.push({ type: FIGURE, description: JSON.stringify(figure) });
}

export function withinTimes(most: number, ours: number, theirs: number, what: string): Verdict {
  return { result: `${(ours / theirs).toFixed(2)}× ${what}`, target: `within ${most}×`, met: ours <= most * theirs };
}

export function timesFaster(least: number, ours: number, openclaw: number): Verdict {
  return {
    result: `${(openclaw / ours).toFixed(1)}× faster`,
    target: `${least}× faster`,
    met: ours * least <= openclaw,
  };
}

export function median(samples: readonly number[]): number {
  const middle = medianOf(samples);
  if (middle === undefined) throw new Error('Nothing was measured');
  return middle;
}

/** Gives the sample of a round, or nothing to sit that round out. */
type Contender = (round: number) => Promise<number> | undefined;

/** Each contender's median. They take turns, so that a slow spell of the machine falls on all. Round 0 warms up. */
export async function interleaved<Name extends string>(
  rounds: number,
  contenders: Readonly<Record<Name, Contender>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<Contender>(contenders).map(([name, run]) => ({ name, run, samples: [] as number[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { run, samples } of entries) {
      const sample = await run(round);
      if (sample !== undefined && round > 0) samples.push(sample);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>;
}

/** For a contender that takes seconds. */
export function everyNthRound(nth: number, contender: Contender): Contender {
  return (round) => (round % nth === 0 ? contender(round) : undefined);
}
