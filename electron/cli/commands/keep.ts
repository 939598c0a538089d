import { type Command, InvalidArgumentError, Option } from 'commander';
import type { KeepOutcome } from '../../../shared/api/sessions';
import { parseDurationMs } from '../../../shared/config/quantities';
import { wallTime } from '../../../shared/time/zone';
import { reason, type Text } from '../../../shared/words';
import { systemClock } from '../../home/clock';
import { printable, printResult } from '../output';
import { withBackend } from '../run';

/** A bare number could be meant as minutes, hours or days. */
function period(text: string): number {
  const ms = /[a-z]\s*$/i.test(text)
    ? parseDurationMs(
        text.replace(/(\d+)w/gi, (_, weeks) => `${7 * weeks}d`),
        'm',
      )
    : undefined;
  if (ms) return ms;
  throw new InvalidArgumentError('Expected a period with its unit, such as 90m, 12h, 7d or 2w.');
}

function readable({ sessionKey, keptUntil, dueAt }: KeepOutcome): Text[] {
  const timeOf = (atMs: number): string => wallTime(atMs, systemClock.zone);
  if (keptUntil !== undefined)
    return [
      `${sessionKey} is kept until ${keptUntil === null ? 'it is released' : timeOf(keptUntil)}.`,
      reason('keep.notOpenClaw'),
    ];
  if (dueAt === null) return [`${sessionKey} is released. No rule resets it.`];
  const next =
    dueAt > Date.now()
      ? `It resets at ${timeOf(dueAt)}.`
      : 'It has expired, so the next message starts a new conversation.';
  return [`${sessionKey} is released. ${next}`];
}

export function addKeep(sessions: Command): void {
  sessions
    .command('keep <key>')
    .description("keep a session's conversation from being reset by a rule, or cleaned up")
    .option('--for <period>', 'such as 90m, 12h or 7d (default: until released)', period)
    .addOption(new Option('--release', 'let the rules apply again').conflicts('for'))
    .action((key: string, _, command: Command) =>
      withBackend<{ for?: number; release?: boolean }>(command, async (backend, { json, agent, release, for: forMs }) =>
        printResult(json, await backend.call('sessions.keep', { key, agentId: agent, forMs, release }), (outcome) =>
          readable(outcome).map(printable),
        ),
      ),
    );
}
