import { type Command, Option } from 'commander';
import type { SessionListing } from '../../../shared/api/sessions';
import { recipientId } from '../../../shared/routing/reply-route';
import { reason } from '../../../shared/words';
import { count } from '../../../shared/words/word';
import { insteadLines } from '../elsewhere';
import { printable, printError, printResult } from '../output';
import { storeChoiceOf, wholeNumber, withBackend } from '../run';
import { addArchive } from './archive';
import { addCleanup } from './cleanup';
import { addKeep } from './keep';
import { addTurns } from './turns';

/** With a broken config the list is still whole; with an unreadable store it is not. */
function lacksAStore({ problems = [] }: SessionListing): boolean {
  return problems.some(({ code }) => code === 'store-unreadable');
}

async function readableListing(listing: SessionListing): Promise<string[]> {
  const { sessions, totalCount, hasMore } = listing;
  if (sessions.length === 0) return [lacksAStore(listing) ? printable(reason('store.noneListed')) : 'No sessions.'];
  const { sessionTable } = await import('../session-table');
  const shown = hasMore
    ? `${sessions.length} of ${totalCount} sessions; --limit all shows the rest.`
    : `${count(totalCount, 'session')}.`;
  return [...sessionTable(sessions, Date.now()), '', shown];
}

function list(command: Command): Promise<void> {
  return withBackend<{ active?: number; limit: number | 'all' }>(command, async (backend, flags) => {
    const limit = flags.limit === 'all' ? null : flags.limit;
    const listing = await backend.call('sessions.listing', {
      ...storeChoiceOf(flags),
      activeMinutes: flags.active,
      limit,
    });
    await printResult(flags.json, listing, readableListing);
    for (const problem of listing.problems ?? []) printError(problem.reason);
    if (lacksAStore(listing)) process.exitCode = 1;
  });
}

function addReset(sessions: Command): void {
  sessions
    .command('reset <key>')
    .description('start a new conversation in a session, and archive the old one')
    .option('--model <model>', 'also switch model: an alias, provider/id or id')
    .action((key: string, _, command: Command) =>
      withBackend<{ model?: string }>(command, async (backend, { json, agent, model }) =>
        printResult(json, await backend.call('sessions.reset', { key, agentId: agent, model }), (outcome) =>
          [
            `${outcome.sessionKey} now holds the conversation ${outcome.sessionId}${model ? `, on ${outcome.model}` : ''}.`,
            ...(outcome.archive ? [`The earlier one is kept as ${outcome.archive}.`] : []),
          ].map(printable),
        ),
      ),
    );
}

function addDock(sessions: Command): void {
  sessions
    .command('dock <key> <channel>')
    .description("send a direct session's replies to another of that person's linked channels")
    .option('--person <name>', 'in a shared main session, whose replies')
    .action((key: string, channel: string, _, command: Command) =>
      withBackend<{ person?: string }>(command, async (backend, { json, agent, person }) =>
        printResult(json, await backend.call('sessions.dock', { key, agentId: agent, channel, person }), (outcome) =>
          [
            `${outcome.instead ? "This session's own turns" : `Replies to ${outcome.person}`} ${outcome.docked ? 'now go' : 'go back'} to ${outcome.route.channel} (${recipientId(outcome.route)}).`,
            ...(outcome.passesOn ? [reason('next.dockPassesOn')] : []),
            ...outcome.warnings,
            ...insteadLines(outcome.instead),
          ].map(printable),
        ),
      ),
    );
}

export function addSessions(program: Command): void {
  const sessions = program
    .command('sessions')
    .description('list sessions, with their context and next reset')
    .option('--active <minutes>', 'only those updated within this time', wholeNumber(1))
    .option('--limit <count|all>', 'how many to list', (text) => (text === 'all' ? text : wholeNumber(1)(text)), 100)
    .option('--agent <id>', 'one agent (default: the default agent)')
    .addOption(new Option('--all-agents', 'every agent').conflicts(['agent', 'store']))
    .option('--store <file>', 'this sessions.json alone')
    .action((_, command: Command) => list(command));

  addCleanup(sessions);
  addReset(sessions);
  addKeep(sessions);
  addDock(sessions);
  addTurns(sessions);
  addArchive(sessions);
}
