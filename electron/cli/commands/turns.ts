import type { Command } from 'commander';
import { reason } from '../../../shared/words';
import { printable, printError, printResult } from '../output';
import { withBackend } from '../run';

function addSend(sessions: Command): void {
  sessions
    .command('send <key> <text...>')
    .description('write in a session yourself; the reply is printed, and goes to no channel')
    .action((key: string, words: string[], _, command: Command) =>
      withBackend(command, async (backend, { json, agent }) => {
        const { reply: answer, ...outcome } = await backend.call('chat.send', {
          key,
          agentId: agent,
          text: words.join(' '),
        });
        const why = outcome.failure?.reason ?? (outcome.stopped && reason('turn.stopped'));
        const reply = why ? null : (answer?.text ?? null);
        if (json || reply)
          await printResult(json, { ...outcome, reply }, () => reply?.split('\n').map(printable) ?? []);
        if (!why) return;
        printError(why);
        process.exitCode = 1;
      }),
    );
}

function addStop(sessions: Command): void {
  sessions
    .command('stop <key>')
    .description("end a session's running turn")
    .action((key: string, _, command: Command) =>
      withBackend(command, async (backend, { json, agent }) => {
        const outcome = await backend.call('chat.stop', { key, agentId: agent });
        const { sessionKey, stopped, stillRunning } = outcome;
        const line = stopped ? `Stopped the turn in ${sessionKey}.` : `No turn is running in ${sessionKey}.`;
        if (json || !stillRunning) await printResult(json, outcome, () => [printable(line)]);
        if (!stillRunning) return;
        printError(stillRunning);
        process.exitCode = 1;
      }),
    );
}

export function addTurns(sessions: Command): void {
  addSend(sessions);
  addStop(sessions);
}
