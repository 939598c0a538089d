import { type Command, Option } from 'commander';
import { own } from '../../shared/values';

const OF_A_HOME = ['--state-dir', '--url', '--token', '--password', '--json'];
const OF_A_STORE = ['--agent', '--store', ...OF_A_HOME];

/** By a command's name, where it differs from the others beside it. */
const HEEDED: Readonly<Record<string, readonly string[]>> = {
  cleanup: ['--all-agents', ...OF_A_STORE],
  archive: ['--limit', ...OF_A_STORE],
  search: ['--limit', ...OF_A_STORE],
  gateway: ['--state-dir'],
  demo: [],
};

const EVERY_AGENT = 'one agent (default: every agent)';

/** Where a flag's default is not the one that it has under `sessions`. */
const REWORDED: Readonly<Record<string, string>> = {
  'archive --agent': EVERY_AGENT,
  'archive --limit': 'how many to list (default: all)',
  'search --agent': EVERY_AGENT,
};

function flagsAbove({ parent }: Command): Option[] {
  return parent ? [...parent.options, ...flagsAbove(parent)] : [];
}

/** A command accepts every flag of those above it, but its help lists only the ones that it heeds. */
export function inheritedFlags(command: Command): Option[] {
  const heeded = own(HEEDED, command.name()) ?? (command.parent?.name() === 'sessions' ? OF_A_STORE : OF_A_HOME);
  return flagsAbove(command)
    .filter(({ long = '' }) => heeded.includes(long))
    .map((option) => {
      const reworded = own(REWORDED, `${command.name()} ${option.long}`);
      return reworded ? new Option(option.flags, reworded) : option;
    });
}
