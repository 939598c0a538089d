import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import { say, type Text } from '../../shared/words';
import { writeOut } from './stdout';

/** Names and messages come from strangers, and must not be able to steer the terminal. */
export function printable(text: Text): string {
  return say(text).replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}

export function printLines(lines: readonly string[]): void {
  writeOut(`${lines.join('\n')}\n`);
}

export function printError(text: Text): void {
  process.stderr.write(`tidewatch: ${printable(text)}\n`);
}

/** Prints a command's result: as JSON, or as the lines that `readable` makes of it. */
export async function printResult<Value>(
  json: boolean | undefined,
  value: Value,
  readable: (value: Value) => readonly string[] | Promise<readonly string[]>,
): Promise<void> {
  printLines(json ? [JSON.stringify(value, null, 2)] : await readable(value));
}

/** "3 h 20 min", to the nearest minute. */
export function spanOfTime(ms: number): string {
  if (ms < MINUTE_MS) return 'under a minute';
  if (ms < HOUR_MS) return `${Math.floor(ms / MINUTE_MS)} min`;
  if (ms < 2 * DAY_MS) return `${Math.floor(ms / HOUR_MS)} h ${Math.floor((ms % HOUR_MS) / MINUTE_MS)} min`;
  return `${Math.floor(ms / DAY_MS)} days`;
}
