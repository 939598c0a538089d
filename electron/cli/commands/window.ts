import type { Command } from 'commander';
import { remoteGateway } from '../remote';
import type { CommonFlags } from '../run';

async function open(command: Command, demo: boolean): Promise<void> {
  const { openWindow } = await import('../open-window');
  const flags = command.optsWithGlobals<CommonFlags>();
  await openWindow({ stateDir: flags.stateDir, demo, ...remoteGateway(flags) });
}

/** Add it last: a command made after it would inherit its leave to take any argument. */
export function addWindow(program: Command): void {
  program
    .command('demo')
    .description('open the window on a throwaway sample home')
    .action((_, command: Command) => open(command, true));
  program.allowExcessArguments().action((_, command: Command) => {
    const [unknown] = command.args;
    return unknown
      ? program.error(`error: unknown command '${unknown}'. See 'tidewatch --help'.`)
      : open(command, false);
  });
}
