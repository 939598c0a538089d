import type { CleanupPreview, CleanupRun } from '../../shared/api/cleanup';
import { toFailure } from '../../shared/failure';
import { isStrayChat, type PlanItem } from '../../shared/maintenance/items';
import { tallyText } from '../../shared/maintenance/reasons';
import { type Reason, reason } from '../../shared/words';
import { call, createHomeStore, t } from '../app';
import { notify } from '../ui';

type CleanupState = Readonly<{
  fixMissing: boolean;
  fixDmScope: boolean;
  /** What the operator ticked or unticked, by item. It outlasts a new preview. */
  choices: ReadonlyMap<string, boolean>;
  /** Why the last Apply was refused, and the items that had been shown. */
  stale: Readonly<{ why: Reason; shown: ReadonlySet<string> }> | null;
  working: 'apply' | 'undo' | 'finish' | null;
  /** Grows when the plan on screen must be made again. It never changes under the operator's hands otherwise. */
  revision: number;
}>;

export const useCleanup = createHomeStore<CleanupState>(() => ({
  fixMissing: false,
  fixDmScope: false,
  choices: new Map(),
  stale: null,
  working: null,
  revision: 0,
}));

export function untickedIds(items: readonly PlanItem[], choices: CleanupState['choices']): Set<string> {
  return new Set(items.filter((item) => !(choices.get(item.id) ?? !isStrayChat(item))).map(({ id }) => id));
}

export function tick(items: readonly PlanItem[], ticked: boolean): void {
  useCleanup.setState(({ choices }) => ({
    choices: new Map([...choices, ...items.map(({ id }) => [id, ticked] as const)]),
  }));
}

export function previewAgain(): void {
  useCleanup.setState(({ revision }) => ({ revision: revision + 1, stale: null }));
}

async function work(working: CleanupState['working'], task: () => Promise<void>): Promise<void> {
  useCleanup.setState({ working, stale: null });
  try {
    await task();
  } catch (error) {
    const why = toFailure(error).reason;
    notify(why, { tone: why.code === 'cleanup.stopped' ? 'warning' : 'error' });
  }
  useCleanup.setState(({ revision }) => ({ working: null, revision: revision + 1 }));
}

function announce(run: CleanupRun, undoable: boolean): void {
  const amount = run.failures.length;
  notify(amount > 0 ? reason('cleanupScreen.partlyDone', { amount }) : reason('cleanupScreen.done'), {
    tone: amount > 0 ? 'warning' : 'success',
    topic: `cleanup ${run.id}`,
    detail: run.failures[0] ?? tallyText(run.tally),
    action: undoable ? { label: t('ui.undo'), run: () => undoCleanup(run.id) } : undefined,
  });
}

export function applyCleanup(
  { planId, plans }: CleanupPreview,
  unticked: ReadonlySet<string>,
  undoable: boolean,
): Promise<void> {
  return work('apply', async () => {
    try {
      announce(await call('cleanup.apply', { planId, unticked: [...unticked] }), undoable);
    } catch (error) {
      const { code, reason: why } = toFailure(error);
      if (code !== 'plan-stale') throw error;
      useCleanup.setState({ stale: { why, shown: new Set(plans.flatMap(({ items }) => items.map(({ id }) => id))) } });
    }
  });
}

export function stopCleanup(): void {
  call('cleanup.stop', {}).catch((error) => notify(toFailure(error).reason, { tone: 'error' }));
}

export function finishCleanup(): Promise<void> {
  return work('finish', async () => announce(await call('cleanup.finish', {}), true));
}

export function undoCleanup(runId: string): Promise<void> {
  return work('undo', async () => {
    const { restoredRows, restoredFiles, archivedKeys, failures } = await call('cleanup.undo', { runId });
    const archived =
      archivedKeys.length > 0 ? reason('cleanupScreen.keysTaken', { amount: archivedKeys.length }) : undefined;
    notify(reason('cleanupScreen.undone', { rows: restoredRows, files: restoredFiles }), {
      tone: failures.length > 0 ? 'warning' : 'success',
      topic: `cleanup ${runId}`,
      detail: failures[0] ?? archived,
    });
  });
}
