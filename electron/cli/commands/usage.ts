import { type Command, Option } from 'commander';
import type { UsageGrouping, UsageReport, UsageTotals } from '../../../shared/api/usage';
import { Failure } from '../../../shared/failure';
import { costText } from '../../../shared/usage/totals';
import { reason } from '../../../shared/words';
import { digits } from '../../../shared/words/word';
import { printable, printError, printResult } from '../output';
import { withBackend } from '../run';
import { writeOut } from '../stdout';

const HEADINGS: Readonly<Record<UsageGrouping, string>> = {
  day: 'DAY',
  session: 'CHAT',
  model: 'MODEL',
  source: 'SOURCE',
};

type Flags = Readonly<{ since?: string; until?: string; by: UsageGrouping; csv?: boolean }>;

function figuresOf(totals: UsageTotals): string[] {
  const { calls, input, output, cacheRead, cacheWrite, totalTokens } = totals;
  return [...[calls, input, output, cacheRead + cacheWrite, totalTokens].map(digits), costText(totals) ?? 'unpriced'];
}

async function readable({ since, until, by, groups, totals, notes }: UsageReport): Promise<string[]> {
  const { table } = await import('../table');
  const keyed = by === 'session';
  const lines = table(
    [HEADINGS[by], 'CALLS', 'INPUT', 'OUTPUT', 'CACHE', 'TOKENS', 'COST', ...(keyed ? ['KEY'] : [])],
    [
      ...groups.map((group) => [group.name, ...figuresOf(group), ...(keyed ? [group.id] : [])]),
      ['Total', ...figuresOf(totals)],
    ],
  );
  const head =
    groups.length > 0 ? [`${since} to ${until}`, '', ...lines] : [`No model calls from ${since} to ${until}.`];
  return [...head, '', ...notes.map(printable)];
}

export function addUsage(program: Command): void {
  program
    .command('usage')
    .description("show every agent's tokens and cost, with each model call counted once")
    .option('--since <date>', 'the first day, as YYYY-MM-DD (default: 29 days before the last, which makes 30)')
    .option('--until <date>', 'the last day (default: today)')
    .addOption(new Option('--by <what>', 'how to group').choices(Object.keys(HEADINGS)).default('day'))
    .option('--csv', 'print the groups as CSV')
    .action((_, command: Command) =>
      withBackend<Flags>(command, async (backend, { json, csv, since, until, by }) => {
        if (csv && json) throw new Failure('invalid-input', reason('usage.csvOrJson'));
        const report = await backend.call('usage.report', { since, until, by });
        const { chart, ...figures } = report;
        if (csv) writeOut((await import('../../usage/csv')).usageCsv(report));
        else await printResult(json, figures, () => readable(report));
        for (const problem of report.problems) printError(problem);
        if (report.problems.length > 0) process.exitCode = 1;
      }),
    );
}
