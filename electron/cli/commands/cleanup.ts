import { type Command, Option } from 'commander';
import type { Backend } from '../../../shared/api';
import type { CleanupPreview, CleanupRun, UndoOutcome } from '../../../shared/api/cleanup';
import { Failure } from '../../../shared/failure';
import { type Reason, reason } from '../../../shared/words';
import { count } from '../../../shared/words/word';
import { cleanupReport } from '../cleanup-report';
import { printable, printError, printResult } from '../output';
import { type CommonFlags, noteStandIn, storeChoiceOf, withBackend } from '../run';

const TRIES = 3;

type CleanupFlags = CommonFlags &
  Readonly<{
    dryRun?: boolean;
    enforce?: boolean;
    fixMissing?: boolean;
    fixDmScope?: boolean;
    activeKey?: string;
    undo?: boolean;
  }>;

function fail(reasons: readonly Reason[]): void {
  for (const each of reasons) printError(each);
  if (reasons.length > 0) process.exitCode = 1;
}

async function preview(backend: Backend, flags: CleanupFlags): Promise<CleanupPreview> {
  const { fixMissing, fixDmScope, activeKey } = flags;
  const enforce = Boolean(flags.enforce || flags.dryRun);
  const made = await backend.call('cleanup.preview', {
    ...storeChoiceOf(flags),
    fixMissing,
    fixDmScope,
    activeKey,
    enforce,
    namesOnly: flags.dryRun,
  });
  const [problem] = made.problems;
  if (problem && made.plans.length === 0) throw new Failure(problem.error.code, problem.error.reason);
  return made;
}

/** Nobody has seen the plan yet, so one that a message overtook is simply made again. */
async function apply(
  backend: Backend,
  flags: CleanupFlags,
  triesLeft = TRIES,
): Promise<CleanupPreview & { run: CleanupRun }> {
  const made = await preview(backend, flags);
  try {
    return { ...made, run: await backend.call('cleanup.apply', { planId: made.planId }) };
  } catch (error) {
    if (triesLeft > 1 && error instanceof Failure && error.code === 'plan-stale')
      return apply(backend, flags, triesLeft - 1);
    throw error;
  }
}

async function finishInterrupted(backend: Backend): Promise<void> {
  const { undoable } = await backend.call('cleanup.history', {});
  if (undoable?.state !== 'interrupted') return;
  const { failures } = await backend.call('cleanup.finish', {});
  for (const line of ['An earlier cleanup had been interrupted, and is now finished.', ...failures]) printError(line);
}

async function clean(backend: Backend, flags: CleanupFlags): Promise<void> {
  if (!flags.dryRun) await finishInterrupted(backend);
  const { plans, problems, run } = flags.dryRun
    ? { ...(await preview(backend, flags)), run: null }
    : await apply(backend, flags);
  const report = flags.json && cleanupReport(plans, plans.length + problems.length > 1, flags);
  await printResult(flags.json, report, async () => {
    const { cleanupLines } = await import('../cleanup-table');
    const undoable = run !== null && (await backend.call('cleanup.history', {})).undoable?.id === run.id;
    return cleanupLines(plans, flags, undoable);
  });
  fail([...problems.map(({ error }) => error.reason), ...(run?.failures ?? [])]);
  if (flags.dryRun) await noteStandIn(backend);
}

function undoLines({ restoredRows, restoredFiles, archivedKeys, stillRemoved }: UndoOutcome): string[] {
  return [
    `Put back ${count(restoredRows, 'session')} and ${count(restoredFiles, 'file')}.`,
    ...archivedKeys.map((key) => printable(`${key} is in use again, so its earlier conversation is in the archive.`)),
    ...(stillRemoved ? [printable(reason('cleanupScreen.stillRemoved', { amount: stillRemoved }))] : []),
  ];
}

async function undo(backend: Backend, { json }: CleanupFlags): Promise<void> {
  const outcome = await backend.call('cleanup.undo', {});
  await printResult(json, outcome, undoLines);
  fail(outcome.failures);
}

export function addCleanup(sessions: Command): void {
  const planning = ['dryRun', 'enforce', 'fixMissing', 'fixDmScope', 'activeKey'];
  sessions
    .command('cleanup')
    .description('remove old sessions and files, by the limits in session.maintenance')
    .option('--dry-run', 'show the plan, and change nothing')
    .option('--enforce', 'apply the limits even if the mode is "warn"')
    .option('--fix-missing', 'also remove sessions whose transcript is missing or has no message')
    .option('--fix-dm-scope', 'also retire per-person sessions left over from another dmScope')
    .option('--active-key <key>', 'keep this session, whatever its age')
    .addOption(new Option('--undo', 'take back the last cleanup').conflicts(planning))
    .action((_, command: Command) =>
      withBackend<CleanupFlags>(command, (backend, flags) => (flags.undo ? undo : clean)(backend, flags)),
    );
}
