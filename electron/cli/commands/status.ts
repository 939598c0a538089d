import type { Command } from 'commander';
import type { HomeState } from '../../../shared/api/home';
import { Failure } from '../../../shared/failure';
import type { ListedSession } from '../../../shared/sessions/listing';
import { offsetName } from '../../../shared/time/zone';
import { count } from '../../../shared/words/word';
import { printable, printError, printResult } from '../output';
import { withBackend } from '../run';

const RECENT_SESSIONS = 5;

function statusOf(state: HomeState, recent: readonly ListedSession[]) {
  return {
    stateDir: state.location,
    mode: state.mode,
    modeReason: state.modeReason && printable(state.modeReason),
    serving: state.serving,
    timeZone: offsetName(state.zoneOffsetMs),
    configPath: state.configPath,
    configProblem: state.configProblem && printable(state.configProblem),
    configWarnings: state.configWarnings.map(printable),
    stores: state.stores.map(({ agentId, path, sessions, problem }) => ({
      agentId,
      path,
      sessions: problem ? null : sessions,
      problem: problem && printable(problem),
    })),
    recent,
  };
}

async function readableStatus(status: ReturnType<typeof statusOf>): Promise<string[]> {
  const { sessionTable } = await import('../session-table');
  const facts = [
    `Home     ${status.stateDir}`,
    `Mode     ${status.mode}${status.modeReason ? `. ${status.modeReason}` : ''}`,
    `Serving  ${status.serving ? `on http://127.0.0.1:${status.serving.port}` : 'no'}`,
    `Zone     ${status.timeZone}`,
    `Config   ${status.configPath}`,
    ...status.configWarnings.map((warning) => `         ${warning}`),
    ...status.stores.map(
      ({ agentId, path, sessions }) =>
        `Store    ${path} (${agentId}, ${sessions === null ? 'unreadable' : count(sessions, 'session')})`,
    ),
  ].map(printable);
  return status.recent.length > 0 ? [...facts, '', ...sessionTable(status.recent, Date.now())] : facts;
}

export function addStatus(program: Command): void {
  program
    .command('status')
    .description('show the home, its mode, its stores and recent activity')
    .action((_, command: Command) =>
      withBackend(command, async (backend, { json }) => {
        const state = await backend.call('home.state', {});
        if (state.absence) throw new Failure('not-found', state.absence.reason);
        const listing = state.sessionsKnown
          ? await backend.call('sessions.listing', { allAgents: true, limit: RECENT_SESSIONS })
          : undefined;
        await printResult(json, statusOf(state, listing?.sessions ?? []), readableStatus);
        for (const problem of listing?.problems ?? []) {
          if (problem.reason.code !== state.modeReason?.code) printError(problem.reason);
          // A store that is shown for another is a note, and no fault.
          if (problem.code !== 'read-only') process.exitCode = 1;
        }
      }),
    );
}
