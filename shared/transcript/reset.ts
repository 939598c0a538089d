import type { EndCause } from '../lifecycle/ending';
import { own, textOf } from '../values';
import { type Reason, reason } from '../words';
import type { TranscriptEntry } from './entry';

/** From OpenClaw 2026.8, a reset is one more event in the same transcript. */
export type Reset = Readonly<{
  /** Null where the source does not tell, or OpenClaw's word for it is not one that we know. */
  cause: Extract<EndCause, 'manual' | 'daily' | 'idle'> | null;
  /** That word. */
  recordedAs: string | null;
  /** The last messages before it were given to the model again. Null where the source does not tell. */
  keptTail: boolean | null;
}>;

const CAUSES: Readonly<Record<string, Reset['cause']>> = {
  new: 'manual',
  reset: 'manual',
  daily: 'daily',
  idle: 'idle',
};
const LONGEST_WORD = 40;

export function readReset(entry: TranscriptEntry): Reset {
  const recordedAs = textOf(entry.reason)?.slice(0, LONGEST_WORD) ?? null;
  return {
    cause: own(CAUSES, recordedAs ?? '') ?? null,
    recordedAs,
    keptTail: textOf(entry.firstKeptEntryId) !== undefined,
  };
}

export function resetTitle({ cause, recordedAs }: Reset): Reason {
  if (cause) return reason(`archive.ended.${cause}`);
  return recordedAs ? reason('reset.otherCause', { recordedAs }) : reason('archive.ended.reset');
}

/** What the agent was left with. */
export function resetEffect({ keptTail }: Reset): Reason | null {
  if (keptTail === null) return null;
  return reason(keptTail ? 'reset.keptTail' : 'reset.keptNothing');
}
