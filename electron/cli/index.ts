import { Command } from 'commander';
import { version } from '../../package.json';
import { toFailure } from '../../shared/failure';
import { addGateway } from './commands/gateway';
import { addRoute } from './commands/route';
import { addSecurity } from './commands/security';
import { addSessions } from './commands/sessions';
import { addStatus } from './commands/status';
import { addUsage } from './commands/usage';
import { addWindow } from './commands/window';
import { inheritedFlags } from './help';
import { printError } from './output';
import { outputWritten, writeOut } from './stdout';

const program = new Command('tidewatch')
  .description('A control panel for the chat sessions of a personal AI agent. With no command, opens the window.')
  .version(version)
  .option(
    '--state-dir <folder>',
    'the home to use (default: OPENCLAW_STATE_DIR, else the last home for the window, and ~/.openclaw for other commands)',
  )
  .option('--url <address>', 'attach to the OpenClaw gateway at this address, in place of a home')
  .option('--token <token>', "that gateway's token (or set TIDEWATCH_GATEWAY_TOKEN)")
  .option('--password <password>', "that gateway's password (or set TIDEWATCH_GATEWAY_PASSWORD)")
  .option('--json', 'print the result as JSON')
  .configureOutput({ writeOut })
  .configureHelp({ showGlobalOptions: true, visibleGlobalOptions: inheritedFlags });

addStatus(program);
addSessions(program);
addUsage(program);
addRoute(program);
addSecurity(program);
addGateway(program);
addWindow(program);

function reportFailure(error: unknown): void {
  const failure = toFailure(error);
  if (program.opts().json) process.stderr.write(`${JSON.stringify({ error: failure })}\n`);
  else printError(failure.message);
  process.exitCode = 1;
}

/** A command has closed its home by now. Left to end by itself, Node would first tidy a heap that is about to go. */
function exitOnceWritten(): void {
  process.stderr.write('', () => process.exit());
}

// Left to guess, Commander would take Electron's Node for a packaged app, whose arguments begin one sooner.
program.parseAsync(process.argv, { from: 'node' }).finally(outputWritten).catch(reportFailure).then(exitOnceWritten);
